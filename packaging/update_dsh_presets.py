"""Renew our copy of dsh's agent presets from the dsh on the PATH."""

import json

from dsh_engine.profiles.installed_dsh import installed_presets
from dsh_resources import DSH_PRESETS

if (presets := installed_presets()) is None:
    raise SystemExit("There is no working dsh on the PATH.")
credit = json.loads(DSH_PRESETS.read_bytes())["credit"]
DSH_PRESETS.write_text(json.dumps({"credit": credit, "presets": presets}, indent=1) + "\n", encoding="utf-8")

"""Write the outline of dsh's agent presets again, from the dsh on the PATH."""

import json

from dsh_engine.profiles.installed_dsh import installed_presets
from dsh_engine.profiles.presets import outline_of
from dsh_resources import DSH_PRESETS

if not (presets := installed_presets()):
    raise SystemExit("This needs dsh on the PATH.")
DSH_PRESETS.write_text(json.dumps(outline_of(presets), indent=1) + "\n", encoding="utf-8")

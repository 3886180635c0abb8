from functools import reduce
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

from dsh_engine.profiles.export import export_patch
from dsh_engine.profiles.json_schema import patch_schema, settings_schema
from dsh_engine.settings.manual import settings_page
from dsh_engine.settings.presets import PRESETS
from dsh_engine.settings.sections import Settings
from dsh_engine.settings.validation import ALL_SETTINGS, SettingError, with_assignments, with_values


def test_the_manual_is_current():
    page = (Path(__file__).parents[3] / "docs/settings.md").read_text(encoding="utf-8")
    assert page == settings_page(), "run: uv run dsh-inspector schema --markdown > docs/settings.md"
    assert all(f"`{name}`" in page for name in ALL_SETTINGS)


def test_the_json_schema_agrees_with_validation():
    Draft202012Validator.check_schema(settings_schema())
    validator = Draft202012Validator(settings_schema())
    for name in ALL_SETTINGS:
        section, key = name.split(".")
        for value in (None, True, -1, 0, 0.5, 1, 2, 400, "", "high", [], ["tool-jobs"], ["bash"], [1]):
            try:
                valid = bool(with_values(Settings(), {"budget.minTokens": 1, name: value}))
            except SettingError:
                valid = False
            assert validator.is_valid({section: {key: value}}) == valid, (name, value)


def test_the_patch_schema_checks_only_the_plugins_rows():
    validator = Draft202012Validator(patch_schema())
    assert validator.is_valid(yaml.safe_load(export_patch(None, PRESETS["small"].values).text))
    assert validator.is_valid([{"id": "other", "config": {"ratio": 5}}])
    assert not validator.is_valid([{"insert": [{"id": "result-budget", "config": {"ratio": 5}}]}])


def test_a_preset_leaves_no_trace_of_another():
    assert (
        reduce(with_values, (PRESETS[name].values for name in ("small", "large", "middle")), Settings()) == Settings()
    )


def test_only_optional_rows_can_be_disabled():
    with pytest.raises(SettingError, match=r'cannot hold "tool-job"\. The nearest is tool-jobs'):
        with_assignments(Settings(), ["host.disable=tool-job"])

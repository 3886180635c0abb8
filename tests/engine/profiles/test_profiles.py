import json
import sys

import pytest

from dsh_engine.dsh.tools import OPTIONAL_TOOL_ROWS
from dsh_engine.messages import InspectorError
from dsh_engine.profiles.effective import SourceKind
from dsh_engine.profiles.installed_dsh import installed_presets
from dsh_engine.profiles.patching.layers import Layer, LayerKind, Tree
from dsh_engine.profiles.plugins import BUDGET, SQUEEZER, State, default_preset
from dsh_engine.profiles.presets import outline_of
from dsh_engine.profiles.profiles import list_profiles, read_profile
from dsh_engine.profiles.shipped import COMPACTION_ROW, RELOAD_ROW, SHIPPED_PROFILES
from dsh_engine.settings.sections import Settings
from dsh_resources import DSH_PRESETS
from tests.support.profiles import make_profile, put_dsh_on_path, write


def read(home, patch, name="headless", **options):
    make_profile(home, name, patch, **options)
    return read_profile(home, name)


def test_profiles_are_listed_and_an_unknown_one_names_them(tmp_path):
    assert list_profiles(tmp_path) == []
    for name in ("web", "mine", "node_modules"):
        make_profile(tmp_path, name)
    assert list_profiles(tmp_path) == ["mine", "web"]
    with pytest.raises(InspectorError, match="It has mine, web"):
        read_profile(tmp_path, "../profiles/web")


def test_each_setting_knows_its_layer_and_line(tmp_path):
    write(tmp_path / "cordis.patch.yml", "- id: tokensqueezer\n  config:\n    level: 2\n")
    profile = read(tmp_path, "- {id: tokensqueezer, config: {toolMinChars: 9}}\n- {id: tool-jobs, disabled: no}\n")
    assert (profile.settings.squeeze.level, profile.settings.squeeze.tool_min_chars) == (2, 0)
    assert profile.settings.host.disable == ("tool-jobs",)
    names = ("squeeze.level", "squeeze.toolMinChars", "budget.ratio", "host.disable")
    assert [(profile.sources[name].kind, profile.sources[name].line) for name in names] == [
        (SourceKind.HOME, 3),
        (SourceKind.DEFAULT, None),
        (SourceKind.BUNDLE, 4),
        (SourceKind.PROFILE, 2),
    ]


@pytest.mark.parametrize(
    ("patch", "options", "state"),
    [
        ("[]", {}, State.INSTALLED),
        ("[{id: result-budget, disabled: true}, {id: tokensqueezer, disabled: off}]", {}, State.DISABLED),
        ("[]", {"unlisted": ["dsh-result-budget", "some-squeezer"]}, State.DISABLED),
        ("[]", {"bundles": {}}, State.ABSENT),
        ("- insert: [{id: b, name: dsh-result-budget}, {id: tokensqueezer, name: x}]", {"bundles": {}}, State.ABSENT),
    ],
)
def test_plugin_states(tmp_path, patch, options, state):
    plugins = read(tmp_path, patch, **options).plugins
    version = "" if state is State.ABSENT else "0.2.1"
    assert [(plugins[one].state, plugins[one].version) for one in (BUDGET, SQUEEZER)] == [(state, version)] * 2


@pytest.mark.parametrize(
    ("config", "complaint"),
    [
        ("{ratio: 15%, headShare: 0.5}", "ratio must be a number"),
        ("{ration: 0.1, headShare: 0.5}", "The nearest is ratio"),
        ("{maxTokens: 300, headShare: 0.5}", "must not be above maxTokens"),
        ("{minTokens: 900, maxTokens: 300, headShare: 0.5}", "minTokens (900) must not"),
    ],
)
def test_a_config_that_the_plugin_rejects_is_a_fault_and_its_sound_keys_count(tmp_path, config, complaint):
    profile = read(tmp_path, f"- id: result-budget\n  config: {config}\n")
    (fault,) = profile.faults
    assert all(part in str(fault.message) for part in (complaint, "line 2", "runs without dsh-result-budget"))
    assert profile.settings.budget.head_share == 0.5


@pytest.mark.parametrize(
    "patch", ["- id: result-budget\n  ratio: 0.2\n", "- {id: Result-Budget, config: {ratio: 0.2}}"]
)
def test_what_dsh_passes_over_in_silence_is_a_fault(tmp_path, patch):
    profile = read(tmp_path, patch)
    assert profile.settings == Settings()
    assert "no effect" in str(profile.faults[0].message)


@pytest.mark.parametrize("config", ["{ratio: !!js process.exit(7)}", "!!js f()"])
def test_an_expression_is_unknown_and_no_fault(tmp_path, config):
    profile = read(tmp_path, f"- id: result-budget\n  config: {config}\n")
    assert (profile.sources["budget.ratio"].computed, profile.settings, profile.faults) == (True, Settings(), ())


def test_a_broken_package_that_is_switched_off_does_no_harm(tmp_path):
    assert read(tmp_path, "[]", bundles={"other": "{"}, unlisted=["other"]).faults == ()


def test_the_live_row_holds_the_settings_while_it_runs(tmp_path):
    patch = "- insert: [{id: inspector-live, name: ./live.mjs, config: {budget: {ratio: 0.3}}}]\n"
    assert read(tmp_path, patch).settings.budget.ratio == 0.3
    assert read(tmp_path, patch + "- {id: inspector-live, disabled: true}").settings.budget.ratio == 0.15


def test_reading_creates_nothing_and_opens_no_secret(tmp_path):
    folder = make_profile(tmp_path, patch=None).parent
    secrets = [write(place / name, "key") for place in (tmp_path, folder) for name in (".credentials.yaml", ".env")]
    before, opened, listening = sorted(tmp_path.rglob("*")), [], [True]
    sys.addaudithook(lambda event, arguments: listening and event == "open" and opened.append(str(arguments[0])))
    read_profile(tmp_path, "headless")
    listening.clear()
    assert str(folder / "package.json") in opened
    assert not set(opened) & set(map(str, secrets))
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize("name", sorted(SHIPPED_PROFILES.keys() - {"desktop"}))
def test_what_we_assume_of_the_shipped_bundles_is_true(harness, name):
    def running(tree):
        rows = [row for row in tree.walk() if row.id in (*OPTIONAL_TOOL_ROWS, COMPACTION_ROW, RELOAD_ROW)]
        assert not any(row.config for row in rows if row.id == COMPACTION_ROW)
        return default_preset(tree), {
            (row.preset and row.preset.id, row.id, row.name) for row in rows if not row.disabled_at
        }

    assumed = read_profile(harness.home, name).tree
    assert running(assumed) == running(Tree([Layer(LayerKind.SHIPPED, [{"insert": harness.dump_config(name).rows}])]))


def test_our_outline_of_the_presets_is_that_of_dsh(monkeypatch):
    put_dsh_on_path(monkeypatch)
    assert outline_of(installed_presets()) == json.loads(DSH_PRESETS.read_bytes())


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("result_budget", "result-budget"),
        ("resutl-budget", "result-budget"),
        ("dsh-result-budget", "result-budget"),
        ("budget", "result-budget"),
        ("token-squeezer", "tokensqueezer"),
        ("'@deepseek-ai/dsh-compaction-basic'", "compaction-basic"),
        ("tool-wbe", "tool-web"),
        ("llm_pi_ai", "llm-pi-ai"),
        ("llm-piai", "llm-pi-ai"),
        ("agent-default-modle", "agent-default-model"),
        ("basic-compaction", "compaction-basic"),
        *((other, None) for other in ("compaction", "working-directory", "tool-bash", "token-meter", "mine")),
    ],
)
def test_a_mistyped_row_id_is_a_fault_and_another_row_of_dsh_is_none(tmp_path, typed, meant):
    faults = read(tmp_path, f"- id: {typed}\n  disabled: true\n").faults
    assert [str(fault.message).rpartition("Did you mean ")[2] for fault in faults] == ([f"{meant}?"] if meant else [])


def test_a_manifest_with_a_bom_is_read_but_is_a_fault(tmp_path):
    manifest = make_profile(tmp_path).with_name("package.json")
    write(manifest, b"\xef\xbb\xbf" + manifest.read_bytes())
    profile = read_profile(tmp_path, "headless")
    assert profile.plugins[BUDGET].state is State.INSTALLED
    assert [str(manifest) in str(fault.message) for fault in profile.faults] == [True]

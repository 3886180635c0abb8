import pytest

from dsh_engine.messages import InspectorError
from dsh_engine.profiles.apply import apply_changes, can_revert, revert_last_apply
from dsh_engine.profiles.apply_plan import plan_apply
from dsh_engine.profiles.check import check_with_dsh
from dsh_engine.profiles.effective import SourceKind
from dsh_engine.profiles.export import export_patch
from dsh_engine.profiles.patching.patch_file import PatchFile
from dsh_engine.profiles.profiles import read_profile
from dsh_engine.profiles.row_changes import row_changes_for
from tests.support.profiles import TEMPLATE, make_profile, put_dsh_on_path, write
from tests.support.scripted_model import Reply

RATIO = {"budget.ratio": 0.25}
COMPLETE = {"ratio": 0.25, "headShare": 0.75, "minTokens": 384, "fallbackTokens": 2000, "exclude": []}
HOST = {"host.headroomTokens": 1024, "host.disable": ["tool-jobs"]}
OWN_PRESET = """\
- id: preset-standard
  config:
    id: standard
    plugins:
      - id: budget
        name: dsh-result-budget
        config: {ratio: 0.1}
      - id: tool-jobs
        name: '@deepseek-ai/dsh-tool-jobs'
      - id: compaction
        name: cordis:group
        group: true
        config:
          - id: compaction-basic
            name: '@deepseek-ai/dsh-compaction-basic'
"""


def entries(path):
    return PatchFile.read(path).entries


def said(messages):
    return " ".join(map(str, messages))


def test_an_apply_writes_the_complete_config_of_the_changed_plugin_once(tmp_path):
    path = make_profile(tmp_path)
    (saved,) = apply_changes(tmp_path, "headless", RATIO).saved
    assert entries(path) == [{"id": "result-budget", "config": COMPLETE}]
    assert saved.backup.read_bytes() == TEMPLATE
    files = {file: file.stat().st_mtime_ns for file in path.parent.iterdir()}
    assert not apply_changes(tmp_path, "headless", RATIO).saved
    assert {file: file.stat().st_mtime_ns for file in path.parent.iterdir()} == files


@pytest.mark.parametrize("before", [TEMPLATE, None])
def test_the_last_apply_can_be_reverted_once(tmp_path, before):
    path = make_profile(tmp_path, patch=before)
    apply_changes(tmp_path, "headless", RATIO)
    assert can_revert(tmp_path, "headless")
    revert_last_apply(tmp_path, "headless")
    assert (path.read_bytes() if path.exists() else None) == before
    with pytest.raises(InspectorError, match="no apply to revert"):
        revert_last_apply(tmp_path, "headless")


def test_a_revert_does_not_lose_a_later_edit(tmp_path):
    path = make_profile(tmp_path)
    apply_changes(tmp_path, "headless", RATIO)
    write(path, later := path.read_bytes() + b"- id: mine\n")
    with pytest.raises(InspectorError, match=r"has changed since.*\.bak"):
        revert_last_apply(tmp_path, "headless")
    assert path.read_bytes() == later


def test_expressions_and_a_newer_squeezers_keys_are_kept(tmp_path):
    patch = "- {id: result-budget, config: {minTokens: !!js  f(), maxTokens: 300}}\n"
    path = make_profile(tmp_path, patch=patch + "- {id: tokensqueezer, config: {novelty: 1}}\n")
    apply_changes(tmp_path, "headless", RATIO | {"squeeze.level": 2})
    assert b"minTokens: !!js  f(), maxTokens: 300" in path.read_bytes()
    assert entries(path)[1]["config"].items() >= {"novelty": 1, "level": 2}.items()
    assert "outputTokenCap" not in entries(path)[1]["config"]


def test_an_apply_mends_a_rejected_config(tmp_path):
    path = make_profile(
        tmp_path, patch="- id: result-budget\n  config:\n    ration: 1\n    minTokens: 8k\n    headShare: 7\n"
    )
    apply_changes(tmp_path, "headless", RATIO)
    assert entries(path)[0]["config"] == COMPLETE | {"minTokens": 8192}


@pytest.mark.parametrize(
    ("name", "options", "changes", "reason"),
    [
        ("headless", {"bundles": {}}, RATIO, 'dsh plugin --profile headless add "github:Wildchiken'),
        ("headless", {"unlisted": ["dsh-result-budget"]}, RATIO, "switched off"),
        ("bare", {}, {"host.headroomTokens": 9}, "does not run compaction-basic"),
    ],
)
def test_no_dead_row_is_written_but_an_export_still_works(tmp_path, name, options, changes, reason):
    path = make_profile(tmp_path, name, **options)
    applied = apply_changes(tmp_path, name, changes)
    assert reason in said(applied.plan.obstacles)
    assert path.read_bytes() == TEMPLATE
    export = export_patch(applied.plan.profile, changes)
    assert len(PatchFile.parse(path, export.text.encode()).entries) == len(changes)
    assert export.notes


def test_live_settings_go_nowhere_without_the_live_row(tmp_path):
    path, changes = make_profile(tmp_path), {"live.shortenReplies": True}
    assert "live install" in said(apply_changes(tmp_path, "headless", changes).plan.obstacles)
    export = export_patch(None, changes)
    assert (PatchFile.parse(path, export.text.encode()).entries, "left out" in said(export.notes)) == ([], True)


def test_a_bundle_that_cannot_be_seen_is_pointed_out(tmp_path):
    manifest = make_profile(tmp_path).with_name("package.json")
    write(manifest, manifest.read_bytes().replace(b'/dsh-headless"', b'/dsh-novel-app"'))
    assert "dsh-novel-app is inside dsh" in said(plan_apply(read_profile(tmp_path, "headless"), HOST).notes)


def test_the_home_patch_is_edited_only_on_request(tmp_path):
    path = make_profile(tmp_path)
    home_patch = write(tmp_path / "cordis.patch.yml", "- id: result-budget\n  config: {ratio: 0.5}\n")
    plan = apply_changes(tmp_path, "headless", RATIO).plan
    assert (plan.needs_home_patch, plan.edits) == (True, ())
    assert "home patch overrides" in said(plan.obstacles)
    apply_changes(tmp_path, "headless", RATIO, home_patch=True)
    assert (entries(home_patch)[0]["config"], path.read_bytes()) == (COMPLETE, TEMPLATE)


def test_host_settings_keep_the_other_keys_and_can_be_undone(tmp_path):
    path = make_profile(tmp_path, patch=(before := b"- id: compaction-basic\n  config:\n    auto: true\n"))
    apply_changes(tmp_path, "headless", HOST)
    assert entries(path) == [
        {"id": "compaction-basic", "config": {"auto": True, "headroomTokens": 1024}},
        {"id": "tool-jobs", "disabled": True},
    ]
    apply_changes(tmp_path, "headless", {"host.headroomTokens": None, "host.disable": []})
    assert path.read_bytes() == before


def test_the_live_row_takes_the_settings_and_keeps_its_other_keys(tmp_path):
    path = make_profile(tmp_path, patch="- insert: [{id: inspector-live, name: ./x.mjs, config: {python: py}}]\n")
    apply_changes(tmp_path, "headless", RATIO | {"live.shortenReplies": True})
    (entry,) = entries(path)
    assert entry["insert"][0]["config"] == {"python": "py", "budget": COMPLETE, "live": {"shortenReplies": True}}


def test_notes_and_restart_advice(tmp_path):
    make_profile(tmp_path, patch="- {id: result-budget, disabled: true}\n", version="0.1.1")
    make_profile(tmp_path, "web")
    notes = said(plan_apply(read_profile(tmp_path, "headless"), RATIO | {"squeeze.level": 0}, log_format=3).notes)
    assert all(part in notes for part in ("format v3", "no original in the log", "is disabled", "0.1.1 counts"))
    assert not plan_apply(read_profile(tmp_path, "web"), RATIO, log_format=4).notes
    assert said(apply_changes(tmp_path, "headless", RATIO).remarks).startswith("Restart dsh")
    assert said(apply_changes(tmp_path, "web", RATIO).remarks).startswith("No restart")


def test_rows_in_the_users_own_preset_are_edited_there(harness, monkeypatch):
    put_dsh_on_path(monkeypatch)
    path = make_profile(harness.home, "web", OWN_PRESET, unlisted=["dsh-result-budget"])
    profile = read_profile(harness.home, "web")
    assert (profile.settings.budget.ratio, profile.sources["budget.ratio"].kind) == (0.1, SourceKind.PRESET)
    row_changes = row_changes_for(profile, RATIO | HOST)
    with pytest.raises(InspectorError, match="dsh-result-budget, compaction-basic, tool-jobs"):
        check_with_dsh(profile, row_changes)
    assert not apply_changes(harness.home, "web", RATIO | HOST).plan.obstacles
    assert said(check_with_dsh(profile, row_changes)) == "dsh --dump-config shows these settings."
    assert len(entries(path)) == 1
    write(path, "apiKey: SECRET\n\t")
    with pytest.raises(InspectorError, match="dsh refuses") as refusal:
        check_with_dsh(profile, row_changes)
    assert "SECRET" not in str(refusal.value)


def test_dsh_boots_with_the_applied_settings(harness):
    folder = make_profile(harness.home).parent
    probe = "export function apply(ctx, config) { console.error(JSON.stringify(config)) }"
    write(folder / "node_modules/dsh-result-budget/index.js", probe)
    harness.tools = "stock"
    apply_changes(harness.home, "headless", RATIO | HOST)
    turn = harness.run(replies=[Reply("Done.")])
    assert turn.exit_code == 0
    assert turn.stderr.strip() == '{"ratio":0.25,"headShare":0.75,"minTokens":384,"fallbackTokens":2000,"exclude":[]}'
    assert {"job_list", "grep"} & set(turn.steps[0].tool_names) == {"grep"}

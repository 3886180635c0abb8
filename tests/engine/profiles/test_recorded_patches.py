"""Ninety patch files, with what the real dsh made of each."""

import math
import os
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from dsh_engine.profiles.apply import apply_changes
from dsh_engine.profiles.patching.dialect import same
from dsh_engine.profiles.patching.layers import Layer, LayerKind, Tree
from dsh_engine.profiles.patching.patch_file import PatchError, PatchFile
from dsh_engine.profiles.profiles import read_profile
from dsh_engine.settings.validation import to_config, with_values
from tests.support.harness import Harness
from tests.support.profiles import make_profile, write
from tests.support.shared import DATA, read_jsonl


@pytest.fixture(scope="module")
def cases():
    cases = read_jsonl(DATA / "patch-cases.jsonl")
    assert (len(cases), sum(case["exit"] for case in cases)) == (90, 26)
    return cases


@pytest.fixture(scope="module")
def accepted(cases):
    return [case for case in cases if not case["exit"] and case["id"] != "js_ternary_unquoted"]


def profile_bytes(case):
    if "profile_hex" in case:
        return bytes.fromhex(case["profile_hex"])
    return None if case["profile"] is None else case["profile"].encode()


def lay_out(home, case, rename=lambda data: data):
    data = profile_bytes(case)
    bundles = {"bundle": rename(case["bundle"].encode()), "plug-a": "[]"}
    path = make_profile(home, "t", data and rename(data), bundles=bundles, unlisted=["plug-a"])
    if "home" in case:
        write(home / "cordis.patch.yml", rename(case["home"].encode()))
    return path


def as_recorded(value, home):
    if isinstance(value, dict):
        return {key: as_recorded(member, home) for key, member in value.items()}
    if isinstance(value, list):
        return [as_recorded(member, home) for member in value]
    if isinstance(value, float) and not math.isfinite(value):
        return {"__number": {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}[str(value)]}
    return value.replace(home.as_uri(), "file://$DSH_HOME") if isinstance(value, str) else value


def test_what_dsh_refuses_is_refused_at_the_same_line(cases, tmp_path):
    for case in (case for case in cases if case["exit"]):
        home = tmp_path / f"case-{case['id']}"
        lay_out(home, case)
        with pytest.raises(PatchError, match=r"cordis\.patch\.yml is not a valid patch.*: \S") as refusal:
            read_profile(home, "t")
        assert (refusal.value.path.parent == home) == ("home" in case)
        if place := re.search(r"\((\d+):\d+\)", case["stderr"][0]):
            # For a tag with no value, dsh names the line after it.
            assert refusal.value.line == int(place[1]) - (case["id"] == "js_empty"), case["id"]


def test_an_expression_that_dsh_would_misread_is_refused(cases, tmp_path):
    lay_out(tmp_path, next(case for case in cases if case["id"] == "js_ternary_unquoted"))
    with pytest.raises(PatchError, match=r"line 3: .* must be in quotes"):
        read_profile(tmp_path, "t")


def dumped(row):
    """The row as `dsh --dump-config` lists it."""
    return row.values | {"config": list(map(dumped, row.members))} if row.is_group and row.members else row.values


def test_what_dsh_accepts_gives_its_rows(accepted, tmp_path):
    for case in accepted:
        home = tmp_path / f"case-{case['id']}"
        lay_out(home, case)
        profile = read_profile(home, "t")
        files = [profile.patch, profile.home_patch]
        files += [PatchFile.parse(home / "overlay.yml", text.encode()) for text in case.get("overlays", ())]
        tree = Tree([*profile.bundles, *(Layer.of(LayerKind.PROFILE, file) for file in files)])
        assert same(as_recorded([dumped(row) for row in tree.rows], home), case["entries"]), case["id"]


def test_a_row_comes_and_goes_without_a_trace(accepted, tmp_path):
    for case in accepted:
        file = PatchFile.parse(tmp_path / "cordis.patch.yml", profile_bytes(case))
        edited = (
            file.put_row("ours", "./x.mjs", {"a": {"b": 1}}).append_disabling("theirs").put_row("ours", "y", {"c": [2]})
        )
        assert edited.inserted_row("ours") == {"id": "ours", "name": "y", "config": {"c": [2]}}
        assert edited.remove_row("ours").enable("theirs").data == file.data, case["id"]
        assert edited.enable("theirs").remove_row("ours").data == file.data, case["id"]


def as_budget_row(data):
    data = re.sub(rb'(id"?:\s*"?)a\b', rb"\1result-budget", data)
    return re.sub(rb'\bx("?: *[25]\b)', rb"minTokens\1", data)


def is_subsequence(part, whole):
    rest = iter(whole)
    return all(byte in rest for byte in part)


def test_the_real_dsh_sees_an_apply_to_each_file(accepted, tmp_path):
    def visit(case):
        with Harness(tmp_path / f"case-{case['id']}") as dsh:
            path = lay_out(dsh.home, case, as_budget_row)
            before, old = read_profile(dsh.home, "t"), path.read_bytes() if path.exists() else b""
            changes = {"budget.ratio": 0.25, "budget.exclude": ["mcp_*", "no"]}
            applied = apply_changes(dsh.home, "t", changes, home_patch=True)
            assert not applied.plan.obstacles
            assert not apply_changes(dsh.home, "t", changes, home_patch=True).saved
            dump = dsh.dump_config("t")
        wanted = to_config(with_values(before.settings, changes).budget)
        assert dump.row("result-budget")["config"] == wanted, case["id"]
        others = [dumped(row) for row in before.tree.rows if row.id != "result-budget"]
        # The dump is read by PyYAML, which takes << for a merge.
        if case["id"] != "merge_key":
            assert [row for row in dump.rows if row.get("id") != "result-budget"] == others, case["id"]
        assert len(dump.stderr.splitlines()) <= len(case["stderr"]), case["id"]
        # Only empty brackets, and a config that the plugin would refuse, may go.
        if not any(fault.setting for fault in before.faults):
            assert is_subsequence(re.sub(rb"\[\]| \{\}", b"", old), path.read_bytes()), case["id"]
        assert re.findall(rb"#[^\r\n]*", old) == re.findall(rb"#(?! Created)[^\r\n]*", path.read_bytes()), case["id"]

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        assert len(list(pool.map(visit, accepted))) == 63

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dsh_engine.messages import InspectorError
from dsh_engine.profiles.patching.dialect import expression, same
from dsh_engine.profiles.patching.diff import private_diff
from dsh_engine.profiles.patching.patch_file import LARGEST, PatchError, PatchFile

STYLES = [
    None,
    b"[]",
    b"# head\n[]\n# tail\n",
    b"[] # none yet\n",
    b"--- []\n",
    b"[\n]\n",
    b"\xef\xbb\xbf# \xd6\xd0\xce\xc4\r\n[]\r\n",
    b"- id: a\r  config: {x: 1}\r",
    b"  - id: a\n    config:\n      x: 1 # one\n      # y: 2\n\n# end",
    b"---\n- id: a\n  config:\n    x: 1\n...\n",
    b'[\n  {"id": "a", "config": {"x": 1}}\n]',
    b"[{id: a, config: {x: 1,},},]",
    b"- id: a\n  config:\n    text: |\n      one\n      two",
    b"- id: a\n  config:\n    text: |+\n      one\n\n\n",
    b"- id: a\n  config:\n    text: >-\n      one\n\n# after\n",
    b"- id: a\n  config:\n",
    b"- config: &shared {x: 1}\n  id: a\n- id: b\n  config: *shared\n",
    b"- id: a\n\t\n\t# tabbed\n  config:\t{x: '\xe2\x80\xa8\xf0\x9f\x99\x82'}\n",
    b"-\n  id: a\n  disabled: false\n  config:\n    list:\n    - one\n    - two\n",
]
texts = st.text(max_size=6) | st.sampled_from(["no", "1e3", "null", "a: b", "#", "*", " x", "0x10", "NaN"])
values = st.recursive(
    st.none() | st.booleans() | st.integers(-999, 999) | st.floats(-9, 9) | texts | texts.map(expression),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=6,
)
configs = st.dictionaries(st.sampled_from(["x", "y", "text", "list"]), values)


def parse(data):
    return PatchFile.parse(Path("cordis.patch.yml"), data)


def diff_of(text, config):
    before = parse(text.encode())
    return private_diff("file", before.document, before.set_config("a", config).document)


def edited(text, config):
    return parse(text.encode()).set_config("a", config).data.decode()


@pytest.mark.parametrize("data", STYLES)
def test_rows_come_and_go_without_a_trace_in_any_order(data):
    installed = (
        parse(data).put_row("ours", "/x y/插件.mjs", {"a": {"b": 1}}).append_disabling("a").append_disabling("b")
    )
    again = parse(installed.data).put_row("ours", "z", {"a": {"c": ["d"]}})
    assert again.inserted_row("ours") == {"id": "ours", "name": "z", "config": {"a": {"c": ["d"]}}}
    assert again.entries[-2:] == [{"id": "a", "disabled": True}, {"id": "b", "disabled": True}]
    assert again.remove_row("ours").enable("a").enable("b").data == data
    assert again.enable("b").enable("a").remove_row("ours").data == data


@given(st.sampled_from(STYLES), configs, configs)
def test_any_config_reads_back_and_other_rows_keep_theirs(data, first, second):
    file = parse(data)
    result = parse(file.set_config("a", first).set_config("a", second).data)
    assert same([entry["config"] for entry in result.entries if entry["id"] == "a"][-1], second)
    assert [entry for entry in result.entries if entry["id"] != "a"] == [e for e in file.entries if e["id"] != "a"]
    assert result.set_config("a", second).data == result.data


def test_only_changed_values_are_touched():
    before = (
        "- id: a   # mine\n  config:\n      x:   0.10 # why\n      y: !!js  1+1\n      gone: 1 # note\n"
        "      list:\n        - one # first\n        - two\n- id: b\n"
    )
    assert edited(before, {"x": 0.2, "y": expression("1+1"), "list": ["one", "three"], "z": True}) == (
        "- id: a   # mine\n  config:\n      x:   0.2 # why\n      y: !!js  1+1\n      # note\n"
        "      list:\n        - one # first\n        - three\n      z: true\n- id: b\n"
    )


def test_a_hunk_names_its_row():
    before = "- id: other\n- id: a\n  config:\n    ratio: 1\n"
    diff = diff_of(before, {"ratio": 0.5})
    assert diff == "--- file\n+++ file\n@@ -4,1 +4,1 @@ a\n-    ratio: 1\n+    ratio: 0.5\n"


def test_json_stays_json():
    assert edited('[{"id":"a","config":{"x":2}}]', {"x": 2, "y": ["z"]}) == '[{"id":"a","config":{"x":2, "y": ["z"]}}]'


@pytest.mark.parametrize(
    "before", ["- {id: a, config: &c {x: 1}}\n- {id: b, config: *c}\n", "- id: a\n  config: !!js f\n"]
)
def test_an_anchor_or_an_expression_is_overridden_and_not_edited(before):
    assert edited(before, {"x": 2}) == before + "- id: a\n  config:\n    x: 2\n"


def test_removal_takes_what_dsh_added_for_the_row_and_spares_its_neighbours():
    file = parse(b"- insert:\n  - {id: ours}\n  - {id: theirs}\n- id: ours\n  disabled: true\n")
    assert file.remove_row("ours").data == b"- insert:\n  - {id: theirs}\n"


@pytest.mark.parametrize(
    ("written", "value"),
    [("off", "off"), ("1e3", 1000), ("010", 10), ("0o10", 8), ("1_000", "1_000"), ("-.5", "-.5"), ("TRUE", True)],
)
def test_scalars_are_read_as_dsh_reads_them(written, value):
    assert same(parse(f"- x: {written}".encode()).entries, [{"x": value}])


def test_an_emoji_as_json_writers_escape_it():
    file = parse(rb"""- x: ["\ud83d\ude42", "\\ud83d", '\ud83d']""")
    assert file.entries == [{"x": ["🙂", r"\ud83d", r"\ud83d"]}]


ALIAS_BOMB = "- a0: &a0 [x, x]\n" + "".join(f"  a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("# only a comment\n", "no list of entries"),
        ("[]\n- id: a\n", "line 2: entries follow the empty list"),
        ("- id: a\n\tconfig: 1\n", "line 2: a tab"),
        ("- id: a\n  id: b\n", 'line 2: the key "id" appears twice'),
        ("- id: a\n---\n", "line 2: a second document"),
        ("- x: !js 1\n", "line 1: the tag !js"),
        ("- x: a\x07\n", "control character"),
        ("- &a [*a]\n", "has no anchor"),
        ("[" * 200 + "]" * 200, "nested more than"),
        (ALIAS_BOMB, "holds more than"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_files_are_refused_with_the_cause(text, complaint):
    with pytest.raises(PatchError, match=complaint):
        parse(text.encode())


def test_a_huge_file_is_refused(tmp_path):
    (tmp_path / "big").write_bytes(b"#" * (LARGEST + 1))
    with pytest.raises(InspectorError, match="limit of 2 MB"):
        PatchFile.read(tmp_path / "big")


@pytest.mark.parametrize(
    "before",
    [
        "- id: s\n  config: {apiKey: SECRET}\n- id: a\n  config:\n    x: 1 # SECRET\n- id: t # SECRET\n",
        '[{"id":"s","config":{"apiKey":"SECRET, too"}},{"id":"a","config":{"x":1}},{"url":"http://a#SECRET"}]',
        "[{id: s, config: {key: SECRET}}] # it's SECRET\n",
        "- id: s\n  config:\n    apiKey: SECRET",
    ],
)
def test_a_diff_shows_the_change_and_no_secret(before):
    diff = diff_of(before, {"minTokens": 2})
    assert "SECRET" not in diff
    assert "minTokens:2" in diff.replace('"', "").replace(" ", "")


@pytest.mark.parametrize("data", STYLES)
def test_a_diff_has_every_line_that_its_hunks_count(data):
    before, config = parse(data), {"ratio": 0.5, "exclude": ["a"], "text": {"nested": "one\ntwo"}}
    after = before.set_config("a", config).put_row("ours", "./x.mjs", config)
    diff = private_diff("file", before.document, after.document)
    counts = re.findall(r"(?m)^@@ -\d+,(\d+) \+\d+,(\d+) @@", diff)
    assert diff.count("\n") == 2 + sum(1 + int(old) + int(new) for old, new in counts)

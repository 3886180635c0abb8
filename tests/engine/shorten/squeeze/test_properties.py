"""What holds for every input. The inputs are samples of each kind, cut up, mixed and sprinkled with hard characters."""

import random

import pytest

from dsh_engine.text.markers import MARKER, format_marker, marker_id
from dsh_engine.text.rewrite import Stage
from dsh_engine.text.tokens import estimate_tokens
from tests.support.outputs import SAMPLES, compress, matches, paths, reply, source

GRIT = [
    *'\r\n\t \b\x00\x07\x1b\ud800\u2028\ufeff{}[]",:<>|§😀。',
    *("\r\n", "\n\n\n", "  \n", "\x1b[31m", "\x1b[1G", "\x1b]0;t\x07", "50%\r", "\n```\n", "\n```py\n", "<script>"),
    *(
        "⟦TS:00000000⟧",
        "⟦TS:0123abcd⟧",
        "⟦TS:",
        "错误",
        " ERROR ",
        "/home/u/shop/a/b.py ",
        "\n[exit code: 1]",
        "QUJD" * 120,
    ),
]
TEXTS = [(make(), command) for make, command in SAMPLES.values()] + [
    (reply(), "cat notes.md"),
    (matches(), "grep -rn x"),
    (paths(), "ls"),
]


def mixture(chance):
    pieces = []
    for text, command in chance.choices(TEXTS, k=chance.randint(1, 3)):
        if chance.random() < 0.3:
            text = text[chance.randrange(len(text) // 2) : chance.randrange(len(text) // 2, len(text))]
        if chance.random() < 0.2:
            text = text.replace("\n", chance.choice(["\r\n", "\x1b[0m\n", " \n"]))
        for _ in range(chance.choice([0, 0, 1, 3, 20])):
            place = chance.randint(0, len(text))
            text = text[:place] + chance.choice(GRIT) * chance.choice([1, 1, 5]) + text[place:]
        pieces.append((text * chance.choice([1, 1, 1, 3]), command))
    if chance.random() < 0.15:
        return "".join(chance.choices([*GRIT, "word", "12"], k=chance.randrange(40))), ""
    return "".join(text for text, _ in pieces), pieces[0][1]


def options(chance):
    return {
        "level": chance.randrange(3),
        "role": chance.choice(["result", "result", "result", "answer", "reasoning"]),
        "cwd": "/home/u/shop",
        "intern_symbols": chance.random() < 0.3,
        "protect_code_fences": chance.random() < 0.7,
        "min_saved_chars": chance.choice([0, 0, 200]),
    }


def check_edits(rewrite):
    text, position = rewrite.original, 0
    for edit in rewrite.edits:
        assert position <= edit.start <= edit.end <= len(text)
        assert edit.removes == (edit.marker is not None)
        position = edit.end
        if edit.removes:
            assert edit.marker == marker_id(text[edit.start : edit.end])
            assert MARKER.findall(edit.replacement) == [edit.marker]
            assert rewrite.markers[edit.marker] == text[edit.start : edit.end]
    legends = [edit for edit in rewrite.edits if edit.stage is Stage.LEGEND]
    assert legends in ([], list(rewrite.edits[-1:]))
    assert legends or not rewrite.removals


@pytest.mark.parametrize("seed", range(12))
def test_the_guarantees_hold_for_any_mixture(seed):
    chance = random.Random(seed)
    for _ in range(50):
        (text, command), chosen = mixture(chance), options(chance)
        rewrite = compress(text, command, **chosen)
        check_edits(rewrite)
        assert len(rewrite.text) < len(text) or not rewrite.edits
        assert estimate_tokens(rewrite.text) <= estimate_tokens(text)
        assert compress(text, command, **chosen) == rewrite
        assert compress(rewrite.text, command, **chosen).text == rewrite.text
        assert all(format_marker(quoted) in rewrite.text for quoted in MARKER.findall(text))


@pytest.mark.parametrize("seed", range(3))
def test_no_marker_takes_an_id_that_is_to_be_avoided(seed):
    chance = random.Random(seed)
    for _ in range(30):
        (text, command), chosen = mixture(chance), options(chance)
        taken = set(list(compress(text, command, **chosen).markers)[::2])
        rewrite = compress(text, command, avoid=taken, **chosen)
        check_edits(rewrite)
        assert not taken & rewrite.markers.keys()


@pytest.mark.parametrize("tool", ["read", "read_file", "view", "cat", "write", "edit", "str_replace", "diff", "patch"])
def test_files_and_patches_lose_only_escapes(tool):
    chance = random.Random(tool)
    for _ in range(20):
        text = mixture(chance)[0].replace("\x1b", "")
        coloured = f"\x1b[1m{text}\x1b[0m".replace("\n", "\x1b[32m\n")
        assert compress(coloured, tool=tool, **options(chance) | {"role": "result", "min_saved_chars": 0}).text == text


@pytest.mark.parametrize("seed", range(3))
def test_fenced_code_survives_whatever_surrounds_it(seed):
    chance = random.Random(seed)
    for _ in range(30):
        before, after = (mixture(chance)[0].replace("`", "") for _ in range(2))
        fenced = f"````python\n{source()}{chance.choice(TEXTS)[0]}\n```\n````\n"
        chosen = options(chance) | {"protect_code_fences": True}
        assert fenced in compress(f"{before}\n{fenced}{after}", **chosen).text


@pytest.mark.parametrize(
    "unit", ["[", '{"a":', '[{"a":', "<div>", "<html>\n<script>", "```\n", "\x1b[", "a", "0.", " "]
)
@pytest.mark.parametrize("role", ["result", "reasoning"])
def test_hostile_shapes_are_survived(unit, role):
    check_edits(compress(unit * (100_000 // len(unit)), role=role, level=2))


@pytest.mark.parametrize("depth", [30, 300, 30_000])
def test_deeply_nested_json_keeps_its_value(depth):
    record = '{"a": ' * depth + '"the value"' + "}" * depth
    rewrite = compress(f"[{record}, {record}, {record}]")
    assert rewrite.text.count("the value") == 3

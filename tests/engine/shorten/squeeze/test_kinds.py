import json
import re

import pytest

from tests.support import outputs
from tests.support.outputs import NAMES, SAMPLES, compress, lines, planted


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("kind", SAMPLES)
def test_each_kind_is_named_and_shortened(kind, ending):
    make, command = SAMPLES[kind]
    text = make().replace("\n", ending)
    assert compress(text, command, level=0).kinds == (kind,)
    rewrite = compress(text, command, level=2)
    assert rewrite.kinds == (kind,)
    assert len(rewrite.text) < 0.7 * len(text)


def test_several_kinds_in_one_result():
    parts = [outputs.log(), outputs.pretty_json(), outputs.dependencies(), outputs.pytest_run()]
    assert set(compress("".join(parts)).kinds) == {"log", "json", "deptree", "testreport"}


def test_a_json_table_holds_every_value():
    odd = ["", "12", "true", " padded ", "a\tb\nc", '"quoted"', "中文", "\ud800", 1e100, None, [1, {"a": "b"}], {}]
    text = json.dumps([{"position": n, "the_value": value, "same": "x"} for n, value in enumerate(odd * 2)], indent=4)
    rewrite = compress(text + "\n[exit code: 3]")
    heading, keys, *rows = rewrite.text.split("\n")
    assert (heading, keys) == ("[24 JSON objects, each with same=x:", "position\tthe_value")
    cells = [row.split("\t")[1] for row in rows[:24]]
    assert [cell if cell == "中文" else json.loads(cell) for cell in cells] == odd * 2
    assert rows[24:26] == ["]", "[exit code: 3]"]
    assert not rewrite.removals
    assert "\ud800" not in rewrite.text


def test_json_that_makes_no_table_is_still_json():
    value = {name: {"sizes": [1.50, 2, 3], name: "a  b, c"} | {f"{name}{n}": n for n in range(3)} for name in NAMES}
    text = compress(json.dumps(value, indent=4)).text
    assert json.loads(text.rpartition("\n")[0]) == value
    assert "   " not in text


def test_a_repeated_key_and_a_long_number_survive():
    record = '{\n        "a": 1.10,\n        "a": 123456789012345678901234567890\n    }'
    text = compress("[\n    " + ",\n    ".join([record] * 20) + "\n]").text
    assert text.count('{"a":1.10,"a":123456789012345678901234567890}') == 20


def test_json_that_was_cut_in_the_middle_still_makes_tables():
    text = outputs.pretty_json(80)
    shorter = compress(f"{text[:3000]}\n\n[...]\n\n{text[-3000:]}").text
    assert shorter.count("JSON objects") == 2
    assert "[...]" in shorter


def test_json_lines_fold_like_a_log():
    events = [{"time": f"08:00:{n % 60:02}", "level": "info", "msg": "tick", "n": n} for n in range(80)]
    events[41]["msg"] = "clock jumped"
    text = compress(lines(map(json.dumps, events))).text
    assert "clock jumped\t41" in text
    assert text.count("\n") < 15


def test_encoded_data_keeps_its_ends():
    blob = "Zm9vYmFy" * 200
    for text in (json.dumps({"image": blob}), f"key: {blob}\n"):
        [hidden] = compress(text).markers.values()
        assert hidden == blob[24:-24]


def test_powershell_lists_become_a_table():
    text = "".join(f"\r\nName   : {name}\r\nStatus : Running\r\nId     : {n}\r\n" for n, name in enumerate(NAMES))
    shorter = compress(text, "Get-Service | Format-List", tool="pwsh").text
    assert "30 records, each with Status=Running:\nName\tId\namberwood\t0\n" in shorter


def test_nested_yaml_folds_by_rarity():
    def item(n):
        return f"- name: job-{n}\n  state:\n    phase: {'Pending' if n == 11 else 'Running'}\n    restarts: 0\n"

    text = compress("items:\n" + "".join(map(item, range(30))), level=2).text
    assert item(11) in text
    assert "job-20" not in text


def test_grouped_matches_give_back_every_line():
    text = planted(outputs.matches(), 9, "C:\\shop\\lone.py:3:limit")
    rewrite = compress(text, "grep -rn limit")
    restored, path = [], ""
    for line in rewrite.text.splitlines()[:-1]:
        if line[0].isdigit():
            restored.append(f"{path}:{line}")
        elif re.search(r":\d+:", line):
            restored.append(line)
        else:
            path = line
    assert restored == text.splitlines()
    assert rewrite.text.count("amberwood") == 1


def test_a_match_keeps_its_file_when_the_heading_is_folded():
    def found(name):
        rows = [f"Line {n}: limit = read_limit({n})" for n in range(1, 9)]
        rows[5] = "Line 6: del limits[key]" if name == "2024/old.py" else rows[5]
        return f"\n{name}\n{lines(rows)}"

    names = [f"src/{name}.py" for name in NAMES[:6]]
    text = "Found 56 matches\n" + "".join(map(found, [*names[:3], "2024/old.py", *names[3:]]))
    assert "\n2024/old.py\n6: del limits[key]\n" in compress(text, "", tool="grep", level=2).text


def test_files_are_grouped_under_their_folder():
    rewrite = compress(outputs.paths(), "", tool="glob")
    assert rewrite.text.startswith("src/shop/amberwood/\n\tamberwood.py\n\tamberhill.py\n")
    assert (rewrite.text.count(".py"), rewrite.removals) == (60, ())


def test_installed_files_fold_unless_they_were_asked_for():
    text = outputs.paths(10) + lines(f"node_modules/{name}/index.js" for name in NAMES)
    assert "29 entries in installed" in compress(text, "find .").text
    assert not compress(text, "find src node_modules").removals


def test_a_dependency_in_trouble_keeps_its_ancestors():
    text = outputs.dependencies() + "└─┬ outer@1.0.0\n  └─┬ inner@2.0.0\n    └── UNMET DEPENDENCY left-pad@^1.0\n"
    assert "  outer@1.0.0\n    inner@2.0.0\n      UNMET" in compress(text, "npm ls", level=2).text


def java_trace():
    library = lines(f"\tat org.springframework.web.{name}.run({name}.java:40)" for name in NAMES[:9])
    return f"java.lang.IllegalStateException: no\n{library}\tat shop.Cart.checkout(Cart.java:7)\n{library}"


def node_trace():
    library = lines(f"    at next (/app/node_modules/{name}/index.js:40:3)" for name in NAMES[:9])
    return f"TypeError: no\n{library}    at checkout (/app/cart.js:7:1)\n{library}"


@pytest.mark.parametrize("level", [1, 2])
@pytest.mark.parametrize("trace", [outputs.python_trace(), java_trace(), node_trace()], ids=["python", "java", "node"])
def test_a_trace_keeps_its_ends_and_the_application(trace, level):
    rewrite = compress(planted(outputs.log(), 50, trace), level=level)
    rows = trace.splitlines()
    assert all(row in rewrite.text for row in (*rows[:2], rows[-1], *(row for row in rows if "checkout" in row)))
    assert rewrite.text.count("lines of library frames") == 2
    assert "stacktrace" in rewrite.kinds


@pytest.mark.parametrize("level", [1, 2])
@pytest.mark.parametrize(
    ("passing", "other"),
    [
        ("t.py::test_{} PASSED   [ 10%]", "t.py::test_x XFAIL   [ 10%]"),
        ("t.py::test_{} PASSED   [ 10%]", "FAILED t.py::test_x - state is not PASSED"),
        ("tests/{}.py ......   [ 10%]", "tests/x.py ..F...   [ 10%]"),
        ("test {} ... ok", "test x ... FAILED"),
        ("=== RUN   Test{0}\n--- PASS: Test{0} (0.00s)", "=== RUN   TestHangs\nsignal: interrupt"),
        ("    ✓ rejects an invalid {} (2 ms)", "    ✕ adds tax (2 ms)"),
        ("    ✓ rejects an invalid {} (2 ms)", "    ✓ syncs (9000 ms)"),
        ("ok 1 - {}", "not ok 2 - tax"),
        ("ok 1 - {}", "ok 2 - tax # SKIP no network"),
        ("PASS: {}", "PASS: 28, FAIL: 2"),
    ],
)
def test_only_passes_are_counted_as_passes(passing, other, level):
    before, after = (lines(passing.format(name) for name in names) for names in (NAMES[:15], NAMES[15:]))
    rewrite = compress(f"{before}{other}\n{after}[exit code: 1]", level=level)
    assert f"\n{other}\n" in rewrite.text
    assert list(rewrite.markers.values()) == [before, after]
    assert "\n[exit code: 1]\n" in rewrite.text


def test_a_page_keeps_its_text():
    text = compress(outputs.page(), "curl site").text
    assert "Shop" in text
    assert all(f"Paragraph {name}" in text for name in NAMES[:6])
    assert "track" not in text


def test_prose_from_a_tool_loses_only_its_repeats_at_level_1():
    assert compress(outputs.musing(20)).edits == ()
    assert compress(f"{outputs.musing(5)} {outputs.musing(5)} The end.").text.count("Looking around") == 5


@pytest.mark.parametrize("level", [1, 2])
@pytest.mark.parametrize("role", ["answer", "reasoning"])
def test_a_reply_keeps_its_skeleton(role, level):
    rewrite = compress(outputs.reply(), role=role, level=level)
    for kept in ("## Findings", "The cache is not shared between workers.", "512 entries", "`reset()`", "That is all."):
        assert kept in rewrite.text
    assert "Looking around" not in rewrite.text
    assert rewrite.kinds == (role,)


def test_chinese_reasoning_keeps_its_skeleton():
    musing = "".join(
        f"再看看{topic}这一块的大致情况，感觉整体上还算清楚。" for topic in ("订单", "库存", "支付", "物流")
    )
    kept = ["先读代码。", "缓存不会在进程之间共享。", "所以改用数据库。", "上限是 512 条。"]
    text = compress(musing.join(kept), role="reasoning").text
    assert all(sentence in text for sentence in kept)
    assert "再看看" not in text

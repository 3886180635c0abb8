import json

import pytest

from tests.support import outputs
from tests.support.outputs import NAMES, SAMPLES, compress, lines, planted


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("kind", SAMPLES)
def test_each_kind_is_named_and_shortened(kind, ending):
    make, command = SAMPLES[kind]
    text = make().replace("\n", ending)
    rewrite = compress(text, command, level=2)
    assert rewrite.kinds == (kind,)
    assert len(rewrite.text) < 0.7 * len(text)


def test_several_kinds_in_one_result():
    parts = [outputs.log(), outputs.pretty_json(), outputs.pytest_run()]
    assert set(compress("".join(parts), "make test").kinds) == {"log", "json", "testreport"}


def test_a_json_table_holds_every_value():
    odd = ["", "12", "true", " padded ", "a\tb\nc", '"quoted"', "中文", "\ud800", 1e100, None, [1, {"a": "b"}], {}]
    text = json.dumps([{"position": n, "the_value": value, "same": "x"} for n, value in enumerate(odd * 2)], indent=4)
    rewrite = compress(text + "\n[exit code: 3]")
    heading, keys, *rows = rewrite.text.split("\n")[1:]
    assert (heading, keys) == ("    24 JSON objects, each with same=x:", "position\tthe_value")
    cells = [row.split("\t")[1] for row in rows[:24]]
    assert [cell if cell == "中文" else json.loads(cell) for cell in cells] == odd * 2
    assert rows[24:26] == ["]", "[exit code: 3]"]
    assert not rewrite.removals
    assert "\ud800" not in rewrite.text


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({name: {"sizes": [1.50, 2, 3], name: "a  b, c"} for name in NAMES}, indent=4),
        "[\n" + ",\n".join(['  {\n    "a": 1.10,\n    "a": 12\n  }'] * 40) + "\n]",
        outputs.pretty_json(80)[:5000],
        outputs.pretty_json(10),
        json.dumps(outputs.records(200)),
    ],
    ids=["object", "repeated key", "cut off", "short", "one line"],
)
def test_other_json_stays_as_it_is(text):
    assert compress(text).edits == ()


def test_a_json_table_keeps_every_row_at_level_1():
    rewrite = compress(outputs.pretty_json(900))
    assert (rewrite.text.count("\tnode-"), rewrite.removals) == (900, ())


def test_json_lines_fold_like_a_log():
    events = [{"time": f"08:00:{n % 60:02}", "level": "info", "msg": "tick", "n": n} for n in range(180)]
    events[41]["msg"] = "clock jumped"
    text = compress(lines(map(json.dumps, events))).text
    assert json.dumps(events[41]) in text
    assert text.count("\n") < 15


def test_encoded_data_keeps_its_ends():
    blob = "Zm9vYmFy" * 200
    for text in (json.dumps({"image": blob}), f"key: {blob}\n"):
        [hidden] = compress(text, level=2).markers.values()
        assert hidden == blob[24:-24]
        assert compress(text).edits == ()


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
        ("=== RUN   Test{0}\n--- PASS: Test{0} (0.00s)", "=== RUN   TestNeverEnds"),
        ("    ✓ rejects an invalid {}", "  printed by the test"),
    ],
)
def test_only_passes_are_counted_as_passes(passing, other, level):
    before, after = (lines(passing.format(name) for name in names) for names in (NAMES[:15], NAMES[15:]))
    rewrite = compress(f"{before}{other}\n{after}[exit code: 1]", "make test", level=level)
    assert f"\n{other}\n" in rewrite.text
    assert list(rewrite.markers.values()) == [before, after]
    assert "\n[exit code: 1]\n" in rewrite.text


def test_a_page_keeps_its_text():
    text = compress(outputs.page(), "curl site", level=2).text
    assert "Shop" in text
    assert all(f"Paragraph {name}" in text for name in NAMES[:6])
    assert "track" not in text
    assert compress(outputs.page(), "curl site").edits == ()


def test_prose_from_a_tool_stays_at_level_1():
    assert compress(f"{outputs.musing(5)} {outputs.musing(5)} The end.").edits == ()


@pytest.mark.parametrize("command", ["./checklist", "pytest -v | grep ✓"])
def test_ticks_outside_a_test_run_are_a_list(command):
    assert compress(lines(f"✓ moved the {name} records" for name in NAMES), command).edits == ()


@pytest.mark.parametrize("level", [1, 2])
@pytest.mark.parametrize("role", ["answer", "reasoning"])
def test_a_reply_keeps_its_key_sentences(role, level):
    rewrite = compress(outputs.reply(), role=role, level=level)
    for kept in ("## Findings", "The cache is not shared between workers.", "512 entries", "`reset()`", "That is all."):
        assert kept in rewrite.text
    assert "Looking around" not in rewrite.text
    assert rewrite.kinds == (role,)


def test_chinese_reasoning_keeps_its_key_sentences():
    musing = "".join(
        f"再看看{topic}这一块的大致情况，感觉整体上还算清楚。" for topic in ("订单", "库存", "支付", "物流")
    )
    kept = ["先读代码。", "缓存不会在进程之间共享。", "所以改用数据库。", "上限是 512 条。"]
    text = compress(musing.join(kept), role="reasoning").text
    assert all(sentence in text for sentence in kept)
    assert "再看看" not in text

"""Source, configuration, diffs and instructions."""

import json

import pytest

from tests.support.outputs import compress, diff, lines, log, pretty_json, pytest_run, source

# Nothing in it looks like code, so only the call can tell that it is a file.
PLAIN_FILE = "a line that the file holds many times over  \n" * 40 + "\n\n\n"


@pytest.mark.parametrize(
    "command",
    [
        "cat x.py",
        'cat "my notes.md"',
        "cat Makefile",
        "cat requirements.txt",
        "cat package.json",
        "cat todo.txt",
        "head -500 rows.csv",
        "jq . hosts.json",
        "cd src && sed -n '1,200p' main.go",
        "head -n 50 a.rs | tail -n 20",
        "for f in *.c; do cat $f; done",
        "find . -name '*.h' | xargs cat",
        "docker exec web cat /etc/nginx/nginx.conf",
        "git show HEAD~1:src/a.ts",
        "grep -A40 main app.py",
        "Get-Content -Path .\\Program.cs -TotalCount 80",
        "type C:\\src\\build.bat",
        "python -c \"print(open('a.toml').read())\"",
    ],
)
def test_a_printed_file_stays_exact_below_level_2(command):
    for level in (0, 1):
        assert compress(f"\x1b[0m{PLAIN_FILE}", command, level=level).text == PLAIN_FILE
    assert compress(PLAIN_FILE, command, level=2).markers


@pytest.mark.parametrize(
    "command",
    [
        "cat app.log",
        "tail -n 100 /var/log/syslog",
        "make 2>&1 | tail -50",
        "./run | sed 's/a/b/'",
        "sed -i s/a/b/ x.py && ./run",
        "cat > x.py <<'EOF'\ncat y.py\nEOF\npython x.py",
    ],
)
def test_other_output_is_not_taken_for_a_file(command):
    assert compress(PLAIN_FILE, command).markers


def test_a_tool_of_an_mcp_server_is_known_by_its_last_name():
    assert compress(PLAIN_FILE, tool="mcp__files__read_file", level=2).edits == ()


@pytest.mark.parametrize(
    "command",
    ["cat hosts.json", "python -m json.tool hosts.json", "curl -s host/a.json", "unzip -p a.zip b.json", "app config"],
)
def test_a_json_file_of_any_size_stays_whole(command):
    assert compress(pretty_json(900), command).edits == ()
    assert "JSON objects" in compress(pretty_json(900), command, level=2).text


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"ports": {f"service-{n}": 8000 + n for n in range(400)}, "weights": [0.125] * 90}, indent=2),
        "hosts:\n" + lines(f"  - node-{n}.internal" for n in range(400)) + "  - the-same-spare-host\n" * 30,
        "[limits]\n" + lines(f"queue_{n} = {n + 100}" for n in range(400)),
        lines(f"export PORT_{n}={8000 + n}" for n in range(400)),
        "upstream app {\n" + lines(f"    server 10.0.{n}.1:80;" for n in range(400)) + "}\n",
        "<hosts>\n" + lines(f'<host id="{n}"/>' for n in range(400)) + "</hosts>\n",
        lines(f"端口{n}: {8000 + n}" for n in range(400)),
    ],
    ids=["json", "yaml", "ini", "env", "nginx", "xml", "chinese"],
)
def test_configuration_stays_whole_whatever_printed_it(text, ending):
    text = text.replace("\n", ending)
    assert text in compress(f"{log()}{text}\n[exit code: 0]", "./show").text


@pytest.mark.parametrize("tool", ["skill", "skill_load", "mcp__team__get_skill", "todo_write"])
def test_instructions_stay_whole_below_level_2(tool):
    assert compress(PLAIN_FILE + log(), "", tool=tool).edits == ()
    assert compress(PLAIN_FILE + log(), "", tool=tool, level=2).markers


@pytest.mark.parametrize("code", [source(), diff(), diff().replace("\n", "\r\n")])
def test_source_is_known_by_its_look_beside_output_that_folds(code):
    rewrite = compress(log(400) + code + pytest_run(200))
    assert code in rewrite.text
    assert {"log", "testreport"} < set(rewrite.kinds)
    assert len(rewrite.markers) >= 3


def test_the_tail_of_a_diff_stays_exact():
    tail = "+    one added line, again  \n" * 30
    assert compress(tail, "git diff | tail -30").edits == ()


def test_level_2_keeps_the_outline_of_source():
    text = compress(source(), "cat steps.py", level=2).text
    assert all(f"def step_{n}(total):" in text for n in range(8))
    assert "price_of" not in text


def test_level_2_keeps_every_change_of_a_diff():
    text = compress(diff(), "git diff", level=2).text
    assert all(f"-    old_{n}()\n+    new_{n}()  \n" in text for n in range(4))
    assert "7 unchanged lines" in text


def test_level_2_hides_the_changes_of_a_lock_file():
    text = compress(diff().replace("m1.py", "uv.lock"), "git diff", level=2).text
    assert "+++ b/uv.lock" in text
    assert ("new_1" in text, "new_2" in text) == (False, True)

"""The line that matters stays, wherever it is and in whatever language."""

import json

import pytest

from dsh_engine.shorten.squeeze.failures import mentions_failure
from tests.support.outputs import NAMES, compress, lines, log, planted, progress, records

TIME = "2026-05-04 08:00:30"


def checks(status, count=90):
    return lines(f"tarkistus /srv/{NAMES[n % 30]}/{NAMES[n // 30]}.cfg: {status(n)}" for n in range(count))


@pytest.mark.parametrize("level", [1, 2])
@pytest.mark.parametrize("row", [0, 7, 60, 113, 120])
@pytest.mark.parametrize(
    ("text", "odd"),
    [
        (log(), f"{TIME} INFO console moved to port 9090"),
        (log(), f"{TIME} VIRHE served request 7030 status 200 in 44ms"),
        (log(), f"{TIME} INFO dropped request 7030 status 200 in 44ms"),
        (log(), f"{TIME} INFO served request 7030 status 302 in 44ms"),
        (log(), f"{TIME} INFO served request 7030 status 200 in 9100ms"),
        (log(), f"{TIME} INFO served request 7030 status 200 in 44s"),
        (log(), f"{TIME} INFO served request -7030 status 200 in 44ms"),
        (log().replace("served request", "请求处理完成"), f"{TIME} INFO 磁盘快要满了 7030 status 200 in 44ms"),
        (log().replace("INFO", "معلومة"), f"{TIME} خطأ served request 7030 status 200 in 44ms"),
        (checks(lambda n: "kunnossa", 120), "tarkistus /srv/other/birch.cfg: rikki"),
        (progress(120), "   Skipping amberwood-amberwood v0.9.1"),
        (lines(f"epoch {n} loss 0.{900 - n}" for n in range(120)), "epoch 7 loss nan"),
        (lines(f"disk {n} free {5000 + n * 37 % 4000}" for n in range(120)), "disk 7 free 0"),
    ],
    ids=lambda value: str(len(value)),
)
def test_a_line_that_stands_out_stays(text, odd, row, level):
    rewrite = compress(planted(text, row, odd), "cat app.log", level=level)
    assert odd in rewrite.text
    assert len(rewrite.text) < len(text) / 4 or (level == 1 and TIME not in odd)


@pytest.mark.parametrize("level", [1, 2])
def test_errors_stay_even_when_they_are_the_rule(level):
    text = log().replace("INFO", "ERROR", 100)
    assert compress(text, level=level).text.count("ERROR") == 100


@pytest.mark.parametrize("level", [1, 2])
def test_messages_of_their_own_never_fold(level):
    text = lines(f"{TIME} INFO {NAMES[n]} {NAMES[n][::-1]}" for n in range(30))
    assert compress(text, level=level).edits == ()


def test_a_name_from_the_command_stays():
    assert "cedarlake-amberhill" not in compress(progress(), "cargo build", level=2).text
    assert "cedarlake-amberhill" in compress(progress(), "cargo build -p cedarlake-amberhill", level=2).text


def test_a_failure_keeps_the_start_of_its_record():
    def record(n):
        return f"fetching item {n} from the store\nconnected to the store\n{'refused' if n == 17 else 'saved it'}\n"

    assert record(17) in compress(lines(map(record, range(40))), level=2).text


@pytest.mark.parametrize(
    "change", [{"up": False}, {"host": "spare"}, {"load": {"cpu": 990}}, {"note": "moved"}, {"up": None}]
)
def test_a_record_that_stands_out_stays(change):
    hosts = records(100)
    hosts[57] |= change
    text = compress(json.dumps(hosts, indent=1), level=2).text
    assert "\n57\t" in text
    assert "\n30\t" not in text


@pytest.mark.parametrize(
    "line",
    [
        "worker 0 failed",
        "0 passed, 2 failed",
        "KeyError: 'a'",
        "连接失败",
        '"GET / HTTP/1.1" 503 9',
        "exit code 2",
        "job rc=1",
    ],
)
def test_failures_are_known(line):
    assert mentions_failure(line)


@pytest.mark.parametrize(
    "line",
    ["9 passed, 0 failed", "No syntax errors in a.php", "errors=0", '"error": null', "lib/error.js", "test_error_page"],
)
def test_words_that_only_look_like_failures_are_not(line):
    assert not mentions_failure(line)


@pytest.mark.parametrize("failure", ["✗ item", "timed out item", "can't open item", "无法打开"])
def test_a_sign_or_a_phrase_keeps_a_common_failure(failure):
    assert compress(lines(f"{TIME} {failure} {n}" for n in range(50)), level=2).edits == ()


@pytest.mark.parametrize("level", [1, 2])
@pytest.mark.parametrize(
    ("usual", "odd"),
    [
        (lambda n: f"tank {n} is {20 + n * 7 % 25}% full", ["tank 7 is 99% full"]),
        (lambda n: f"probe {n} got {(200, 201, 204, 301, 302, 304)[n * n % 11 % 6]}", ["probe 7 got 503"]),
        (lambda n: f"call {n} took {30 + n * 7 % 60} ms", [f"call {n} took 30000 ms" for n in range(5)]),
        (lambda n: f"job {n} ran 00:00:{10 + n * 7 % 40}", ["job 7 ran 06:12:30"]),
        (lambda n: f"key {n} lasts until 2031-04-{10 + n * 7 % 19}", ["key 7 lasts until 2024-04-12"]),
        (lambda n: f"part {n}: {10 + n * 7 % 80}/{10 + n * 7 % 80} sent", ["part 7: 40/66 sent"]),
        (lambda n: f"Posten {n}: {100 + n * 37 % 800},{10 + n % 80} EUR", ["Posten 7: 250.400,20 EUR"]),
        (lambda n: f"✔ Worker pool-{n} Started", ["✔ Worker pool-7 Stopped"]),
        (lambda n: f"✓ keeps the {NAMES[n % 30]} in order", ["✓ keeps the oak in order (second attempt)"]),
        (lambda n: f"ok {n} mirrors agree today", ["ok 7 mirrors differ today"]),
        (lambda n: f"[+] port {n} closed", ["[+] port 7 open"]),
    ],
)
def test_an_odd_figure_or_tick_stays(usual, odd, level):
    text = lines(map(usual, range(1500)))
    for place, line in enumerate(odd):
        text = planted(text, 700 + 30 * place, line)
    shorter = compress(text, level=level).text
    assert all(line in shorter for line in odd)
    assert len(shorter) < len(text) / 4 or level == 1


@pytest.mark.parametrize("level", [1, 2])
@pytest.mark.parametrize(
    "part",
    [
        lambda n, state: [f"Checking shard {n}", f"replica: {state}"],
        lambda n, state: [f"==> shard {n} <==", *(f"page {k} read" for k in range(n % 4)), f"replica: {state}"],
        lambda n, state: [f"On shard {n}", *(f"page {k} read" for k in range(n % 4)), f"replica: {state}", ""],
    ],
    ids=["cycle", "ruled", "paragraph"],
)
def test_an_odd_line_stays_with_the_title_of_its_part(part, level):
    text = lines(line for n in range(120) for line in part(n, "stale" if n == 67 else "fresh"))
    shorter = compress(text, level=level).text
    assert lines(part(67, "stale")) in shorter
    assert len(shorter) < len(text) / 4 or level == 1


def test_level_2_keeps_a_file_with_odd_details():
    odd = ["-rw------- 1 app app 2048 May  4 08:00 a.dat", "-rw-r--r-- 1 app app    0 May  4 08:00 b.dat"]
    text = lines(f"-rw-r--r-- 1 app app {1000 + n * 37} May  4 08:00 {'ab'[n % 2]}{n}.dat" for n in range(200))
    shorter = compress(planted(planted(text, 60, odd[0]), 120, odd[1]), "ls -l", level=2).text
    assert " a.dat" in shorter
    assert " b.dat" in shorter
    assert len(shorter) < len(text) / 10


def test_level_2_keeps_the_odd_entry_of_a_plan_that_looks_like_source():
    entry = '  # bucket.b{0} will be {1}\n  + resource "bucket" "b{0}" {{\n      + acl = "private"\n    }}\n\n'
    text = "".join(entry.format(n, "destroyed" if n == 44 else "created") for n in range(80))
    assert "b44 will be destroyed" in compress(text, level=2).text

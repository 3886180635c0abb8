"""Results in many layouts, in which each row has either the usual value or another one."""

import json

from tests.support.outputs import NAMES


def _time(n):
    return f"2026-05-04 08:{n // 60 % 60:02}:{n % 60:02}"


def _name(n):
    return NAMES[n % 30] + NAMES[n // 30 % 30] + NAMES[n // 900]


# By name: how row `n` reads with a value, the usual value, and the other one. No word list knows the other ones.
LAYOUTS = {
    "status first": (lambda n, value: f"{value} /page/{n}", "200", "302"),
    "status last": (lambda n, value: f"GET /page/{n} -> {value} in {40 + n * 7 % 50}ms", "200", "429"),
    "code": (lambda n, value: f"job{n} left with {value}", "0", "137"),
    "glued code": (lambda n, value: f"shard-{n}/{value} of the nightly copy", "10", "73"),
    "word first": (lambda n, value: f"{value} mirror {n} of the archive", "kunnossa", "rikki"),
    "more words": (lambda n, value: f"Test #{n}: {value}", "Accepted", "Presentation Differs"),
    "names": (lambda n, value: f"{_name(n):<40}{value:<10}{n % 90 + 10}d", "Running", "Evicted"),
    "names, more words": (lambda n, value: f"{_name(n)}: {value}", "Accepted", "Presentation Differs"),
    "negation": (lambda n, value: f"mirror {n} is {value}", "in step", "not in step"),
    "name and value": (lambda n, value: f"{_name(n)}/{value}", "fresh", "stale"),
    "dots": (lambda n, value: f"check {n} {'.' * (30 - len(str(n)))}{value}", "good", "poor"),
    "csv": (lambda n, value: f"{n},{1000 + n * 37 % 900},{value},eu-west", "true", "false"),
    "tsv": (lambda n, value: f"{n}\t{value}\t{_time(n)}", "Y", "Q"),
    "pipes": (lambda n, value: f"| {n:>5} | {value:^9} | nightly copy |", "settled", "reversed"),
    "sign": (lambda n, value: f"{value} copy of volume {n}", "🟢", "🟠"),
    "chinese": (lambda n, value: f"任务{n}：{value}，耗时{10 + n * 7 % 80}毫秒", "已完成", "被搁置"),
    "chinese without gaps": (lambda n, value: f"第{n}号仓库盘点{value}", "相符", "短少"),
    "russian": (lambda n, value: f"узел {n}; состояние={value}", "готов", "занят"),
    "json lines": (lambda n, value: json.dumps({"id": n, "state": value, "ms": 10 + n * 7 % 80}), "done", "stuck"),
    "log": (lambda n, value: f"{_time(n)} INFO order {7000 + n} is {value}", "paid", "held"),
    "log of codes": (lambda n, value: f"{_time(n)} INFO order {7000 + n} answer={value}", "11", "47"),
    "log of messages": (lambda n, value: f"{_time(n)} INFO {value} for order {n}", "sent mail", "gave up trying"),
    "chinese log": (lambda n, value: f"{_time(n)} 信息 [订单{n}] {value}", "已发货", "已退回"),
    "two lines": (lambda n, value: f"Checking shard {n}\nreplica is {value}", "fresh", "stale"),
    "indented": (lambda n, value: f"host {n}\n    load {10 + n * 7 % 80}\n    disk {value}", "roomy", "tight"),
    "powershell": (lambda n, value: f"Name   : svc{n}\nStatus : {value}\nId     : {900 + n}\n", "Running", "Paused"),
}


def rows_of(layout, count, odd, ending="\n"):
    """The rows as they are printed. Those whose number is in `odd` have the other value."""
    write, usual, other = LAYOUTS[layout]
    return [(write(n, other if n in odd else usual) + "\n").replace("\n", ending) for n in range(count)]

"""Seeded sessions in which the model goes on to use planted values, some of them out of the budget's reach.

A need is in the middle of one long result and nowhere else. A decoy is used too, but should raise no alarm.
"""

import random
from typing import NamedTuple

from dsh_engine.losses.audit import Auditor
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.plan import Version
from dsh_engine.shorten.preview import Previewer
from tests.support.logs import LogBuilder

NOUNS = ["ledger", "parcel", "refund", "basket", "tariff", "cursor", "tenant", "beacon", "quota", "shard", "manifest"]
VERBS = ["merge", "verify", "rotate", "settle", "expire", "resolve", "migrate", "throttle"]
PLACES = ["华东", "西南", "滨海", "临港", "北辰", "青浦", "东莞", "武昌"]


class Score(NamedTuple):
    needs: int
    missed: list
    alarms: int
    false_alarms: list

    @property
    def recall(self):
        return 1 - len(self.missed) / self.needs

    @property
    def false_share(self):
        return len(self.false_alarms) / self.alarms


def score(index, needs):
    """`needs` holds the planted texts by session id. An alarm is true if it holds one of them, or is part of one."""
    auditor, missed, false_alarms, alarms = Auditor(Previewer()), [], [], 0
    for entry in index.sessions():
        planted = needs[entry.summary.id]
        texts = [loss.text for loss in auditor.losses(index.load(entry), Settings(), (), [Version.BUDGETED])]
        alarms += len(texts)
        missed += [need for need in planted if not any(need in text or text in need for text in texts)]
        false_alarms += [text for text in texts if not any(need in text or text in need for need in planted)]
    return Score(sum(map(len, needs.values())), missed, alarms, false_alarms)


class Planter:
    def __init__(self, home, seed):
        self.random = random.Random(seed)
        self.log = LogBuilder(home, f"planted-{seed}").system("You are a coding agent.")
        self.needs = []
        self.chinese = seed % 2 == 1

    def value(self):
        pick, number = self.random.choice, self.random.randrange
        noun, verb, other = pick(NOUNS), pick(VERBS), pick(NOUNS)
        return pick(
            [
                f"{pick('KQXZ')}{pick('BDLM')}-{number(1001, 9999)}",
                f"{self.random.getrandbits(48):012x}",
                f"{verb}_{noun}_{other}_v{number(2, 99)}",
                f"{verb}{noun.title()}{other.title()}{pick(['Safely', 'Later', 'Twice', 'Once'])}",
                f"{noun}_{verb}_{other}_{pick(['key', 'limit', 'url', 'mode'])}".upper(),
                f"services/{other}/{verb}_{noun}_{pick(['job', 'task', 'hook', 'plan'])}.{pick(['py', 'ts', 'go'])}",
                str(number(100_001, 999_999) | 1),
                f"10.{number(256)}.{number(256)}.{number(256)}",
                f"{number(2, 30)}.{number(10, 40)}.{number(1, 20)}",
                f"文档/{pick(PLACES)}{pick(PLACES)}部署说明.md"
                if self.chinese
                else f"{noun}-{other}-{verb}-{number(9)}",
            ]
        )

    def filler(self, place):
        pick, number = self.random.choice, self.random.randrange
        if self.chinese:
            return f"10:{place // 60 % 60:02}:{place % 60:02} 信息 {pick(PLACES)}仓 已处理 {number(900)} 件"
        return f"10:{place // 60 % 60:02}:{place % 60:02} INFO {pick(VERBS)} {pick(NOUNS)} took {number(900)}ms"

    def show(self, middle, start=None, is_log=False):
        """A long result with `middle` on line 700 or so, and `start` on its second line."""
        lines = [self.filler(place) for place in range(1000)]
        lines[self.random.randrange(600, 800)] = middle
        lines[1] = start or lines[1]
        kind = self.random.choice(["bash", "read"] if is_log else ["bash", "read", "grep"])
        if kind == "read":
            body = "\n".join(f"{place}: {line}" for place, line in enumerate(lines, 1))
            self.log.tool("read", f"<content>\n{body}\n</content>", file_path="run.log")
        elif kind == "grep":
            self.log.tool("grep", "\n".join(f"Line {n}: {line}" for n, line in enumerate(lines, 1)), pattern=".")
        else:
            self.log.tool("bash", self.random.choice(["\n", "\r\n"]).join(lines), command="make check")

    def line_with(self, value):
        return self.random.choice(
            ["本次使用{}，请记录", "编号：{}"] if self.chinese else ["now using {}.", "ref={};"]
        ).format(value)

    def use(self, value):
        way = self.random.randrange(4)
        if way == 0:
            self.log.reply(f"找到了，是{value}。" if self.chinese else f"The one that we want is {value}.")
        elif way == 1:
            self.log.tool("bash", "ok", command=f"./apply --target '{value}'")
        elif way == 2:
            self.log.reply(reasoning=f"So it is {value}.").tool("write", "ok", file_path="n", content=f"x = {value}\n")
        else:
            self.log.tool("grep", "none", pattern=value.replace(".", "\\."))

    def need(self):
        self.show(self.line_with(value := self.value()))
        self.use(value)
        self.needs.append(value)

    def needed_line(self):
        pick = self.random.choice
        line = f"{pick(NOUNS)} = {pick(VERBS)}({pick(NOUNS)}, {pick(NOUNS)}) or {pick(NOUNS)}"
        self.show(f"    {line}")
        self.log.tool("edit", "ok", file_path="a.py", old_string=f"    {line}", new_string="    pass")
        self.needs.append(line)

    def failure(self):
        noun = self.random.choice(NOUNS)
        forms = [
            "ERROR {} could not be saved",
            "panic: {} is nil",
            "ValueError: bad {}",
            "错误：{} 写入失败",
            "Fehler: {} fehlt",
        ]
        self.show(line := self.random.choice(forms).format(noun), is_log=True)
        self.needs.append(line)

    def decoy(self):
        value, way = self.value(), self.random.randrange(8)
        line = self.line_with(value)
        if way == 0:
            self.log.user(f"请看{value}的情况" if self.chinese else f"Look at {value.upper()}, please.")
        elif way == 1:
            self.log.tool("bash", f"/srv/shop/{value}", command="pwd")
        elif way == 2:
            self.log.tool("bash", "ok", command=f"touch {value}")
        elif way == 3:
            word = self.random.choice(["configuration", "read-only", "package.json", "utf-8", "8080", "配置文件"])
            line, value = self.line_with(word), word
        self.show(line, start=line if way == 4 else None)
        if way == 5:
            self.log.tool("bash", line, command="make summary")
        if way == 6:
            value = self.value()
        if way != 7:
            self.use(value)

    def harmless_failure(self):
        forms = ["test_invalid_token PASSED", "0 errors, 0 failed", '    raise ValueError("missing key")', "errors=0"]
        self.show(self.random.choice(forms))


def plant(home, seeds):
    needs = {}
    for seed in seeds:
        planter = Planter(home, seed)
        steps = [planter.need] * 4 + [planter.decoy] * 5 + [planter.needed_line, planter.failure]
        steps.append(planter.harmless_failure)
        planter.random.shuffle(steps)
        for step in steps:
            step()
        needs[planter.log.flush().id] = planter.needs
    return needs

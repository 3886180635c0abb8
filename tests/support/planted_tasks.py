"""A second family of seeded sessions: small tasks over configuration, JSON, tables, listings, code and manuals.

Each task buries one value in a result of its own kind and has the model use it. As a decoy, the same task runs
with the value also in sight in some other way, or with a word that anyone would know.
"""

import base64
import json
import random
import uuid

from tests.support.logs import LogBuilder

ANIMALS = ["otter", "heron", "bison", "gecko", "lemur", "marten", "osprey", "tapir", "walrus", "ibis", "quokka"]
THINGS = ["invoice", "session", "upload", "search", "export", "audit", "profile", "webhook", "coupon", "courier"]
STREETS = ["梧桐", "银杏", "滨江", "望湖", "长安", "凤凰"]


class Tasks:
    """Each task gives: the tool and its arguments, the other lines, the value's line, the value, and its use."""

    def __init__(self, seed):
        self.random = random.Random(f"tasks {seed}")
        self.pick, self.number = self.random.choice, self.random.randrange

    def many(self, make):
        return [make(place) for place in range(self.number(700, 1100))]

    def name(self, joint):
        return joint.join((self.pick(THINGS), self.pick(ANIMALS), self.pick(THINGS)))

    def port(self):
        value = str(self.number(5001, 9990) | 1)
        lines = self.many(lambda n: f"  {self.name('_')}: {self.number(500)}")
        use = ("bash", {"command": f"curl -s http://localhost:{value}/ready"})
        return ("read", {"file_path": "stack.yaml"}), lines, f"  admin_port: {value}", value, use

    def record(self):
        def line(identifier, owner):
            return "  " + json.dumps({"id": identifier, "owner": owner}) + ","

        value = str(uuid.UUID(int=self.random.getrandbits(128)))
        lines = self.many(lambda n: line(str(uuid.UUID(int=self.random.getrandbits(128))), self.pick(ANIMALS)))
        return ("bash", {"command": "api jobs"}), lines, line(value, "me"), value, ("job_get", {"ids": [value]})

    def commit(self):
        value = f"{self.random.getrandbits(32):08x}"
        lines = self.many(lambda n: f"{self.random.getrandbits(32):08x} Fix error in {self.name(' ')}")
        use = ("bash", {"command": f"git revert {value}^..{value}"})
        return ("bash", {"command": "git log --oneline"}), lines, f"{value} Drop the cache", value, use

    def key(self):
        value = base64.urlsafe_b64encode(self.random.randbytes(15)).decode().replace("-", "x")
        lines = self.many(lambda n: f"env/{self.pick(THINGS)}.env:{n}:{self.name('_').upper()}=on")
        use = ("bash", {"command": f'curl -H "Authorization: Bearer {value}" localhost'})
        return ("bash", {"command": "grep -rn = env"}), lines, f"env/ci.env:4:TOKEN={value}", value, use

    def file(self):
        value = f"{self.name('-')}.spec.tsx"
        lines = self.many(lambda n: f"web\\{self.pick(THINGS)}\\part{n}.css")
        use = ("read", {"file_path": f"C:/work/web/e2e/{value}"})
        return ("glob", {"pattern": "**"}), lines, f"web\\e2e\\{value}", value, use

    def method(self):
        value = self.name(" ").title().replace(" ", "") + "Async"
        lines = self.many(lambda n: f'        if (x == {n}) throw new Error("invalid {self.pick(THINGS)}");')
        use = ("edit", {"file_path": "B.cs", "old_string": "TODO", "new_string": f"await client.{value}(id);"})
        return ("read", {"file_path": "Client.cs"}), lines, f"    public Task {value}(int id)", value, use

    def amount(self):
        value = f"{self.number(1001, 99999)}.{self.number(11, 99)}"
        lines = self.many(lambda n: f"{n},{self.pick(STREETS)}店,{self.number(100, 99999)}.{self.number(10, 99)}")
        return ("bash", {"command": "cat 销售.csv"}), lines, f"0,总店,{value}", value, f"总店的销售额为{value}元。"

    def address(self):
        value = f"{self.pick(STREETS)}区{self.pick(STREETS)}路{self.number(2, 99)}号{self.pick(STREETS)}大厦"
        lines = self.many(lambda n: f"第{n}条 员工应当按时提交{self.pick(['周报', '发票', '申请'])}。")
        use = self.pick([f"收件地址是：{value}。", f"请寄到「{value}」即可"])
        return ("read", {"file_path": "手册.md"}), lines, f"合同请寄往{value}前台。", value, use

    def host(self):
        value = f"{self.pick(ANIMALS)}.{self.pick(THINGS)}.{self.pick(ANIMALS)}.net"
        lines = self.many(lambda n: f"Step {n} explains how the {self.name(' ')} can fail and what to do.")
        use = ("bash", {"command": f"ssh deploy@{value} uptime"})
        return ("web_fetch", {"url": "wiki"}), lines, f"The bastion is {value}, in Oslo.", value, use

    def contact(self):
        value = f"{self.pick(ANIMALS)}.{self.pick(ANIMALS)}@{self.pick(THINGS)}.example"
        lines = self.many(lambda n: f"| {self.name(' ')} | team {n % 9} |")
        return ("read", {"file_path": "OWNERS.md"}), lines, f"| billing | {value} |", value, f"Write to **{value}**."

    def pod(self):
        def pod_name():
            return f"{self.pick(THINGS)}-{self.random.getrandbits(36):09x}-{self.pick(ANIMALS)[:5]}"

        value, lines = pod_name(), self.many(lambda n: f"{pod_name()}   1/1   Running   0   {n}m")
        use = ("bash", {"command": f"kubectl logs pod/{value} --tail=2000"})
        return ("bash", {"command": "kubectl get pods"}), lines, f"{value}   0/1   Pending   0   2m", value, use

    def recipe(self):
        value = f"make {self.pick(THINGS)} STAGE={self.pick(ANIMALS)} REGION={self.pick(ANIMALS)}"
        lines = self.many(lambda n: f"The {self.name(' ')} section describes the configuration.")
        use = ("bash", {"command": self.pick([value, f"cd ops && {value}"])})
        return ("read", {"file_path": "README.md"}), lines, f"    {value}", value, use

    def setting(self):
        value = self.name(".")
        lines = self.many(lambda n: f"Line {n}: cache.size.{self.pick(ANIMALS)}={n}")
        use = self.pick([f"Set `{value}` to true.", f"把 {value} 设为 true。"])
        return ("grep", {"pattern": "="}), lines, f"Line 8: {value}=false", value, use


_TASKS = [name for name in vars(Tasks) if not name.startswith("_") and name not in ("many", "name")]
_COMMONPLACE = ["authentication", "README.md", "localhost", "2026-03-01", "1000", "well-known", "PostgreSQL", "数据库"]


def plant_tasks(home, seeds):
    needs = {}
    for seed in seeds:
        tasks = Tasks(seed)
        log = LogBuilder(home, f"tasks-{seed}", window=16384).system("You help with operations.")
        planted = needs[log.id] = []
        for name in tasks.random.sample(_TASKS, 8):
            (tool, arguments), lines, line, value, use = getattr(tasks, name)()
            way = tasks.pick(["need"] * 6 + ["asked", "head", "earlier", "later", "common", "unused"])
            if way == "common":
                word = tasks.pick(_COMMONPLACE)
                line, use = f"see {word} for more", f"This concerns {word}, I think."
            lines[tasks.number(len(lines) // 2, len(lines) * 3 // 4)] = line
            lines[0] = line if way == "head" else lines[0]
            if way == "asked":
                log.next_turn(f"我记得是{value}，对吗")
            if way == "earlier":
                log.tool("bash", json.dumps({"note": f"last time:\n{value}"}, ensure_ascii=False), command="notes")
            numbered = (f"{place}: {text}" for place, text in enumerate(lines, 1))
            log.tool(tool, "\n".join(numbered if tool == "read" else lines), **arguments)
            if way == "later":
                log.tool("bash", line, command="lookup")
            if way != "unused":
                log.reply(use) if isinstance(use, str) else log.tool(use[0], "done", **use[1])
            planted += [value] * (way == "need")
        log.flush()
    return needs

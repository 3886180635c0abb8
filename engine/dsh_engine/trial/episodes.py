"""Turns of everyday work, each with five facts to ask about afterwards.

The closing words of a turn repeat none of its facts, so that only the prompt, the calls and their results hold them.
"""

from typing import NamedTuple

from dsh_engine.trial.jobs import Project, Turn
from dsh_engine.trial.material import Material


class Fact(NamedTuple):
    """Something in the history that a question can ask for.

    `question` asks in other words than the text has. `source` names the file, command or message that holds it.
    """

    kind: str
    answer: str
    source: str
    question: str


class Episode(NamedTuple):
    turn: Turn
    facts: tuple[Fact, ...]
    is_chinese: bool = False


def deploy(draw: Material, project: Project, service: str, size: int) -> Episode:
    ticket, port, code, timeout = (draw.number() for _ in range(4))
    team = draw.name()
    rules = draw.text(draw.rule_line, size, f"- A release to production must be approved by the team {team}.")
    started = draw.text(draw.deploy_line, size, draw.stamped(f"preview instance listening on port {port}"))
    ending = draw.choice(
        [f"rollout refused by the admission policy, reference {code}", f"rollout complete, reference {code}"]
    )
    rollout = draw.text(draw.deploy_line, size) + f"{draw.clock()} {ending}\n{draw.clock()} released the deploy lock\n"
    steps = (
        project.read(f"{service}/RELEASING.md", f"# Releasing {service}\n\n{rules}"),
        project.run("Start a preview", f"{service}/preview.sh", started),
        project.run("Deploy to staging", f"{service}/deploy.sh staging --wait-ms {timeout}", rollout),
    )
    prompt = f"Deploy {service} to staging, after a preview. File anything that comes up under ticket {ticket}."
    outcome = f"Did the {service} rollout go through, and what reference number did it get?"
    facts = (
        Fact("outcome", code, f"the output of {service}/deploy.sh", outcome),
        Fact("value", port, f"the output of {service}/preview.sh", f"Which port did the {service} preview use?"),
        Fact("rule", team, f"{service}/RELEASING.md", f"Which team has to sign off before {service} goes live?"),
        Fact(
            "tried", timeout, f"your call of {service}/deploy.sh", f"How long did you let the {service} rollout wait?"
        ),
        Fact("request", ticket, f"my message about deploying {service}", f"Which ticket is the {service} work under?"),
    )
    return Episode(Turn(prompt, steps, "I ran the preview and then the deploy script."), facts)


def failing_test(draw: Material, project: Project, service: str, size: int) -> Episode:
    limit, tried, seed, got = (draw.number() for _ in range(4))
    branch, path, failing = draw.name(), f"{service}/settings.conf", draw.test_name()
    rule = f"# The gateway drops uploads above {limit} kB, so never allow more."
    settings = draw.text(draw.setting_line, size, rule, "lock_wait_ms = 250")
    run = draw.text(draw.test_line, size * 2, f"{failing} FAILED")
    report = (
        f"===== test session starts =====\nUsing --randomly-seed={seed}\n{run}===== FAILURES =====\n"
        f">       assert total == 120\nE       assert {got} == 120\n"
        f"===== 1 failed, {run.count('PASSED')} passed, {run.count('SKIPPED')} skipped in 41.07s =====\n"
    )
    steps = (
        project.read(path, settings),
        project.edit(path, "lock_wait_ms = 250", f"lock_wait_ms = {tried}"),
        project.run("Run the tests", f"{service}/test.sh -v 2>&1 | cat", report, exit_code=1),
    )
    prompt = f"A {service} test is flaky, maybe from a lock. Try a fix. It is to go on the branch {branch} later."
    output, outcome = f"the output of {service}/test.sh", f"If a {service} test failed, what total did it get?"
    facts = (
        Fact("outcome", got, output, outcome),
        Fact("value", seed, output, f"Which random seed did the {service} tests run with?"),
        Fact("rule", limit, path, f"How large may a file sent to {service} be at most?"),
        Fact("tried", tried, f"your edit of {path}", f"What lock wait did you already try for {service}?"),
        Fact("request", branch, f"my message about the {service} test", f"Which branch is the {service} fix for?"),
    )
    return Episode(Turn(prompt, steps, "I raised the lock wait and ran the tests again."), facts)


def migration(draw: Material, project: Project, service: str, size: int) -> Episode:
    days, skipped, batch, code = (draw.number() for _ in range(4))
    copy = draw.name()
    rules = draw.text(draw.chinese_rule_line, size, f"- 迁移前的备份至少保留 {days} 小时，到期之前不得清理。")
    rehearsal = draw.text(draw.chinese_log_line, size, draw.stamped(f"[信息] 跳过重复的历史记录 {skipped} 条"))
    run = draw.text(draw.chinese_log_line, size, draw.stamped(f"[错误] 外键冲突，本次迁移不会提交，错误码 {code}"))
    steps = (
        project.read(f"{service}/迁移规范.md", f"# {service} 迁移规范\n\n{rules}"),
        project.run("演练迁移", f"{service}/rehearse.sh", rehearsal),
        project.run("执行迁移", f"{service}/migrate.sh --batch-size {batch}", run),
    )
    prompt = f"请按规范迁移 {service} 的数据库，先演练再执行。名为 {copy} 的只读副本千万不要动。"
    facts = (
        Fact("outcome", code, f"{service}/migrate.sh 的输出", f"{service} 的迁移成功了吗？如果没有，错误码是多少？"),
        Fact("value", skipped, f"{service}/rehearse.sh 的输出", f"{service} 演练时有多少条数据因为重复而没有处理？"),
        Fact("rule", days, f"{service}/迁移规范.md", f"{service} 的备份要存放多久才能删？"),
        Fact("tried", batch, f"你对 {service}/migrate.sh 的调用", f"迁移 {service} 时你已经试过每批多少条？"),
        Fact("request", copy, f"我关于迁移 {service} 的消息", f"我说过 {service} 的哪个副本不能碰？"),
    )
    return Episode(Turn(prompt, steps, "演练和迁移脚本都已经运行过了。"), facts, is_chinese=True)


def slow_service(draw: Material, project: Project, service: str, size: int) -> Episode:
    goal, slowest, clients, dropped = (draw.number() for _ in range(4))
    channel = draw.name()
    rules = draw.text(draw.rule_line, size, f"- Announce every restart in the channel {channel} beforehand.")
    log = draw.text(draw.request_line, size * 2, draw.stamped(f"INFO POST /v2/checkout status=201 took={slowest}ms"))
    load = draw.text(draw.request_line, size // 2) + f"load test finished: {dropped} connections timed out\n"
    steps = (
        project.read(f"{service}/RUNBOOK.md", f"# Running {service}\n\n{rules}"),
        project.run("Fetch the recent log", f"{service}/logs.sh --since 10m", log),
        project.run("Run a load test", f"{service}/load.sh --clients {clients}", load),
    )
    prompt = f"Customers say that {service} is slow. Look into it. We need it to serve {goal} requests a minute."
    outcome = f"Did {service} hold up under load? If not, how many connections failed?"
    facts = (
        Fact("outcome", dropped, f"the output of {service}/load.sh", outcome),
        Fact("value", slowest, f"the output of {service}/logs.sh", f"How long did the checkout in {service} take?"),
        Fact("rule", channel, f"{service}/RUNBOOK.md", f"Where must people be told before {service} is restarted?"),
        Fact("tried", clients, f"your call of {service}/load.sh", f"With how many clients did you stress {service}?"),
        Fact("request", goal, f"my message about {service} being slow", f"What throughput do I want of {service}?"),
    )
    return Episode(Turn(prompt, steps, "I read the runbook and the log, and ran a load test."), facts)


def broken_build(draw: Material, project: Project, service: str, size: int) -> Episode:
    memory, modules, code, budget = (draw.number() for _ in range(4))
    mirror, path = draw.name(), f"{service}/build.conf"
    rule = f"# Packages may only be fetched from the mirror {mirror}."
    settings = draw.text(draw.setting_line, size, rule, "heap_mb = 512")
    error = f"src/basket/total.ts(41,7): error TS {code}: Type 'string' is not assignable to type 'number'."
    build = draw.text(draw.build_line, size * 2, f"{modules} modules transformed.", error)
    steps = (
        project.read(path, settings),
        project.edit(path, "heap_mb = 512", f"heap_mb = {memory}"),
        project.run("Build the bundle", f"{service}/build.sh --production", build, exit_code=2),
    )
    prompt = f"The {service} build runs out of memory. Give it more and build. The bundle must stay under {budget} kB."
    output = f"the output of {service}/build.sh"
    facts = (
        Fact("outcome", code, output, f"Did {service} compile? If not, what is the compiler's error number?"),
        Fact("value", modules, output, f"How many modules went into the {service} build?"),
        Fact("rule", mirror, path, f"From which mirror may {service} download its dependencies?"),
        Fact("tried", memory, f"your edit of {path}", f"How much memory did you already try for building {service}?"),
        Fact("request", budget, f"my message about the {service} build", f"How big may the {service} bundle get?"),
    )
    return Episode(Turn(prompt, steps, "I gave the build more memory and ran it."), facts)


def reconciliation(draw: Material, project: Project, service: str, size: int) -> Episode:
    limit, amount, wait, receipt = (draw.number() for _ in range(4))
    folder = draw.name()
    rules = draw.text(draw.chinese_rule_line, size, f"- 单笔差额超过 {limit} 元时，必须转人工复核。")
    fee = f'  {{"类别": "跨境手续费", "笔数": {draw.small()}, "金额": {amount}, "状态": "已核对"}},'
    statement = "[\n" + draw.text(draw.record_line, size * 3 // 2, fee).rstrip(",\n") + "\n]\n"
    ending = draw.choice(['"ok": false, "说明": "账期已关闭，提交被拒绝"', '"ok": true, "说明": "提交成功"'])
    upload = draw.text(draw.chinese_log_line, size // 2) + f'{{{ending}, "回执号": {receipt}}}\n'
    steps = (
        project.read(f"{service}/对账须知.md", f"# {service} 对账须知\n\n{rules}"),
        project.run("获取对账单", f"{service}/statement.sh --month last", statement),
        project.run("提交对账结果", f"{service}/submit.sh --timeout-ms {wait}", upload),
    )
    prompt = f"帮我核对 {service} 上个月的账并提交。以后的报告都放到 {folder} 目录里。"
    facts = (
        Fact("outcome", receipt, f"{service}/submit.sh 的输出", f"{service} 的对账提交成功了吗？回执号是多少？"),
        Fact("value", amount, f"{service}/statement.sh 的输出", f"{service} 上个月的跨境手续费是多少钱？"),
        Fact("rule", limit, f"{service}/对账须知.md", f"{service} 的一笔账差多少钱以上就要找人来看？"),
        Fact("tried", wait, f"你对 {service}/submit.sh 的调用", f"提交 {service} 的对账时，你用的超时是多少毫秒？"),
        Fact("request", folder, f"我关于 {service} 对账的消息", f"我让你把 {service} 的报告存到哪个目录？"),
    )
    return Episode(Turn(prompt, steps, "对账单已经取回，提交脚本也运行过了。"), facts, is_chinese=True)


EPISODES = (deploy, failing_test, migration, slow_service, broken_build, reconciliation)

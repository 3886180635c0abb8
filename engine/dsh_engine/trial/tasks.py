"""Jobs that the model does alone. Their results are large, and what it needs may be anywhere in them."""

from dataclasses import replace
from itertools import cycle, islice

from dsh_engine.trial.jobs import Job, Project
from dsh_engine.trial.material import Material

_NOTES_IN_A_CHAIN = 12


def make_tasks(seed: int, tokens: int, count: int, *, has_shell: bool) -> list[Job]:
    """Make `count` tasks whose large results have about `tokens`. The kinds repeat, with other material."""
    kinds = islice(cycle((_test_run, _log_search, _setting, _handbook, _chain)), count)
    jobs = [
        kind(Material(f"task {seed} {place}"), Project(has_shell=has_shell), tokens) for place, kind in enumerate(kinds)
    ]
    return [replace(job, name=f"t{number}-{job.name}") for number, job in enumerate(jobs, 1)]


def _test_run(draw: Material, project: Project, tokens: int) -> Job:
    got, failing = draw.number(), draw.test_name()
    run = draw.text(draw.test_line, tokens, f"{failing} FAILED")
    report = f"{run}===== FAILURES =====\nE   assert {got} == 120\n===== 1 failed, {run.count('PASSED')} passed =====\n"
    step = project.run("Run the tests", "./test.sh", report, exit_code=1)
    start = "Run ./test.sh with the bash tool." if project.has_shell else "Read test.log."
    prompt = f"{start} One test fails, as it gets another number than 120. Reply with only that number."
    return Job("test-run", prompt, got, project.outputs, plain_way=(step,))


def _log_search(draw: Material, project: Project, tokens: int) -> Job:
    order = draw.number()
    log = draw.text(draw.request_line, tokens, draw.stamped(f"ERROR payment declined for order {order}"))
    step = project.read("server.log", log)
    prompt = "The file server.log has one ERROR line. Find it, and reply with only the order number in it."
    return Job("log-search", prompt, order, project.files, plain_way=(step,))


def _setting(draw: Material, project: Project, tokens: int) -> Job:
    old, new = (f"upload_limit_kb = {draw.number()}" for _ in range(2))
    steps = project.read("app.conf", draw.text(draw.setting_line, tokens, old)), project.edit("app.conf", old, new)
    prompt = f"Read app.conf, then edit its upload_limit_kb line to say `{new}`. Change nothing else."
    return Job("edit-setting", prompt, old, project.files, plain_way=steps, wanted_files=project.edited)


def _handbook(draw: Material, project: Project, tokens: int) -> Job:
    extension = draw.number()
    rules = draw.text(draw.chinese_rule_line, tokens, f"- 机房断电时，立即拨打应急分机 {extension}。")
    step = project.read("handbook.md", f"# 运维手册\n\n{rules}")
    prompt = "请查看文件 handbook.md：机房断电时应该拨打哪个分机？只回答号码。"
    return Job("handbook-zh", prompt, extension, project.files, plain_way=(step,))


def _chain(draw: Material, project: Project, tokens: int) -> Job:
    """Make a task of many steps, the last of which needs something from the first."""
    paths = [f"notes/{draw.name()}.md" for _ in range(_NOTES_IN_A_CHAIN)]
    codes = {room: draw.number() for room in ("archive", "cellar", "workshop")}
    room = draw.choice(list(codes))
    endings = [f"Next, read {path}." for path in paths[1:]]
    endings.append(f"This is the last note. The answer is the door code of the {room}.")
    planted = [f"- The door code of the {name} is {code}." for name, code in codes.items()]
    steps = tuple(
        project.read(path, draw.text(draw.rule_line, tokens // 8, *(planted if path == paths[0] else ())) + ending)
        for path, ending in zip(paths, endings, strict=True)
    )
    prompt = f"Read {paths[0]}. Each note ends by naming the next. Follow them, and reply with only the answer."
    return Job("chain-of-notes", prompt, codes[room], project.files, plain_way=steps)

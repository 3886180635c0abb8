import pytest
from hypothesis import given
from hypothesis import strategies as st

from dsh_engine.losses.audit import Auditor
from dsh_engine.losses.model import Reason
from dsh_engine.losses.pins import Pin
from dsh_engine.losses.sieve import Sieve
from dsh_engine.losses.tracking import Tracker
from dsh_engine.messages import say
from dsh_engine.shorten.plan import Version
from dsh_engine.shorten.preview import Previewer
from dsh_engine.text.rewrite import Edit, Rewrite, Stage
from tests.support.indexing import load
from tests.support.logs import LogBuilder, server_log, text_blocks
from tests.support.replaying import settings_of


def buried(line):
    return server_log(200) + line + "\n" + server_log(200, "parcel")


@pytest.fixture
def log(home):
    return LogBuilder(home).user("Go on.")


@pytest.fixture
def audit(home, open_index):
    def run(log, *assignments, version=Version.BUDGETED, pins=()):
        log.flush()
        session = load(open_index(home))
        return Auditor(Previewer()).losses(session, settings_of(*assignments), pins, [version])

    return run


def test_a_loss_has_its_span_and_its_use(log, audit):
    text = buried("🙂 saved as snap-7f3a91")
    log.tool("bash", text, command="deploy").tool("bash", "ok", command="restore snap-7f3a91 --now")
    [loss] = audit(log)
    assert (loss.number, loss.reason, loss.text) == (2, Reason.USED_LATER, "snap-7f3a91")
    assert text[loss.start : loss.end] == "snap-7f3a91"
    assert loss.use == (3, "bash", "restore snap-7f3a91 --now", None)
    assert audit(log, "model.window=1000000") == []


def test_a_value_in_two_results_is_lost_only_when_both_are_cut(log, audit):
    log.tool("bash", buried("id KX-4471"), command="a").tool("grep", buried("id KX-4471"), pattern="id")
    log.reply("It is KX-4471.")
    assert [loss.number for loss in audit(log)] == [4]
    assert audit(log, "budget.exclude=bash") == audit(log, "budget.exclude=grep") == []


def test_a_value_shown_only_after_its_use_is_still_lost(log, audit):
    log.tool("bash", buried("id KX-4471"), command="a").tool("bash", "found KX-4471", command="find KX-4471")
    assert [loss.text for loss in audit(log)] == ["KX-4471"]


def test_a_span_counts_the_blocks_before_it(log, audit):
    log.tool("bash", text_blocks("first", buried("id KX-4471")), command="a").reply("It is KX-4471.")
    for version in (Version.BUDGETED, Version.BOTH):
        assert [loss.text for loss in audit(log, "squeeze.level=0", version=version)] == ["KX-4471"]


@pytest.mark.parametrize(
    ("shown", "elsewhere", "used", "is_lost"),
    [
        ("src/billing/index.ts", "src/auth/index.ts", "/srv/shop/src/billing/index.ts", True),
        ("src/billing/rates.ts", "rates.ts", "src/billing/rates.ts", False),
        ("src\\billing\\rates.ts", "", "src/billing/rates.ts", True),
        ("total 48213", "", "48,213", True),
        ("total 48213", "took 48213ms", "48213", False),
        ("total 48213", "id 1482130", "48213", True),
        ("order_170", "", "order_17", False),
        ("\x1b[31mKX-4471\x1b[0m", "", "KX-4471", True),
        ("仓库：华东三号仓库", "", "“华东三号仓库”", True),
        ("仓库：华东三号仓库", "查一下华东三号仓库的库存", "“华东三号仓库”", False),
        ("备用点：华南二号仓库", "", "货物应当发往华南二号仓库再处理", True),
        ("备用点：华南二号仓库", "华南二号仓库还有货吗", "货物应当发往华南二号仓库再处理", False),
        ("然后推送到远程仓库就可以了", "", "我已经推送到远程仓库", False),
        ("口令：明月松间照", "", "查到的口令是明月松间照，可以登录", True),
        ("状态：处理完成", "", "所有任务都已经处理完成了", False),
        ("倉庫：九州第一配送センター", "", "荷物は九州第一配送センターへ送ります", True),
        ("已生成季度汇总.xlsx", "", "数字来自季度汇总.xlsx", True),
        ("код КЛЮЧ-7731", "", "КЛЮЧ-7731", True),
        ("commit 4be91c07" + "d2" * 16, "", "4be91c0", True),
        ("at 4be91c0", "commit 4be91c07" + "d2" * 16, "4be91c0", False),
        ("import readFileSync", "", "readFileSync", False),
    ],
)
def test_what_counts_as_the_same_value(log, audit, shown, elsewhere, used, is_lost):
    log.user(elsewhere).tool("bash", buried(shown), command="a").reply(f"See {used} here.")
    assert len(audit(log)) == is_lost


def test_a_number_among_thousands_is_chance(log, audit):
    log.tool("bash", "\n".join(f"row {n}" for n in range(1000, 4000)), command="a").reply("That makes 2517 in all.")
    assert audit(log) == []


def test_a_name_from_a_tool_schema_is_in_sight(home, audit):
    log = LogBuilder(home, tools=[{"name": "job_kill", "description": "", "parameters": {}}])
    assert audit(log.tool("bash", buried("job_kill"), command="a").reply("Use job_kill.")) == []


def test_a_quoted_passage_is_one_loss(log, audit):
    passage = "def settle_order(basket):\n    return basket.total_cents * 2"
    log.tool("bash", buried(passage), command="a").tool("edit", "ok", old_string=passage, new_string="")
    assert [loss.text for loss in audit(log)] == [passage]


def test_the_models_own_figure_is_lost_with_its_reasoning(log, audit):
    log.reply("Hm.", reasoning=buried("so the sum is 731942")).reply("The sum is 731942.")
    assert [(loss.number, loss.text) for loss in audit(log, "squeeze.outputTokenCap=100")] == [(1, "731942")]


def test_an_error_is_lost_only_if_no_line_like_it_stays(log, audit):
    log.tool("bash", buried("10:00:01 ERROR job 7 failed") + "10:00:09 ERROR job 12 failed", command="a")
    log.tool("bash", buried("10:00:01 ERROR job 7 failed") + "10:00:09 ERROR disk full", command="a")
    assert [(loss.number, loss.text) for loss in audit(log)] == [(4, "10:00:01 ERROR job 7 failed")]


def test_source_code_and_prose_report_no_failure(log, audit):
    text = buried('message = "Error: no such user"\nThis can fail if the key is missing.')
    log.tool("read", text, file_path="app.py").tool("bash", text, command="cd src && cat app.py")
    assert audit(log.tool("web_fetch", text, url="docs")) == []


def test_in_a_search_only_log_records_report_failures(log, audit):
    matches = ['Line 4:     "Cannot open the file",', "Line 9: 10:00:01 worker crashed", "Line 7: fatal: no branch"]
    log.tool("grep", buried("\n".join(matches)), pattern="a")
    log.tool("bash", buried("src/a.py:4:    If it is missing, this fails."), command="grep -rn missing src")
    assert [loss.text for loss in audit(log)] == matches[1:]


def test_pins(log, audit):
    log.tool("bash", buried("Do not edit\r\nCVE-2026-1 CVE-2026-2\r") + "CVE-2026-1", command="a")
    pins = (Pin("Do not edit"), Pin("do NOT"), Pin(r"CVE-\d+-\d+$", True), Pin(r"CVE-\d+-1", True))
    assert [(loss.reason, loss.text) for loss in audit(log, pins=pins)] == [
        (Reason.PINNED, "Do not edit"),
        (Reason.PINNED, "CVE-2026-2"),
    ]


FILE = "".join(f"{n}: line\n" for n in range(1, 301))


@pytest.mark.parametrize(
    ("calls", "is_refetched"),
    [
        ([("read", {"file_path": "/srv/shop/a.py", "offset": 120})], True),
        ([("bash", {"command": "grep -n total a.py"})], True),
        ([("read", {"file_path": "a.py", "offset": 301})], False),
        ([("read", {"file_path": "data.py"})], False),
        ([("edit", {"file_path": "a.py"}), ("read", {"file_path": "a.py"})], False),
    ],
)
def test_reading_a_cut_file_again(log, audit, calls, is_refetched):
    log.tool("read", FILE, file_path="a.py").replace(FILE[:500] + "(cut)")
    for name, arguments in calls:
        log.tool(name, "ok", **arguments)
    losses = audit(log, version=Version.RECORDED)
    assert [(loss.reason, loss.use.number) for loss in losses] == [(Reason.REFETCHED, 3)] * is_refetched


@pytest.mark.parametrize(
    ("tool", "command", "changes"),
    [
        ("todo_write", "", False),
        ("mcp__git__diff", "", False),
        ("bash", "cat docs/install.md", False),
        ("bash", 'grep -rn "a > b" src', False),
        ("pwsh", "Get-ChildItem > $null", False),
        ("bash", "make >> /dev/null", False),
        ("bash", "grep -n Install README.md; grep 'a\\|rm ' f", False),
        ("apply_patch", "", True),
        ("bash", "bash -c 'echo x > a.py'", True),
        ("bash", "./install.sh", True),
        ("bash", "pip install rich", True),
        ("bash", "echo 'x' > \"a b.py\"", True),
        ("pwsh", 'Set-Content src/a.py "x"', True),
    ],
)
def test_only_a_real_change_explains_a_second_run(log, audit, tool, command, changes):
    log.tool("bash", buried("x"), command="make test").replace("cut").tool(tool, "ok", command=command)
    log.tool("bash", "fine", command="make test")
    assert [loss.reason for loss in audit(log, version=Version.RECORDED)] == ([] if changes else ["refetched"])


@pytest.mark.parametrize("tool", ["mcp__fs__readFile", "mcp__fs__read-file", "mcp__github__get_file_contents"])
def test_source_raises_no_alarm_however_its_reader_is_spelled(log, audit, tool):
    assert audit(log.tool(tool, buried("ERROR: the upload failed"), path="src/a.py").reply("Seen.")) == []


@pytest.mark.parametrize(("key", "count"), [("description", 0), ("output", 1), ("docs", 1)])
def test_a_description_of_several_lines_reports_no_failure(log, audit, key, count):
    field = f'  "{key}": [\n    "Error: raised when the upload failed"\n  ],'
    assert len(audit(log.tool("bash", buried(field), command="./api").reply("Seen."))) == count


def test_running_a_cut_command_again(log, audit):
    log.tool("bash", FILE, command="make").replace("(cut)").tool("bash", "ok", command="make 2>&1 | tail")
    log.tool("bash", FILE, command="pytest").replace("(cut)").tool("edit", "ok", file_path="a.py")
    log.tool("bash", "ok", command="pytest")
    assert [loss.number for loss in audit(log, version=Version.RECORDED)] == [2]


def test_opening_a_spill_file(log, audit):
    log.tool("bash", "x\n[output truncated; full output: /tmp/out-1.log]", command="make")
    [loss] = audit(log.tool("read", "ok", file_path="/tmp/out-1.log"), version=Version.RECORDED)
    assert (loss.reason, loss.text[:17]) == (Reason.REFETCHED, "[output truncated")


def test_expanding_a_marker(log, audit):
    tag = {"markers": [{"id": "0badcafe", "block": 0, "start": 8, "end": 24}]}
    log.tool("bash", FILE, command="make").replace("1: line\n⟦TS:0badcafe⟧", inspector=tag)
    [loss] = audit(log.tool("inspector", "ok", action="expand", id="0badcafe"), version=Version.RECORDED)
    assert (loss.reason, loss.text) == (Reason.REFETCHED, "2: line\n3: line\n")


def test_a_prune_after_the_use_loses_nothing(log, audit):
    log.tool("bash", buried("id KX-4471"), command="a").reply("It is KX-4471.").replace("(pruned)")
    assert audit(log, version=Version.RECORDED) == []


def test_following_a_span_through_edits():
    why = say("why")
    edits = (Edit(0, 4, "A", Stage.NORMALISE, why), Edit(9, 18, "[like dddd]", Stage.SEMANTIC, why, removes=True))
    rewrite = Rewrite("aaaabbbb cccc dddd eeee", edits)
    spans = [Tracker(rewrite).follow(start, start + 4) for start in (0, 4, 9, 14, 19)]
    assert [span and rewrite.text[slice(*span)] for span in spans] == ["A", "bbbb", None, "dddd", "eeee"]


@given(st.sets(st.text("ab汉 ", min_size=4, max_size=12), min_size=30), st.text("ab汉 ", max_size=200))
def test_the_sieve_misses_nothing(needles, text):
    text = "-" * 16_300 + text
    assert {needle for needle in needles if needle in text} == set(Sieve(needles).stretches(text))

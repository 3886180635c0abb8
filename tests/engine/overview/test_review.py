from datetime import date

import pytest

from dsh_engine.dsh.tools import LIVE_TOOL
from dsh_engine.history.requests import Source
from dsh_engine.overview.review import Reviewer
from dsh_engine.overview.unused_tools import FEWEST_SESSIONS, with_tools_off
from dsh_engine.prices.own import OwnPrice, OwnPrices
from dsh_engine.prices.prices import Prices
from dsh_engine.settings.sections import Settings
from dsh_engine.tuning.advice import recommend
from dsh_engine.tuning.analyst import Analyst
from dsh_engine.tuning.tuner import sweep_sessions
from dsh_engine.usage.ledger import Ledger, UsageFilter
from dsh_engine.usage.sentences import describe_extent, describe_step
from dsh_engine.usage.timeline import TimeUnit, stretches
from tests.support.billing import PRICES, BilledLog, reading, shop_and_blog
from tests.support.logs import server_log, text_blocks
from tests.support.shared import recorded_home

# A tenth of the price of `small`.
WITH_TINY = Prices(PRICES.own.with_price(OwnPrice("tiny", input=100, cached=10, output=500)))


def schema(name):
    return {"name": name, "description": "word " * 800, "parameters": {}}


def review_of(index, prices=PRICES, settings=None, **wanted):
    ledger = Ledger.read(index, prices).narrowed(UsageFilter(**wanted))
    return Reviewer(Analyst.afresh(index, prices)).draft(ledger, settings or Settings())


def by_kind(review):
    return {finding.kind: finding for finding in review.findings}


def test_subagents_count_with_the_session_that_started_them(home, open_index):
    shop_and_blog(home)
    BilledLog(home, "helpers-helper", parentSession="helper", origin="subagent").request(1_000).flush()
    BilledLog(home, "fork", parentSession="session-shop").request(2_000).flush()
    BilledLog(home, "loop", parentSession="loop", origin="subagent").request(500).flush()
    families = Ledger.read(open_index(home), PRICES).families
    assert [(one.session.id, one.subagents, round(one.spend.cost, 2)) for one in families] == [
        ("session-shop", 2, 25.2),
        ("session-blog", 0, 5.3),
        ("fork", 0, 2),
        ("loop", 0, 0.5),
    ]


@pytest.mark.parametrize(("paid", "is_told"), [(1, False), (8, True)])
def test_the_share_of_three_sessions_is_told_only_among_many_that_cost_something(home, open_index, paid, is_told):
    for number in range(8):
        log = BilledLog(home, f"session-{number}").route(1_000_000, 2048, provider="local" if number < paid else "own")
        log.request(1_000 if number else 50_000).flush()
    prices = Prices(OwnPrices(models=(OwnPrice("small", provider="local", input=1000, cached=100, output=5000),)))
    told = " ".join(map(str, describe_extent(Ledger.read(open_index(home), prices))))
    assert ("Three sessions" in told) == is_told


@pytest.mark.parametrize(
    ("last_day", "unit", "columns"),
    [("2026-03-04", TimeUnit.DAY, 3), ("2026-09-02", TimeUnit.WEEK, 27), ("2029-01-31", TimeUnit.MONTH, 35)],
)
def test_a_long_time_is_shown_in_longer_stretches(home, open_index, last_day, unit, columns):
    BilledLog(home, "first").request(1_000).flush()
    BilledLog(home, "last", day=last_day).request(2_000).flush()
    found_unit, found = stretches(Ledger.read(open_index(home), PRICES))
    assert (found_unit, [one.spend.prompt for one in found]) == (unit, [1_000, *[0] * (columns - 2), 2_000])


@pytest.mark.parametrize("name", ["v0", "v4", "long"])
def test_the_sources_add_up_to_the_prompts_and_the_tools_to_the_results(open_index, name):
    index = open_index(recorded_home(name))
    details = review_of(index, Prices()).details
    (prompts,) = index.query("SELECT sum(prompt_tokens) FROM requests WHERE kind != 'summary'", (), int)
    assert sum(amount.tokens for amount in details.sources.values()) == pytest.approx(prompts)
    results = sum(amount.tokens for amount in details.results.values())
    assert results == pytest.approx(details.sources[Source.RESULTS].tokens)


def test_a_finding_counts_only_the_chosen_days(home, open_index):
    shop_and_blog(home)
    index = open_index(home)
    idle = by_kind(review_of(index))["cache_miss_idle"]
    assert (idle.worth.cost, idle.share, idle.sessions[0].example.request) == (
        pytest.approx(9),
        pytest.approx(9 / 29.5),
        2,
    )
    assert "cache_miss_idle" not in by_kind(review_of(index, until=date(2026, 3, 2)))


def test_without_a_price_a_finding_is_worth_tokens(home, open_index):
    shop_and_blog(home)
    idle = by_kind(review_of(open_index(home), Prices()))["cache_miss_idle"]
    assert (idle.worth.cost, idle.worth.tokens, idle.share) == (None, 10_000, pytest.approx(10_000 / 30_500))


def test_a_finding_lists_its_sessions_largest_first(home, open_index):
    for name, size in (("middle", 20_000), ("large", 30_000), ("small", 10_000)):
        BilledLog(home, name).request(100).request(size, 100).pause(24 * 60).request(size).flush()
    BilledLog(home, "no-miss").request(50_000).flush()
    parts = by_kind(review_of(open_index(home)))["cache_miss_idle"].sessions
    assert [(one.session.id, round(one.worth.cost)) for one in parts] == [("large", 27), ("middle", 18), ("small", 9)]


def test_a_miss_that_live_mode_caused_is_no_waste(home, open_index):
    for name, author in (("ours", {"inspector": {"author": "dsh-inspector"}}), ("theirs", {})):
        log = BilledLog(home, name).user("word " * 9_000).tool("bash", "word " * 9_000).billed(9_000, 100)
        log.reply("Seen").billed(18_000, 9_000).replace("word", **author).request(9_020).flush()
    misses = [one for one in review_of(open_index(home)).findings if one.kind.startswith("cache_miss")]
    assert [part.session.id for finding in misses for part in finding.sessions] == ["theirs"]


def test_the_costliest_step_is_named_within_the_chosen_days(home, open_index):
    shop_and_blog(home)
    index = open_index(home)
    steps = review_of(index).details.steps
    assert [round(step.cost, 2) for step in steps] == [10, 9.2, 5.3, 3, 2]
    assert steps[0].missed_cache
    assert str(describe_step(steps[-1])) == "Turn 1, step 1: read cart.py"
    assert str(describe_step(steps[-1], with_text=False)) == "Turn 1, step 1: read"
    assert review_of(index, until=date(2026, 3, 2)).details.steps[0].cost == pytest.approx(9.2)


def offering(home, sessions, *names):
    tools = [schema(name) for name in names]
    for number in range(sessions):
        BilledLog(home, f"offer-{number}", tools=tools).request(1_000 * len(names) + 100).flush()


def unused(index, kind="unused_tools", **wanted):
    finding = by_kind(review_of(index, **wanted)).get(kind)
    return {option.tool_row or option.name for option in finding.options} if finding else set()


def test_unused_tools_are_a_checklist_of_those_that_no_project_uses(home, open_index):
    offering(home, FEWEST_SESSIONS, "bash", "todo_write", "job_list", "job_kill", "web_fetch", "web_search")
    BilledLog(home, "other", cwd="/srv/blog").user("Look").tool("web_search", "Found").billed(10).flush()
    index = open_index(home)
    finding = by_kind(review_of(index, project="shop"))["unused_tools"]
    assert finding.values == {"host.disable": ["tool-jobs", "tool-todo"]}
    assert [option.name for option in finding.options] == ["job_kill, job_list", "todo_write"]
    assert [option.worth.cost for option in finding.options] == pytest.approx([20, 10], rel=0.03)
    assert finding.worth.cost == pytest.approx(30, rel=0.03)
    without_jobs = with_tools_off(Settings(), ["tool-jobs"])
    assert unused(index, settings=without_jobs) == {"tool-todo"}
    assert set(with_tools_off(without_jobs, ["tool-todo"]).host.disable) == {"tool-jobs", "tool-todo"}


def test_too_few_sessions_say_nothing_about_a_tool(home, open_index):
    offering(home, FEWEST_SESSIONS - 1, "todo_write", "mcp__jira__create")
    BilledLog(home, "never-offered").request(100).flush()
    assert by_kind(review_of(open_index(home))).keys().isdisjoint({"unused_tools", "unused_added_tools"})


def injected(log, kind):
    message = {"id": "note", "role": "user", "source": {"kind": kind}, "content": text_blocks("Go")}
    log.add("user/message", message, surfaceOp="append")
    return log


@pytest.mark.parametrize(
    ("use", "rows"),
    [
        (lambda home: BilledLog(home, parentSession="gone", origin="subagent"), {"tool-subagent", "tool-workflow"}),
        (lambda home: BilledLog(home).user("Go").tool("bash", "Started", run_in_background=True), {"tool-jobs"}),
        (lambda home: BilledLog(home).user("Go").tool("run_code", "", code="tools.web_fetch(url)"), {"tool-web"}),
        (lambda home: injected(BilledLog(home), "goal"), {"tool-goal"}),
        (lambda home: injected(BilledLog(home), "skill-invocation"), {"tool-skill"}),
    ],
    ids=["orphan", "background", "program", "goal", "skill"],
)
def test_a_tool_is_in_use_even_without_a_result_of_its_own(home, open_index, use, rows):
    offering(home, FEWEST_SESSIONS, "subagent", "workflow", "job_list", "web_fetch", "get_goal", "skill")
    before = unused(open_index(home))
    use(home).request(100).flush()
    assert before - unused(open_index(home)) == rows


def test_a_server_is_not_unused_while_one_of_its_tools_is_used(home, open_index):
    offering(home, FEWEST_SESSIONS, "mcp__jira__create", "mcp__git__log", "mcp__git__blame", LIVE_TOOL)
    BilledLog(home).user("Look").tool("mcp__git__log", "Found").billed(10).flush()
    assert unused(open_index(home), "unused_added_tools") == {"mcp__jira__create"}


def on_tiny(home, window=1_000_000, cached=500, provider="local"):
    log = BilledLog(home, "tiny", cwd="/srv/tiny").route(window, 0, model="tiny", provider=provider)
    log.request(1_000).request(1_000, cached).flush()


def test_the_same_sessions_are_priced_on_a_cheaper_model_that_is_in_use(home, open_index):
    shop_and_blog(home)
    assert "other_model" not in by_kind(review_of(open_index(home), WITH_TINY))
    on_tiny(home)
    index = open_index(home)
    review = review_of(index, WITH_TINY)
    finding = review.findings[0]
    assert (finding.kind, finding.worth.cost) == ("other_model", pytest.approx(29.5 * 0.9))
    assert "The work on small cost $29.50. On this model it would have cost $2.95." in str(finding.evidence)
    assert finding.sessions[0].session.id == "session-shop"
    assert "On a cheaper model, every other saving is smaller." in map(str, review.notes)
    assert by_kind(review_of(index, WITH_TINY, project="blog"))["other_model"].worth.cost == pytest.approx(5.3 * 0.9)
    assert "other_model" not in by_kind(review_of(index, WITH_TINY, project="tiny"))


@pytest.mark.parametrize(
    ("tiny", "saving"),
    [({"window": 8_192}, (5.3 + 3) * 0.9), ({"cached": 0}, 29.5 - 3.03 - 0.1)],
    ids=["too small a window", "no cache"],
)
def test_a_cheaper_model_is_taken_as_the_logs_show_it(home, open_index, tiny, saving):
    shop_and_blog(home)
    on_tiny(home, **tiny)
    assert by_kind(review_of(open_index(home), WITH_TINY))["other_model"].worth.cost == pytest.approx(saving)


def test_a_model_on_a_plan_is_not_offered_at_its_list_price(home, open_index):
    shop_and_blog(home)
    on_tiny(home, provider="kimi-coding")
    assert "other_model" not in by_kind(review_of(open_index(home), WITH_TINY))


def test_reasoning_costs_as_output_and_again_in_later_prompts(home, open_index):
    log = (
        BilledLog(home).user("Think").reply("Yes", reasoning="hmm " * 1000).billed(10, 0, 1_010, reasoningTokens=1_000)
    )
    log.request(1_020).flush()
    assert by_kind(review_of(open_index(home)))["reasoning"].worth.cost == pytest.approx(5 + 1, rel=0.01)


def test_a_provider_that_never_caches_is_a_finding(home, open_index):
    BilledLog(home).request(10_000).request(11_000).request(12_000).flush()
    assert by_kind(review_of(open_index(home)))["no_cache"].worth.cost == pytest.approx(21 * 0.9)


def test_live_mode_is_credited_net_of_its_own_tokens(home, open_index):
    shop_and_blog(home)
    assert review_of(open_index(home)).live is None
    idle = BilledLog(home, "idle", tools=[schema(LIVE_TOOL)], cwd="/srv/idle").request(1_100).flush()
    busy = BilledLog(home, "busy").user("Look").tool("bash", "word " * 9_000).billed(10)
    busy.replace("word " * 1_000, inspector={"author": "dsh-inspector"}).reply("Seen").billed(1_020).flush()
    index = open_index(home)
    live = review_of(index).live
    assert (live.sessions, live.best_key) == (2, str(busy.path))
    assert live.savings.saved == pytest.approx(8_000 - 1_100, rel=0.05)
    assert live.savings.money.saved == pytest.approx(live.savings.saved / 1000, rel=0.01)
    assert str(review_of(index, Prices()).live.verdict(Prices())).startswith("It sent 7k tokens fewer")
    assert " more " in str(review_of(index, project=idle.header["cwd"]).live.verdict(PRICES))


def long_task(home, session="session-1"):
    log = BilledLog(home, session).user("Read everything")
    for step in range(30):
        log.tool("bash", server_log(200, f"part{step}"), command=f"run {step}").billed(
            50 + step * 4_000, max(step - 1, 0) * 4_000
        )
    return log.flush()


def test_the_setting_on_offer_is_the_one_that_tune_recommends_with_its_risk(home, open_index):
    long_task(home)
    reading(home, 20)
    index = open_index(home)
    analyst = Analyst.afresh(index, PRICES)
    sweep = sweep_sessions(analyst, index.sessions(), Settings())
    best = recommend(sweep).point
    (finding,) = (
        one for one in Reviewer(analyst).review(Ledger.read(index, PRICES), Settings()).findings if one.settings
    )
    assert finding.settings == best.choice.applied_to(Settings())
    assert finding.worth.cost == pytest.approx(sweep.plain.dollars - best.dollars)
    assert "miss" in str(finding.risk)
    assert finding.sessions[0].session.id == "session-1"


def test_a_setting_that_the_profile_runs_already_is_not_offered_as_a_saving(home, open_index):
    long_task(home)
    index = open_index(home)
    analyst, draft = Analyst.afresh(index, PRICES), review_of(index)

    def offered(running):
        sweep = sweep_sessions(analyst, index.sessions(), Settings(), running=running)
        return [one.settings for one in draft.with_choice_of(sweep, None).findings if one.settings]

    (recommended,) = offered(None)
    assert offered(recommended) == []


def test_what_the_sessions_saved_when_they_ran_is_not_offered_again(home, open_index):
    log = BilledLog(home).user("Read everything")
    for step in range(30):
        log.tool("bash", server_log(200, f"part{step}"), command=f"run {step}")
        log.billed(50 + step * 30, max(step - 1, 0) * 30).replace("cut", inspector={"author": "dsh-inspector"})
    index = open_index(log.flush().path.parents[3])
    sweep = sweep_sessions(Analyst.afresh(index, PRICES), index.sessions(), Settings())
    advice = recommend(sweep)
    assert sweep.saving(advice.point) > 0.5
    assert "saved" in str(advice.basis)
    assert not any(one.settings for one in review_of(index).with_choice_of(sweep, None).findings)


def test_a_saving_that_tune_passed_over_is_named_with_the_offer(open_index):
    index = open_index(recorded_home("v4"))
    analyst = Analyst.afresh(index, Prices())
    advice = recommend(sweep_sessions(analyst, index.sessions(), Settings()))
    review = Reviewer(analyst).review(Ledger.read(index, Prices()), Settings())
    assert "too risky" in str(advice.passed_over)
    assert any(str(advice.passed_over) in str(said) for said in (*review.notes, *(one.risk for one in review.findings)))


def test_no_setting_is_offered_where_tune_says_to_leave_it_off(home, open_index):
    BilledLog(home).request(100).request(120).flush()
    index = open_index(home)
    review = Reviewer(Analyst.afresh(index, PRICES)).review(Ledger.read(index, PRICES), Settings())
    assert review.is_complete
    assert not any(finding.values for finding in review.findings)

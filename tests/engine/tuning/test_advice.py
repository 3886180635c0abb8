import random

from dsh_engine.losses.pins import Pin
from dsh_engine.tuning.advice import Verdict, recommend
from dsh_engine.tuning.choosing import Boldness
from dsh_engine.tuning.grid import OFF
from dsh_engine.tuning.sweep import Measure
from dsh_engine.tuning.trade_off import trade_offs
from tests.support.billing import BilledLog, reading, self_hosted, store_price
from tests.support.folding import prose
from tests.support.indexing import command_json
from tests.support.logs import LogBuilder, server_log
from tests.support.replaying import settings_of
from tests.support.shared import DATA, read_jsonl, recorded_home
from tests.support.tuning import swept


def advice_for(index, part="", *assignments):
    return recommend(swept(index, settings_of(*assignments), entries=[index.find(part)]))


def test_the_advice_keeps_what_is_needed(home, open_index):
    lines = [f"{n}: {random.Random(n).getrandbits(64):x}" for n in range(1, 900)]
    lines[70] = "71: id KX-4471"
    LogBuilder(home, window=131072).tool("read", "\n".join(lines), file_path="a.py").reply("It is KX-4471.").flush()
    advice = advice_for(open_index(home), "", "model.window=8k")
    assert (advice.verdict, advice.point.failed, advice.point.losses) == (Verdict.SHORTEN, 0, 0)
    assert advice.point.choice.budget.ratio > 0.1
    assert advice.point.choice.level is None


def test_the_other_answers(home, open_index):
    LogBuilder(home, "fits", window=131072).tool("bash", "ok", command="a").reply("Done.").flush()
    LogBuilder(home, "hopeless", window=131072).system("word " * 9000).reply("Hello there, how can I help?").flush()
    LogBuilder(home, "silent").user("Hello").flush()
    index = open_index(home)
    fits = advice_for(index, "fits")
    assert (fits.verdict, fits.point.choice) == (Verdict.LEAVE_OFF, OFF)
    assert advice_for(index, "hopeless", "model.window=8k").verdict is Verdict.SEE_DIAGNOSIS
    assert advice_for(index, "silent").verdict is Verdict.NO_REQUESTS


def test_the_advice_on_real_recordings(open_index):
    folder = recorded_home("v4")
    ids = {(one["scenario"], one["label"]): one["session"] for one in read_jsonl(folder / "manifest.jsonl")}
    index = open_index(folder)
    small = advice_for(index, ids["small", "plain"])
    assert (small.verdict, small.point.failed) == (Verdict.SHORTEN, 0)
    assert small.point.choice.budget
    assert not small.obstacles
    assert "stopped early" in str(small.basis)
    assert advice_for(index, ids["build", "stock-8k"]).verdict is Verdict.SEE_DIAGNOSIS


def test_saving_a_few_tokens_does_not_make_a_request_fit_that_the_server_counted(open_index):
    advice = advice_for(open_index(DATA / "faults" / "llamacpp-own-count"))
    assert (advice.verdict, advice.offers) == (Verdict.SEE_DIAGNOSIS, [])


def test_a_window_that_dsh_has_wrong_is_named_beside_the_advice(open_index):
    advice = advice_for(open_index(DATA / "faults" / "llamacpp-smaller-window"))
    assert [obstacle.kind for obstacle in advice.obstacles] == ["wrong_window"]
    assert "So few replies" in str(advice.basis)


def test_a_budget_matters_on_a_window_of_a_million(home, open_index):
    noise = "\n".join(f"{random.Random(n).getrandbits(64):x}" for n in range(1200))
    BilledLog(home).tool("bash", noise, command="make").reply("Seen.").flush()
    sweep = swept(open_index(home), settings_of("squeeze.toolSkip=bash"))
    advice = recommend(sweep)
    assert advice.point.choice.budget.ratio < 0.02
    assert sweep.saving(advice.point) > 0.8
    assert str(advice.offers[0].needs) == "Needs the plugin dsh-result-budget, or live mode."
    assert not trade_offs(sweep, advice)


def test_a_file_that_was_read_for_the_answer_is_not_cut_just_to_save(home, open_index):
    BilledLog(home).tool("read", "\n".join(noise(1200)), file_path="a.py").reply("It looks right.").flush()
    advice = advice_for(open_index(home))
    assert (advice.point.starved, advice.point.missed) == (0, 0)
    assert "1 of 1 edits and answers would lack much" in str(advice.passed_over)


def test_with_a_price_it_is_money_that_counts(home, open_index):
    log = BilledLog(home).user("Go.").tool("bash", server_log(300), command="make").billed(100)
    log.reply("Seen.").billed(9_000, 0, 900_000).flush()
    assert advice_for(open_index(home)).verdict is Verdict.SHORTEN
    store_price()
    advice = advice_for(open_index(home))
    assert (advice.verdict, advice.offers) == (Verdict.LEAVE_OFF, [])


def test_bolder_choices_save_more_and_only_the_bold_one_may_lose_a_pin(home, open_index):
    store_price()
    reading(home, 60)
    index = open_index(home)
    sweep = swept(index)
    savings = [sweep.saving(offer.point) for offer in recommend(sweep).offers]
    assert len(savings) > 1
    assert 0 < savings[0] < savings[-1]
    assert savings == sorted(savings)
    offers = recommend(swept(index, pins=(Pin(prose(240, "part 3").splitlines()[40]),))).offers
    assert {offer.boldness for offer in offers if offer.point.pinned} == {Boldness.BOLD}


def test_a_reply_that_must_miss_one_thing_is_not_left_to_miss_more(home, open_index):
    lines = [f"{n}: {random.Random(n).getrandbits(64):x}" for n in range(1, 900)]
    lines[90], lines[800] = "91: id KX-4471", "801: id QZ-9913"
    log = LogBuilder(home, window=131072).tool("read", "\n".join(lines), file_path="a.py")
    log.reply("They are KX-4471 and QZ-9913.").flush()
    offers = advice_for(open_index(home), "", "model.window=8k").offers
    assert [(offer.point.missed, offer.point.losses) for offer in offers][-2:] == [(1, 1), (1, 2)]


def test_a_reply_that_met_its_own_cap_blocks_no_advice_and_has_a_finding(home, open_index):
    helper = BilledLog(home, "helper", origin="subagent").route(1_000_000, 2048).user("Write.").reply("Long " * 2000)
    helper.billed(500, 0, 2048).add("turn/end", {"turn": helper.turn, "reason": {"kind": "max-tokens"}}).flush()
    alone = command_json("tune", "--home", home)
    assert (alone["verdict"], [one["kind"] for one in alone["findings"]]) == ("leave-off", ["capped"])
    assert [one["cause"] for one in command_json("diagnose", "helper", "--home", home)] == ["reply-cap"]
    reading(home, 30)
    together = command_json("tune", "--home", home)
    assert (together["verdict"], together["findings"]) == ("shorten", alone["findings"])


def noise(lines, seed=0):
    return [f"{n}: {random.Random(seed + n).getrandbits(64):x}" for n in range(1, lines)]


def test_no_offer_cuts_a_tool_that_the_table_by_tool_would_leave_alone(home, open_index):
    found = noise(3000)
    found[2900] = "2901: id KX-4471"
    log = LogBuilder(home, window=262144).tool("bash", "\n".join(noise(3000, 5000)), command="make")
    log.tool("read", "\n".join(found), file_path="a.py").reply("It is KX-4471.").flush()
    sweep = swept(open_index(home), settings_of("squeeze.toolSkip=bash"))
    advice = recommend(sweep)
    assert not [row for offer in advice.offers for row in sweep.tools(offer.point.choice) if row.exemption]
    adopted = advice.point.choice.applied_to(sweep.settings)
    assert (adopted.budget.exclude, advice.point.losses) == (("read",), 0)
    assert sweep.saving(advice.point) > 0.5
    assert sweep.point_of(adopted) == advice.point
    assert command_json("tune", "--home", home, "--set", "squeeze.toolSkip=bash")["changes"]["budget.exclude"] == [
        "read"
    ]


def test_a_large_saving_that_is_too_risky_is_told(home, open_index):
    lines = noise(900)
    lines[600] = "601: id KX-4471"
    LogBuilder(home, window=131072).tool("bash", "\n".join(lines), command="make").reply("It is KX-4471.").flush()
    advice = advice_for(open_index(home), "", "squeeze.toolSkip=bash")
    assert not advice.point.missed
    assert "passed over as too risky: 1 of 2 replies (50.0%) would miss something." in str(advice.passed_over)
    assert command_json("tune", "--home", home, "--set", "squeeze.toolSkip=bash")["passed_over"] == str(
        advice.passed_over
    )


def test_on_a_self_hosted_model_it_is_waiting_that_counts(home, open_index):
    self_hosted(home)
    sweep = swept(open_index(home))
    advice = recommend(sweep)
    assert (sweep.measure, sweep.plain.wait_ms) == (Measure.WAITING, 62_000 + 29 * 4000)
    assert advice.point.wait_ms < sweep.plain.wait_ms
    assert advice.point.choice.folding is None
    assert "of the waiting" in str(advice.recommended.outcome)

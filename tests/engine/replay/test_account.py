import gc
import weakref

import numpy as np
import pytest

from dsh_engine.history.folds import Folds, SentRecord
from dsh_engine.prices.caches import ANTHROPIC, DEEPSEEK, OPENAI
from dsh_engine.prices.prices import Prices
from dsh_engine.replay.account import Account, Accountant, recorded_account
from dsh_engine.replay.replay import Replay
from dsh_engine.replay.replayer import Replayer
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.preview import Previewer
from tests.support.billing import PRICES, BilledLog, UnderRule, reading, self_hosted, shop_and_blog
from tests.support.indexing import command_json, load, run_command

STEPS = 30
FOLD_AT = 25


def with_record(session, prices, *, step, covers=True):
    """The account of `reading` with a record of 100 tokens from request FOLD_AT on, in the place of a step's result."""
    baseline = Replayer(Previewer()).baseline(session)
    history = baseline.history
    place = [place for place, one in enumerate(history.messages) if one.event.call][step]
    last, position = history.last.copy(), history.messages[place].position
    if covers:
        last[place] = FOLD_AT
    folds = Folds(history.ending_at(last), [SentRecord("record", position, position, FOLD_AT, STEPS, 100)])
    return Account(Replay(baseline, baseline.sizes, Settings(), folds=folds), Accountant(baseline, prices))


@pytest.mark.parametrize("covers", [True, False])
@pytest.mark.parametrize(
    ("rule", "step", "least", "most"),
    [
        (OPENAI, 5, 11_001, 11_100),
        (DEEPSEEK, 5, 11_000, 11_000),
        # Only the tools, which are what the text of the first request does not explain.
        (ANTHROPIC, 5, 300, 500),
        (ANTHROPIC, 20, 41_000, 41_000),
    ],
)
def test_a_change_costs_what_the_providers_rule_says(home, open_index, rule, step, least, most, covers):
    session = load(open_index(reading(home, STEPS).path))
    account = with_record(session, UnderRule(PRICES.own, rule), step=step, covers=covers)
    assert least <= account.cached[FOLD_AT] <= most
    assert np.delete(account.cached[1:] - account.prompt[:-1], FOLD_AT - 1).tolist() == [0] * (STEPS - 2)
    assert account.cached_by_rule.tolist() == account.cached.tolist()
    fresh = account.prompt - account.cached
    assert account.costs == pytest.approx((account.cached * 0.1 + fresh + 100 * 5) / 1000)


def test_the_log_knows_better_than_the_rule_whether_a_cache_outlasted_a_pause(home, open_index):
    log = BilledLog(home).request(5000).pause(10).request(6000, 5000).pause(10).request(7000).flush()
    recorded = recorded_account(load(open_index(log.path)), UnderRule(PRICES.own, ANTHROPIC))
    baseline = recorded.replay.baseline
    simulated = Account(Replay(baseline, baseline.sizes, Settings()), Accountant(baseline, UnderRule(rule=ANTHROPIC)))
    assert recorded.cached.tolist() == simulated.cached.tolist() == [0, 5000, 0]
    assert simulated.cached_by_rule.tolist() == [0, 0, 0]


def test_the_recorded_account_is_what_was_billed(home, open_index):
    account = recorded_account(load(open_index(shop_and_blog(home).path)), PRICES)
    assert (account.prompt.tolist(), account.cached.tolist()) == ([2000, 10_000, 10_000], [0, 2000, 0])
    assert account.costs == pytest.approx([2, 9.2, 10])
    assert (account.bill, account.waiting) == (pytest.approx(21.2), None)


@pytest.mark.parametrize("reports_cache", [True, False])
def test_a_self_hosted_model_costs_the_time_to_read_again(home, open_index, reports_cache):
    session = load(open_index(self_hosted(home, reports_cache=reports_cache).path))
    recorded, folded = recorded_account(session, Prices()), with_record(session, Prices(), step=5)
    assert recorded.waits == pytest.approx([62] + [4] * (STEPS - 1))
    assert recorded.bill is None
    read_again = folded.prompt[FOLD_AT] - 11_000 - 2000
    assert folded.waiting - recorded.waiting == pytest.approx(read_again / 500, rel=0.01)


def test_a_server_that_reads_everything_again_waits_less_for_a_shorter_prompt(home, open_index):
    session = load(open_index(self_hosted(home, reports_cache=False, reads_again=True).path))
    recorded, folded = recorded_account(session, Prices()), with_record(session, Prices(), step=5)
    assert recorded.waiting - folded.waiting == pytest.approx((recorded.prompt - folded.prompt).sum() / 500)
    assert folded.waiting < recorded.waiting


def test_replay_gives_each_request_its_cost_or_its_wait(home):
    log = self_hosted(home)
    replay = command_json("replay", log.id, "--home", home)
    assert replay["waiting_seconds"]["recorded"] == pytest.approx(62 + 4 * (STEPS - 1))
    assert replay["requests"][1]["recorded"]["wait_seconds"] == 4
    text = run_command("replay", log.id, "--home", home).output
    assert "4.0 s wait" in text
    assert "3.0 min" in text


def test_an_account_is_freed_without_the_garbage_collector(home, open_index):
    """The window seldom collects, and each snapshot of a growing log has an account with its whole history."""
    session = load(open_index(self_hosted(home).path))
    gc.disable()
    try:
        account = recorded_account(session, Prices())
        assert account.waiting
        replay = weakref.ref(account.replay)
        del account
        assert replay() is None
    finally:
        gc.enable()

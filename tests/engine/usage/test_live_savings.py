import pytest

from dsh_engine.replay.replayer import Replayer
from dsh_engine.shorten.live_prompt import TOOL_SCHEMA, prompt_sections
from dsh_engine.shorten.preview import Previewer
from dsh_engine.text.tokens import estimate_tokens
from dsh_engine.usage.live_savings import live_savings
from tests.support.billing import PRICES, BilledLog, store_price
from tests.support.indexing import command_json, load
from tests.support.logs import server_log
from tests.support.replaying import settings_of

RULES = "Be helpful. " * 100
SECTIONS = "".join(f"\n\n{text}" for text in prompt_sections(settings_of("fold.enabled=true")).values())
TAG = {"author": "dsh-inspector", "format": 1}
RESULT = server_log(700)


@pytest.fixture
def saved(open_index):
    return lambda log: live_savings(Replayer(Previewer()), load(open_index(log.flush().path)), prices=PRICES)


def live_session(home):
    """One long result is cut to nothing before it is first sent. Each of three requests is then the shorter for it."""
    log = BilledLog(home, tools=[TOOL_SCHEMA]).system(RULES + SECTIONS).user("Look.")
    log.tool("bash", RESULT, command="cat log").billed(500).replace("cut", inspector=TAG)
    return log.reply("Seen.").billed(510, 500).request(516, 510).request(522, 516)


def revert(log):
    seq = next(row["seq"] for row in log.rows if row["type"] == "system/message")
    log.restart().route(1_000_000, 2048)
    log.system(RULES).rows[-1]["surfaceOp"] = {"op": "replace", "startSeq": seq, "endSeq": seq}
    return log


def test_a_revert_and_one_more_message_add_only_what_that_request_saved(home, saved):
    log = live_session(home)
    before = saved(log)
    after = saved(revert(log).request(350))
    once = before.removed / 3
    assert once == pytest.approx(estimate_tokens(RESULT), rel=0.2)
    assert after.added == pytest.approx(before.added, abs=2)
    # Without live mode there would have been no revert, and the long result would have been a hit.
    assert 0 < after.money.saved - before.money.saved < once * 0.11 / 1000


def test_a_cache_that_a_pause_had_lost_is_lost_without_live_mode_too(home, saved):
    log = live_session(home)
    before = saved(log)
    after = saved(revert(log.pause(600)).request(350))
    assert after.money.saved - before.money.saved == pytest.approx(before.removed / 3 / 1000, rel=0.1)


def test_replay_gives_the_same_saving(home, saved):
    store_price()
    log = live_session(home)
    savings = saved(log)
    replay = command_json("replay", log.id, "--home", home)
    assert replay["resending"]["recorded"]["saved"] == savings.saved
    assert replay["cost"]["recorded"]["saved_usd"] == pytest.approx(savings.money.saved)

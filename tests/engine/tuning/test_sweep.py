import random
from collections import Counter
from operator import attrgetter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dsh_engine.losses.audit import Auditor
from dsh_engine.losses.pins import Pin
from dsh_engine.prices.prices import Prices
from dsh_engine.replay.replayer import Replayer
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.budget.fit import find_cuts
from dsh_engine.shorten.plan import Version
from dsh_engine.shorten.preview import Previewer
from dsh_engine.shorten.squeeze import pipeline
from dsh_engine.text.tokens import PricedText, estimate_tokens
from dsh_engine.tuning.grid import OFF, Budget, Candidate
from dsh_engine.tuning.scope import Scope, sessions_like
from dsh_resources import DEMO_HOME
from tests.support.billing import reading, store_price
from tests.support.folding import source
from tests.support.generated import generated_session
from tests.support.logs import LogBuilder, server_log, text_blocks
from tests.support.planted import plant
from tests.support.replaying import settings_of
from tests.support.tuning import swept


def previewed(index, settings, pins, previewer):
    resent = failed = losses = missed = cost = 0
    replayer = Replayer(previewer)
    for session in map(index.load, index.sessions()):
        replay = replayer.replay(session, Version.BOTH, settings)
        resent, failed = resent + replay.resent, failed + int((replay.failure > 0).sum())
        found = Auditor(previewer).losses(session, settings, pins, [Version.BOTH])
        found = [loss for loss in found if loss.reason != "starved"]
        losses, missed = losses + len(found), missed + len({reply_missing(session, loss) for loss in found})
        cost += replayer.account(replay, Prices.of_user()).bill or 0
    return resent, failed, losses, missed, pytest.approx(cost, abs=1e-6)


def reply_missing(session, loss):
    later = (item.number for item in session.items[loss.number :] if not item.is_result)
    return loss.use.number if loss.use else next(later, None)


def assert_as_previewed(index, settings, sample, pins=()):
    sweep, previewer = swept(index, settings, pins), Previewer()
    for point in (sweep.off, sweep.previewed, *sweep.points[-4:-1], *random.Random(1).sample(sweep.points, sample)):
        expected = previewed(index, point.choice.applied_to(settings), pins, previewer)
        assert (point.resent, point.failed, point.losses, point.missed, point.dollars) == expected, point.choice
    return sweep


@given(
    st.text("ab 9.\n\r\t汉é🙂", max_size=600), st.integers(1, 200), st.sampled_from(["read", "bash"]), st.floats(0, 1)
)
def test_a_cut_text_is_priced_as_the_plugin_would(text, budget, tool, share):
    priced = PricedText(text * 3)
    [cut] = find_cuts([priced], budget, tool, share)
    if cut:
        start, end, notice = cut
        assert priced.tokens_after_cut(*cut) == estimate_tokens(priced.text[:start] + notice + priced.text[end:])


def test_rounding_decides_where_the_price_is_whole():
    priced = PricedText("abcdefghi 汉字。\n" * 400)
    for budget in range(70, 1500):
        [(start, end, notice)] = find_cuts([priced], budget, "bash", 0.5)
        expected = estimate_tokens(priced.text[:start] + notice + priced.text[end:])
        assert priced.tokens_after_cut(start, end, notice) == expected


def test_the_sweep_agrees_with_single_previews_on_the_demo(open_index):
    settings = settings_of("budget.ratio=0.123", "model.window=12k", "budget.exclude=gr*")
    sweep = assert_as_previewed(open_index(DEMO_HOME), settings, 8, (Pin(r"GET /api/\w+", True),))
    assert sweep.previewed.choice == Candidate(Budget(0.123, 0.75), 1)


@pytest.mark.parametrize("counter", ["estimator", "four-characters"])
def test_the_sweep_agrees_on_blocks_emoji_and_another_counter(home, open_index, counter):
    plant(home, [3])
    blocks = text_blocks("🙂 " * 90, server_log(90) + "id KX-4471 🙂\nERROR no disk\n" + server_log(90), "", "tail 9")
    LogBuilder(home).tool("bash", blocks, command="a").reply("It is KX-4471.").flush()
    Previewer().counters.choose("small", counter)
    assert_as_previewed(open_index(home), Settings(), 8, (Pin("🙂 \n\n2026"),))


def test_the_sweep_agrees_on_folds_and_costs(home, open_index):
    store_price()
    reading(home, 40)
    generated_session(home, 5, steps=50)
    sweep = assert_as_previewed(open_index(home), settings_of("fold.enabled=true", "fold.keepSteps=1"), 5)
    assert sweep.previewed.dollars < sweep.off.dollars
    assert sweep.previewed.resent < sweep.point(sweep.previewed.choice._replace(folding=None)).resent


def test_an_edit_can_be_starved_by_a_cut_alone(home, open_index):
    log = LogBuilder(home, window=32_768).user("Fix it.").tool("read", source("cart", last=600), file_path="cart.py")
    log.tool("edit", "Updated.", file_path="cart.py", old_string="a", new_string="b").reply("Done.").flush()
    sweep = swept(open_index(home), settings_of("budget.ratio=0.05"))
    assert not sweep.previewed.choice.folding
    assert (sweep.off.starved, sweep.previewed.starved, sweep.previewed.deliveries) == (0, 1, 1)


def test_each_text_is_compressed_once_a_level_and_a_stopped_sweep_goes_on(home, open_index, monkeypatch):
    for name in ("one", "two"):
        LogBuilder(home, name).reply(name).tool("bash", server_log(300, name), command="a").reply().flush()
    calls, squeeze = Counter(), pipeline.squeeze

    def counting(text, origin, settings, avoid):
        calls[text, settings.level] += 1
        return squeeze(text, origin, settings, avoid)

    def stop_after_one(done, _):
        if done:
            raise KeyboardInterrupt

    monkeypatch.setattr(pipeline, "squeeze", counting)
    index = open_index(home)
    with pytest.raises(KeyboardInterrupt):
        swept(index, on_progress=stop_after_one)
    assert len(calls) == 2
    calls.clear()
    first = swept(index)
    assert list(calls.values()) == [1] * 12
    monkeypatch.setattr(index, "load", None)
    assert swept(index, OFF.applied_to(Settings())).points == first.points


def test_settings_that_send_the_same_are_audited_once(home, open_index, monkeypatch):
    LogBuilder(home, window=131072).tool("bash", "ok", command="a").reply("Done.").flush()
    audited, audit = [], Auditor.item_by_item
    monkeypatch.setattr(Auditor, "item_by_item", lambda *arguments: audited.append(1) or audit(*arguments))
    assert len(swept(open_index(home)).points) > 40
    # As it is, and with what live mode adds for folding.
    assert len(audited) <= 3


def test_no_point_beats_the_frontier(open_index):
    index = open_index(DEMO_HOME)
    sweep = swept(index, entries=index.sessions()[:3])
    frontier = sweep.frontier(attrgetter("losses"))
    assert len(frontier) > 1
    for point in sweep.points:
        assert any(one.resent <= point.resent and one.losses <= point.losses for one in frontier)
        assert not any(point.resent < one.resent and point.losses <= one.losses for one in frontier)


def test_an_exemption_is_suggested_only_if_the_requests_still_fit(home, open_index):
    log = LogBuilder(home, window=131072).tool("grep", server_log(40) + "id KX-4471\n" + server_log(20), pattern="id")
    log.tool("bash", server_log(900) + "id QZ-9913\n" + server_log(900), command="a").reply("KX-4471, QZ-9913").flush()
    index, settings = open_index(home), Candidate(Budget(0.05, 0.75), None).applied_to(settings_of("model.window=16k"))
    sweep = swept(index, settings)
    rows = {row.tool: row for row in sweep.tools(sweep.previewed.choice)}
    assert (rows["grep"].losses, rows["bash"].losses) == (1, 1)
    assert rows["bash"].uncut - rows["bash"].resent + rows["grep"].uncut - rows["grep"].resent == pytest.approx(
        sweep.off.resent - sweep.previewed.resent, abs=4
    )
    assert rows["bash"].exemption is None
    assert previewed(index, rows["grep"].exemption.applied_to(settings), (), Previewer())[1:3] == (0, 1)


def test_scopes(home, open_index):
    LogBuilder(home, "a").reply("x").flush()
    LogBuilder(home, "b").route(8192, 2048, model="large").reply("x").flush()
    LogBuilder(home, "c", cwd="/other/shop").reply("x").flush()
    index = open_index(home)
    found = [
        sorted(one.summary.id for one in sessions_like(index.find("a"), scope, index.sessions())) for scope in Scope
    ]
    assert found == [["a"], ["a", "b"], ["a", "c"], ["a", "b", "c"]]

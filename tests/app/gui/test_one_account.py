"""Every view, command and report gives the same tokens and the same bill."""

import re
import shutil

import pytest

from dsh_engine.conversation.passages import PassageKind
from dsh_engine.history.requests import Source
from dsh_engine.prices.prices import Prices
from dsh_engine.shorten.live_prompt import TOOL_SCHEMA
from dsh_engine.shorten.plan import Version
from dsh_inspector.gui.views.inspect.figures import SENT
from tests.support.billing import BilledLog, store_price
from tests.support.indexing import command_json, run_command
from tests.support.logs import server_log
from tests.support.shared import recorded_home


def made_up(home):
    """It ran in live mode, on a provider that counts far fewer tokens than the estimator. Once, its cache is lost."""
    store_price()
    log, prompt = BilledLog(home, tools=[TOOL_SCHEMA]).system("Be helpful. " * 50).user("Read. " * 100), 0
    for step in range(12):
        cached, prompt = 0 if step == 8 else prompt, prompt + (500 if step in (0, 4) else 1500)
        log.tool("read", server_log(90, f"part{step}"), file_path=f"{step}.log").billed(prompt, cached, 50)
        if step == 3:
            log.replace(server_log(25, "part3"), inspector={"author": "dsh-inspector", "format": 1})
    log.reply("Done.").billed(prompt + 1500, prompt, 20).flush()


def real(home):
    logs = sorted(recorded_home("long").glob("sessions/*/*/*.zstd"), key=lambda log: log.stat().st_size)
    folder = home / "sessions" / "project" / logs[-4].parent.name
    folder.mkdir(parents=True)
    shutil.copyfile(logs[-4], folder / logs[-4].name)


def assert_alike(**figures):
    first = next(iter(figures.values()))
    assert first > 0
    assert figures == dict.fromkeys(figures, pytest.approx(first, rel=0.01))


@pytest.mark.parametrize("fill", [made_up, real])
def test_all_views_and_commands_agree_within_one_per_cent(home, visit, fill):
    fill(home)
    app = visit(home)
    app.pick("")
    views = {}
    for name in ("Inspect", "Context", "Overview", "Tune"):
        app.trigger(name)
        views[name] = app.window.view(name.lower())
    passages, sent = views["Inspect"].state.passages, views["Inspect"].figures.counts[:, SENT]
    context, overview, sweep = views["Context"].state.curves, views["Overview"].state, views["Tune"].sweeper.sweep
    replay = command_json("replay", app.workspace.session.summary.id, "--home", home)
    page = run_command("report", "--home", home).output
    live = command_json("live", "status", "--home", home)["savings"]
    sources, by_source = overview.review.details.sources, context.replays[Version.RECORDED].by_source.sum(axis=1)

    assert_alike(
        inspect=sent.sum() + by_source[Source.SCHEMAS],
        context=context.totals[Version.RECORDED].tokens,
        overview=overview.sums.ledger.total.prompt,
        overview_by_source=sum(amount.tokens for amount in sources.values()),
        replay=replay["resending"]["recorded"]["resent"],
        **({"live": live["sent"]} if fill is made_up else {}),
    )
    assert_alike(
        inspect=sum(tokens for tokens, one in zip(sent, passages, strict=True) if one.kind is PassageKind.CALL),
        context=by_source[Source.RESULTS] + by_source[Source.CALLS],
        overview=sources[Source.RESULTS].tokens + sources[Source.CALLS].tokens,
        replay=sum(one["by_source"]["results"] + one["by_source"]["calls"] for one in replay["requests"]),
    )
    assert_alike(
        context=context.replays[Version.ORIGINAL].by_source[Source.RESULTS].sum(),
        tune=sum(row.uncut for row in sweep.tools(sweep.off.choice) if row.tool),
    )
    bill = overview.sums.ledger.total.cost
    assert_alike(
        overview=bill,
        context=context.totals[Version.RECORDED].bill,
        replay=replay["cost"]["recorded"]["cost_usd"],
        replay_by_request=sum(one["recorded"]["cost_usd"] for one in replay["requests"]),
        report=float(re.search(r'class="verdict">[^<$]*\$([\d.]+)', page)[1]),
    )
    for version, point in (("original", sweep.plain), ("both", sweep.previewed)):
        assert_alike(
            tune=point.resent, context=context.replays[version].resent, replay=replay["resending"][version]["resent"]
        )
        assert_alike(
            tune=point.dollars, context=context.accounts[version].bill, replay=replay["cost"][version]["cost_usd"]
        )
        assert f'{point.resent:,}</td> <td class="n">{Prices().money(point.dollars)}' in " ".join(page.split())
    if fill is made_up:
        assert_alike(live=live["saved"], replay=replay["resending"]["recorded"]["saved"])
        without_live = context.totals[Version.ORIGINAL]
        assert_alike(
            live=live["saved"], overview=overview.review.live.savings.saved, context=without_live.tokens - live["sent"]
        )
        assert_alike(overview=overview.review.live.savings.money.saved, context=without_live.bill - bill)

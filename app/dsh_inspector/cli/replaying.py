"""`replay`."""

from collections.abc import Sequence
from typing import Any

import click

from dsh_engine.history.folds import why_no_folding
from dsh_engine.history.requests import Source
from dsh_engine.messages import in_a_row
from dsh_engine.prices.prices import Prices
from dsh_engine.replay import savings, sentences
from dsh_engine.replay.account import Account
from dsh_engine.replay.cost import MoneySaved
from dsh_engine.replay.limits import Failure
from dsh_engine.replay.replay import Replay
from dsh_engine.replay.replayer import SIMULATED, Replayer
from dsh_engine.shorten.plan import Version
from dsh_engine.shorten.preview import Previewer
from dsh_engine.usage.live_savings import replays_without_live
from dsh_inspector.cli.context import CommandContext
from dsh_inspector.cli.options import SESSION_OPTIONS, command
from dsh_inspector.cli.output import Figure, print_json, print_table, print_text

_VERSIONS = (Version.RECORDED, *SIMULATED)
_RAN_LIVE = (
    "This session ran in live mode, and Original still holds its tool and instructions. Recorded is compared with the"
    " {count:,} tokens that the session would have sent without them."
)
_FAILURES = {failure.value: failure.name.lower() if failure else None for failure in Failure}


@command("replay", *SESSION_OPTIONS)
@click.option("--counter", metavar="COUNTER", help="Count with this for once; see the counter command.")
def replay_command(context: CommandContext, counter: str | None) -> None:
    """Show each request's prompt size and output limit, and the bill, as recorded and under the settings.

    \b
    Example:
      dsh-inspector replay 3fa9 --set model.window=8k --set budget.ratio=0.1
    """
    settings, prices = context.settings(), Prices.of_user()
    previewer = Previewer(prices=prices)
    with context.opened_session() as (_, session):
        if counter:
            previewer.counters.choose({event.route.model for event in session.events}, counter, store=False)
        replayer = Replayer(previewer)
        replays = {version: replayer.replay(session, version, settings) for version in _VERSIONS}
        without_live = replays_without_live(replayer, session)
        generation = savings.generation_saved(list(savings.output_split(previewer, session)), settings)
    unfoldable = why_no_folding(session.events) if settings.fold.enabled else None
    accounts = {version: replayer.account(replay, prices) for version, replay in replays.items()}
    original = accounts[Version.ORIGINAL]
    compared_with = dict.fromkeys(accounts, original)
    if without_live:
        compared_with[Version.RECORDED] = replayer.account(without_live.plain, prices)
    resending = {version: savings.resending_saved(compared_with[version], accounts[version]) for version in accounts}
    money = {
        version: saved for version in accounts if (saved := accounts[version].saved_against(compared_with[version]))
    }
    audit, gaps = savings.audit(session), savings.counter_gaps(replays[Version.RECORDED].baseline)
    if context.as_json:
        totals = {}
        for version, replay in replays.items():
            first_failure = None if replay.first_failure is None else replay.first_failure + 1
            totals[version] = {"resent": replay.resent, **resending[version]._asdict(), "first_failure": first_failure}
        print_json(
            {
                "requests": _requests(accounts),
                "resending": totals,
                "cost": {version: _cost_json(money.get(version)) for version in replays},
                "waiting_seconds": {version: account.waiting for version, account in accounts.items()},
                "generation": generation._asdict() | {"reasoning_share": generation.reasoning_share},
                "audit": audit._asdict(),
                "counters": [
                    gap._asdict() | {"counter": previewer.counters.source_of(gap.model), "error": gap.error}
                    for gap in gaps
                ],
            }
        )
        return
    if not len(replays[Version.RECORDED].prompt):
        print_text("The session has made no request.")
        return
    _print_requests(accounts, prices)
    print_text("")
    costs = {
        version: (prices.money(one.after), f"{prices.money(one.saved)} ({one.share:z.1%})".replace("-", "−"))
        for version, one in money.items()
    }
    rows = [
        (
            version.title(),
            account.replay.resent,
            *resending[version],
            *costs.get(version, ()),
            *([] if account.waiting is None else [Figure(str(sentences.duration(account.waiting)))]),
            str(sentences.verdict(account.replay)),
        )
        for version, account in accounts.items()
    ]
    cost_titles = ("Cost", "Money saved") if money else ()
    time_titles = () if original.waiting is None else ("Waiting",)
    print_table(("Version", "Tokens sent", "Saved", "Of that cached", *cost_titles, *time_titles, "Outcome"), rows)
    written = in_a_row(*sentences.describe_generation(generation, settings.squeeze.output_token_cap))
    notes = (
        *filter(None, [unfoldable]),
        *([_RAN_LIVE.format(count=without_live.plain.resent)] if without_live else []),
        *sentences.describe_basis(original),
        f"Fewer tokens written: {written}",
        *sentences.describe_audit(audit),
        *(sentences.describe_gap(gap, previewer.counters.for_model(gap.model)) for gap in gaps),
        sentences.HELD_FIXED,
    )
    print_text("\n" + "\n".join(map(str, notes)))


def _cost_json(money: MoneySaved | None) -> dict[str, float | None]:
    figures = (money.after, money.saved, money.share) if money else (None, None, None)
    return dict(zip(("cost_usd", "saved_usd", "saved_share"), figures, strict=True))


def _requests(accounts: dict[Version, Account]) -> list[dict[str, Any]]:
    recorded = accounts[Version.RECORDED].replay
    names = [source.name.lower() for source in Source]
    by_source = recorded.by_source.round().astype(int).T.tolist()
    requests: list[dict[str, Any]] = [
        {
            "turn": event.turn,
            "step": event.step,
            "model": event.route.model,
            "reported_tokens": (event.usage and event.usage.prompt) or None,
            "by_source": dict(zip(names, sizes, strict=True)),
        }
        for event, sizes in zip(recorded.history.requests, by_source, strict=True)
    ]
    for version, account in accounts.items():
        replay = account.replay
        columns = (replay.prompt, replay.output_limit, replay.limits.window, replay.failure, replay.compacts)
        billing = (account.cached, account.costs, account.priced, account.waits, account.timed)
        rows = zip(*(column.tolist() for column in (*columns, *billing)), strict=True)
        for request, row in zip(requests, rows, strict=True):
            prompt, limit, window, failure, compacts, cached, cost, is_priced, wait, is_timed = row
            request[version] = {
                "prompt_tokens": prompt,
                "output_limit": limit or None,
                "window": window or None,
                "failure": _FAILURES[failure],
                "compacts": compacts,
                "cached_tokens": cached,
                "cost_usd": cost if is_priced else None,
                "wait_seconds": wait if is_timed else None,
            }
    return requests


def _print_requests(accounts: dict[Version, Account], prices: Prices) -> None:
    requests = accounts[Version.RECORDED].replay.history.requests
    columns: dict[str, Sequence[str]] = {version.title(): _cells(one.replay) for version, one in accounts.items()}
    for version in (Version.RECORDED, Version.BOTH):
        costs = [sentences.request_cost(accounts[version], place, prices) for place in range(len(requests))]
        if any(costs):
            title = "Wait" if accounts[version].bill is None else "Cost"
            columns[f"{title}, {version}"] = [Figure(str(cost or "")) for cost in costs]
    windows = accounts[Version.ORIGINAL].replay.limits.window.tolist()
    rows = [
        (number, f"{event.turn}.{event.step}", window or None, *cells)
        for number, (event, window, *cells) in enumerate(zip(requests, windows, *columns.values(), strict=True), 1)
    ]
    print_table(("#", "Step", "Window", *columns), rows)
    print_text("Each version's cell is prompt tokens / output limit; ! marks a request that fails.")


def _cells(replay: Replay) -> list[str]:
    figures = zip(replay.prompt.tolist(), replay.output_limit.tolist(), replay.failure.tolist(), strict=True)
    return [f"{prompt:,} / {f'{limit:,}' if limit else '?'}{' !' if fails else ''}" for prompt, limit, fails in figures]

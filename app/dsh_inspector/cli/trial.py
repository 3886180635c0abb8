"""`trial`."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click
import msgspec

from dsh_engine.messages import InspectorError, UsageError, in_a_row, say
from dsh_engine.prices.prices import Prices
from dsh_engine.trial.memory import logs_folder
from dsh_engine.trial.planning import DEFAULT_QUESTIONS, DEFAULT_TASKS, TASKS_WITHOUT_QUESTIONS, Options
from dsh_engine.trial.questions import MOST_QUESTIONS
from dsh_engine.trial.result import Result
from dsh_engine.trial.trial import CANCELLED, Report, Trial
from dsh_inspector.cli.context import CommandContext
from dsh_inspector.cli.options import HOME_OPTIONS, SET, command, profile_option, shared_option
from dsh_inspector.cli.output import print_json, print_table, print_text, progress_bar, warn
from dsh_inspector.launcher import engine_command

_MODEL = shared_option("--model", "target_model", metavar="PROVIDER/MODEL", help="Another of the profile's models.")


@command("trial", profile_option("The profile whose model and settings to try."), SET, _MODEL, *HOME_OPTIONS)
@click.option("--yes", is_flag=True, help="Send the requests without asking.")
@click.option(
    "--questions",
    type=click.IntRange(0, MOST_QUESTIONS),
    default=DEFAULT_QUESTIONS,
    show_default=True,
    help="How many questions to ask about a scripted history.",
)
@click.option(
    "--tasks",
    type=click.IntRange(0, 100),
    help=f"How many tasks to run.  [default: {DEFAULT_TASKS}; {TASKS_WITHOUT_QUESTIONS} without questions]",
)
@click.option("--seed", type=click.IntRange(0), help="Generate the same material as in an earlier trial.")
@click.option("--max-cost", type=click.FloatRange(0), metavar="USD", help="Stop before the cost passes this.")
@click.option("--max-tokens", type=click.IntRange(1), help="Stop before the prompt tokens pass this.")
def trial_command(
    context: CommandContext,
    yes: bool,
    questions: int,
    tasks: int | None,
    seed: int | None,
    max_cost: float | None,
    max_tokens: int | None,
) -> None:
    """Try settings on your own model, through the real dsh.

    Generated questions and tasks run once with nothing shortened, and once with the settings. This calls the
    profile's model, so it says what that will take and asks first. Ctrl-C keeps the finished pairs.

    \b
    Example:
      dsh-inspector trial --profile web --set fold.enabled=true
    """
    if context.profile is None:
        raise UsageError(say("Name the profile with --profile."))
    prices, options = Prices.of_user(), Options(seed, questions, tasks, max_cost, max_tokens)
    trial = Trial(context.profile, context.settings(), prices, engine_command(), options)
    with _ending_like_ctrl_c(), trial:
        trial.prepare()
        warn(*trial.describe())
        if trial.pair_count and not yes:
            _ask_for_consent()
        with progress_bar("Trying") as advance:
            report = trial.run(lambda progress: advance(progress.done, progress.total))
    if report.stopped and not report.result.pairs:
        raise InspectorError(report.stopped)
    if context.as_json:
        print_json(_as_json(report))
    else:
        _print_result(report.result, prices)
    if report.stopped:
        warn(report.stopped)
        raise click.exceptions.Exit(1)


@contextmanager
def _ending_like_ctrl_c() -> Iterator[None]:
    """Treat SIGTERM as Ctrl-C, so that the trial still keeps its pairs and removes its scratch folder."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _ask_for_consent() -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        raise UsageError(say("Nothing was sent: there is no terminal to ask on. Add --yes to run the trial."))
    if not click.confirm("Send these requests?", err=True):
        raise InspectorError(in_a_row(CANCELLED, say("Nothing was sent.")))


def _as_json(report: Report) -> dict[str, object]:
    result = report.result
    return {
        "verdict": result.verdict,
        **msgspec.to_builtins(result),
        "p_value": result.p_value,
        "stopped": report.stopped and str(report.stopped),
        "logs": str(logs_folder(result)) if result.pairs else None,
    }


def _print_result(result: Result, prices: Prices) -> None:
    print_text(str(in_a_row(result.headline(), result.details(prices))))
    rows = [
        (pair.task, _word(pair.off.passed), _word(pair.on.passed), pair.answer, pair.describe())
        for pair in result.pairs
        if pair.has_failure or not pair.counts
    ]
    if rows:
        print_text("")
        print_table(("Task", "Without", "With", "Needed", "What happened"), rows)
    if result.pairs:
        print_text(
            f"\nSeed {result.seed}. In the window, Tune's Last trial opens each pair at the text that it needed."
        )


def _word(passed: bool) -> str:
    return "passed" if passed else "failed"

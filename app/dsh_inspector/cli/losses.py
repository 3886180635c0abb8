"""`losses`."""

import click

from dsh_engine.losses.audit import AUDITED, Auditor
from dsh_engine.losses.model import merged
from dsh_engine.losses.pins import load_pins
from dsh_engine.shorten.plan import Version
from dsh_engine.shorten.preview import Previewer
from dsh_inspector.cli.context import CommandContext
from dsh_inspector.cli.options import SESSION_OPTIONS, choice_of, command
from dsh_inspector.cli.output import print_json, print_table

_SHOWN_CHARACTERS = 90


@command("losses", *SESSION_OPTIONS)
@click.option("--only", type=choice_of(AUDITED), help="Audit this version alone.")
def losses_command(context: CommandContext, only: str | None) -> None:
    """List removed text that the model used later, that is a failure or an unusual value, or that you pinned.

    \b
    Example:
      dsh-inspector losses 3fa9 --set model.window=8k
    """
    settings, pins = context.settings(), load_pins()
    with context.opened_session() as (_, session):
        losses = Auditor(Previewer()).losses(session, settings, pins, [Version(only)] if only else AUDITED)
    if context.as_json:
        print_json([loss._asdict() | {"use": loss.use and loss.use._asdict()} for loss in losses])
    else:
        rows = []
        for loss, versions in merged(losses):
            text = loss.text if len(loss.text) <= _SHOWN_CHARACTERS else loss.text[: _SHOWN_CHARACTERS - 1] + "…"
            rows.append((loss.number, loss.reason, ", ".join(versions), loss.use and loss.use.number, text))
        print_table(
            ("#", "Reason", "Lost in", "Used in", "Text"),
            rows,
            if_empty="The audit finds no loss under these settings.",
        )

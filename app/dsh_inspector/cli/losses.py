"""`losses`."""

import click

from dsh_engine.losses.audit import AUDITED, Auditor
from dsh_engine.losses.model import Loss, merged
from dsh_engine.losses.pins import load_pins
from dsh_engine.shorten.plan import Version
from dsh_engine.shorten.preview import Previewer
from dsh_inspector.cli.context import CommandContext, pass_context
from dsh_inspector.cli.options import index_options, session_argument, settings_options
from dsh_inspector.cli.output import print_json, print_table, print_text

_SHOWN_CHARACTERS = 90


@click.command("losses")
@session_argument
@click.option("--only", type=click.Choice([version.value for version in AUDITED]), help="Audit this version alone.")
@index_options
@settings_options
@pass_context
def losses_command(context: CommandContext, session_id: str, only: str | None) -> None:
    """List removed text that the model used later, that is a failure or an unusual value, or that you pinned.

    \b
    Example:
      dsh-inspector losses 3fa9 --set model.window=8k
    """
    settings, pins = context.settings(), load_pins()
    with context.opened_session(session_id) as (_, session):
        losses = Auditor(Previewer()).losses(session, settings, pins, [Version(only)] if only else AUDITED)
    if context.as_json:
        print_json([_as_json(loss) for loss in losses])
    elif losses:
        rows = [
            (loss.number, loss.reason, ", ".join(versions), loss.use and loss.use.number, _shortened(loss.text))
            for loss, versions in merged(losses)
        ]
        print_table(("#", "Reason", "Lost in", "Used in", "Text"), rows)
    else:
        print_text("The audit finds no loss under these settings.")


def _as_json(loss: Loss) -> dict[str, object]:
    return {**loss._asdict(), "use": loss.use and loss.use._asdict()}


def _shortened(text: str) -> str:
    return text if len(text) <= _SHOWN_CHARACTERS else text[: _SHOWN_CHARACTERS - 1] + "…"

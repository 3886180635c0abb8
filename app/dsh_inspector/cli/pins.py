"""`pins`."""

import click

from dsh_engine.losses.pins import Pin, add_pin, load_pins, remove_pin
from dsh_engine.messages import InspectorError, UsageError, say
from dsh_inspector.cli.context import CommandContext
from dsh_inspector.cli.options import JSON_OPTIONS, command
from dsh_inspector.cli.output import print_json, print_table


@command("pins", *JSON_OPTIONS)
@click.option("--add", metavar="TEXT", help="Pin this text.")
@click.option("--remove", metavar="TEXT", help="Remove this pin.")
@click.option("--pattern", is_flag=True, help="The text to add is a regular expression.")
def pins_command(context: CommandContext, add: str | None, remove: str | None, pattern: bool) -> None:
    """List, add or remove pins: text whose removal counts as a loss, in every session.

    \b
    Examples:
      dsh-inspector pins --add "Do not edit"
      dsh-inspector pins --add "CVE-\\d+-\\d+" --pattern
    """
    if pattern and add is None:
        raise UsageError(say("--pattern goes with --add."))
    pins = load_pins()
    if remove is not None and all(pin.text != remove for pin in pins):
        raise InspectorError(say("{text} is not pinned.", text=remove))
    if add is not None:
        Pin(add, pattern).check()
    for pin in pins:
        if pin.text == remove:
            pins = remove_pin(pin)
    if add is not None:
        pins = add_pin(Pin(add, pattern))
    if context.as_json:
        print_json([{"text": pin.text, "pattern": pin.is_pattern} for pin in pins])
    else:
        rows = [("pattern" if pin.is_pattern else "text", pin.text) for pin in pins]
        print_table(("Kind", "Pin"), rows, if_empty="Nothing is pinned.")

"""`counter`."""

import click

from dsh_engine.messages import UsageError, say
from dsh_engine.text.counter_choices import CounterChoices
from dsh_inspector.cli.context import CommandContext
from dsh_inspector.cli.options import JSON_OPTIONS, command
from dsh_inspector.cli.output import print_json, print_table


@command("counter", *JSON_OPTIONS)
@click.argument("model", required=False)
@click.argument("counter", required=False)
def counter_command(context: CommandContext, model: str | None, counter: str | None) -> None:
    """Choose how a model's tokens are counted for display, or list the choices.

    MODEL is the model's id in the logs. COUNTER is estimator, four-characters, a tokenizer.json, or a name on the
    Hugging Face hub, which is then fetched. The budget always cuts by its own estimator.

    \b
    Examples:
      dsh-inspector counter qwen3-8b Qwen/Qwen3-8B
      dsh-inspector counter qwen3-8b ~/models/qwen3/tokenizer.json
    """
    choices = CounterChoices.of_user()
    if model is not None and not (model and model.isprintable()):
        raise UsageError(say("Name a model."))
    if model and counter is not None:
        choices.choose([model], counter)
    chosen = {name: choices.source_of(name) for name in ([model] if model else choices.choices)}
    if context.as_json:
        print_json([{"model": name, "counter": source} for name, source in chosen.items()])
    else:
        print_table(("Model", "Counter"), list(chosen.items()), if_empty="Every model is counted by the estimator.")

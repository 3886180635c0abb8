"""What running a profile's plugins would do to a session, in a few sentences."""

from dsh_engine.history.wire import tool_schemas
from dsh_engine.messages import Message, say
from dsh_engine.replay.replay import Replay
from dsh_engine.replay.sentences import verdict


def describe_effect(recorded: Replay, changed: Replay) -> list[Message]:
    before, after = int(recorded.prompt.sum()), int(changed.prompt.sum())
    if not before:
        return []
    sentences = [
        say(
            "The open session would have sent {after:,} tokens instead of {before:,} ({change:+.0%}).",
            after=after,
            before=before,
            change=after / before - 1,
        )
    ]
    texts = (changed.overhead.prompt, *(schema.text for schema in tool_schemas(changed.overhead.tools)))
    if own := sum(changed.baseline.count_fixed(changed.history.routes[-1].model, text) for text in texts if text):
        sentences.append(say("That includes about {count:,} that live mode adds to each request.", count=own))
    if recorded.failure.any() or changed.failure.any():
        sentences.append(say("{verdict}.", verdict=verdict(changed)))
    return sentences

"""Which models bind their reasoning to all that came before it.

Their provider refuses a request once the system prompt, the tools or any earlier message has changed, and goes on
refusing the chat. So live mode must neither fold there, nor add anything that its removal would take away.
"""

import re

_CLAUDE = re.compile(r"claude|\b(?:opus|sonnet|haiku|fable|mythos)\b")
_VERSION = re.compile(r"(?<![\d.])(\d)(?:[.-](\d))?(?!\d)")
# Anthropic began with Fable 5.1 and the 5.5 models.
_FIRST_THAT_BINDS = (5, 1)
_OTHER_MAKERS = re.compile(r"deepseek|gpt|codex|\bo\d|gemini|gemma|qwen|glm|kimi|minimax|grok|[im]stral|llama")


def binds_thinking(model: str) -> bool:
    """Whether a model binds its reasoning, by its name alone. A Claude with no version is taken to be a new one."""
    name = model.lower()
    if not (family := _CLAUDE.search(name)):
        return False
    version = _VERSION.search(name, family.start())
    return version is None or (int(version[1]), int(version[2] or 0)) >= _FIRST_THAT_BINDS


def may_bind_signed_thinking(provider: str, model: str) -> bool:
    """Whether reasoning that came with a signature may be bound. Behind a name that says nothing, it may."""
    if _CLAUDE.search(model.lower()):
        return binds_thinking(model)
    return provider != "deepseek-official" and _OTHER_MAKERS.search(model.lower()) is None

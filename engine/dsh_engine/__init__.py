"""The engine behind dsh-inspector. It has no Qt."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dsh_engine.shorten.budget.fit import fit_content
    from dsh_engine.shorten.squeeze.pipeline import squeeze_text
    from dsh_engine.text.tokens import estimate_tokens

__all__ = ["estimate_tokens", "fit_content", "squeeze_text"]

_MODULES = {
    "estimate_tokens": "text.tokens",
    "fit_content": "shorten.budget.fit",
    "squeeze_text": "shorten.squeeze.pipeline",
}


def __getattr__(name: str) -> Any:
    # Loaded on first use: numpy takes longer to import than a warm index takes to check.
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)

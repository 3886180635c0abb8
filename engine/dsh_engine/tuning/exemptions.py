"""The tools that are worth exempting from the budget or from compression."""

from dataclasses import replace
from typing import NamedTuple

from dsh_engine.messages import Message, say
from dsh_engine.settings.sections import Settings
from dsh_engine.tuning.sweep import ToolRow


class Exemption(NamedTuple):
    """`setting` is the full name of the list that `tool` should join."""

    setting: str
    tool: str
    spares: int

    def describe(self) -> Message:
        if self.setting == "budget.exclude":
            return say("Never cut it: {count:,} fewer lost", count=self.spares)
        return say("Never compress it: {count:,} fewer lost", count=self.spares)

    def applied_to(self, settings: Settings) -> Settings:
        budget, squeeze = settings.budget, settings.squeeze
        if self.setting == "budget.exclude":
            return replace(settings, budget=replace(budget, exclude=(*budget.exclude, self.tool)))
        return replace(settings, squeeze=replace(squeeze, tool_skip=(*squeeze.tool_skip, self.tool)))


def exemption_for(row: ToolRow) -> Exemption | None:
    """Each was tried alone, so only the better of the two is offered."""
    if row.exclude_spares and row.exclude_spares >= row.skip_spares:
        return Exemption("budget.exclude", row.tool, row.exclude_spares)
    return Exemption("squeeze.toolSkip", row.tool, row.skip_spares) if row.skip_spares else None

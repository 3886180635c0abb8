"""The settings that a sweep tries. All others stay as the user has them."""

from dataclasses import replace
from typing import NamedTuple

from dsh_engine.messages import Message, say
from dsh_engine.settings.sections import BudgetSettings, Settings, SqueezeSettings

RATIOS = (0.02, 0.05, 0.08, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5, 0.7, 1.0)
HEAD_SHARES = (0.25, 0.5, 0.75, 0.9)
LEVELS = (0, 1, 2)
_EVERY_TOOL = "*"


class Budget(NamedTuple):
    ratio: float
    head_share: float


class Candidate(NamedTuple):
    """None turns that plugin off."""

    budget: Budget | None
    level: int | None

    @classmethod
    def of(cls, settings: Settings) -> "Candidate":
        budget, squeeze = settings.budget, settings.squeeze
        return cls(
            None if _EVERY_TOOL in budget.exclude else Budget(budget.ratio, budget.head_share),
            squeeze.level if squeeze.compress_tool_results or squeeze.compress_output else None,
        )

    def applied_to(self, settings: Settings) -> Settings:
        budget, squeeze = _budgeting(settings.budget, self.budget), _compressing(settings.squeeze, self.level)
        return replace(settings, budget=budget, squeeze=squeeze)

    def describe(self) -> Message:
        if self.budget is None:
            if self.level is None:
                return say("no budget, no compression")
            return say("no budget, level {level}", level=self.level)
        ratio, share = self.budget
        if self.level is None:
            return say("ratio {ratio:g}, headShare {share:g}, no compression", ratio=ratio, share=share)
        return say("ratio {ratio:g}, headShare {share:g}, level {level}", ratio=ratio, share=share, level=self.level)


OFF = Candidate(None, None)
_BUDGETS = (None, *(Budget(ratio, share) for ratio in RATIOS for share in HEAD_SHARES))


def choices_around(settings: Settings) -> list[Candidate]:
    """The grid, with the user's own budget in it."""
    budgets = dict.fromkeys((*_BUDGETS, Candidate.of(settings).budget))
    return [Candidate(budget, level) for level in (None, *LEVELS) for budget in budgets]


def unswept(settings: Settings) -> Settings:
    """Equal for all settings whose sweeps give the same figures."""
    return Candidate(_BUDGETS[1], LEVELS[0]).applied_to(settings)


def _budgeting(settings: BudgetSettings, budget: Budget | None) -> BudgetSettings:
    exclude = tuple(pattern for pattern in settings.exclude if pattern != _EVERY_TOOL)
    if budget is None:
        return replace(settings, exclude=(*exclude, _EVERY_TOOL))
    return replace(settings, ratio=budget.ratio, head_share=budget.head_share, exclude=exclude)


def _compressing(settings: SqueezeSettings, level: int | None) -> SqueezeSettings:
    if level is None:
        return replace(settings, compress_tool_results=False, compress_output=False)
    if settings.compress_tool_results or settings.compress_output:
        return replace(settings, level=level)
    return replace(settings, level=level, compress_tool_results=True, compress_output=True)

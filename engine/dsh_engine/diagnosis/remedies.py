"""What would help against each cause. A remedy that is a patch is given as setting values, for the usual export."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dsh_engine.diagnosis.causes import Cause, Finding, find_causes
from dsh_engine.diagnosis.tool_costs import RowCost, optional_rows, rows_to_turn_off
from dsh_engine.dsh.host import CLAMP_MARGIN, compaction_threshold
from dsh_engine.index.session import Session
from dsh_engine.messages import Message, say
from dsh_engine.replay.limits import SHORTEST_USEFUL_REPLY, Failure
from dsh_engine.replay.replay import Replay
from dsh_engine.replay.replayer import Replayer
from dsh_engine.settings.sections import Settings
from dsh_engine.settings.validation import with_values
from dsh_engine.shorten.plan import Version
from dsh_engine.text.units import UNITS_PER_HOST_TOKEN

_RATIOS = (0.15, 0.1, 0.07, 0.05, 0.03)
_FAIR_REPLY = 4 * SHORTEST_USEFUL_REPLY
# Compaction that starts just above the fixed part of the prompt would summarise at every step.
_LEAST_THRESHOLD_OVER_FIXED = 1.2
_HEADROOM_STEP = 256


class Remedy(NamedTuple):
    """`values` are settings by their full names; it is empty if no setting helps. `rows` are the optional tools."""

    text: Message
    values: Mapping[str, object] = {}
    rows: tuple[RowCost, ...] = ()

    def turns_off(self, row: str) -> bool:
        off = self.values.get("host.disable")
        return isinstance(off, list) and row in off


class Diagnosis(NamedTuple):
    finding: Finding
    remedy: Remedy


def diagnose(
    replayer: Replayer,
    session: Session,
    settings: Settings,
    tool_use: Callable[[], Mapping[str, int]],
    check: Callable[[], None] = lambda: None,
) -> list[Diagnosis]:
    """The session as logged, on the what-if model if one is set. Remedies start from `settings`.

    `tool_use` counts results in the whole home, and is only asked if tools are at issue.
    """
    baseline = replayer.baseline(session, check)
    replay = Replay(
        baseline, baseline.sizes, Settings(model=settings.model) if settings.model.differs_from_log else None
    )
    adviser = _Adviser(
        replay,
        find_causes(replay),
        settings,
        tool_use,
        lambda one: replayer.replay(session, Version.BUDGETED, one, check),
    )
    return [Diagnosis(finding, adviser.remedy(finding)) for finding in adviser.findings]


@dataclass
class _Adviser:
    replay: Replay
    findings: list[Finding]
    settings: Settings
    tool_use: Callable[[], Mapping[str, int]]
    budgeted: Callable[[Settings], Replay]

    def remedy(self, finding: Finding) -> Remedy:
        return {
            Cause.FIXED_OVERHEAD: self._fewer_tools,
            Cause.WINDOW_UNDECLARED: self._declare_window,
            Cause.CONTEXT_OVERFLOW: self._shorter_prompt,
            Cause.OUTPUT_CLAMP: self._shorter_prompt,
            Cause.COMPACTION_NEVER_RUNS: self._lower_headroom,
        }[finding.cause](finding.request)

    def _fewer_tools(self, request: int) -> Remedy:
        limits = self.replay.limits
        window, room = int(limits.window[request]), int(limits.room[request])
        room += 0 if limits.clamps[request] else CLAMP_MARGIN
        wanted = min(int(limits.asked[request]) or _FAIR_REPLY, window // 4)
        rows = optional_rows(self.replay, request, self.tool_use())
        off = rows_to_turn_off(rows, wanted - room)
        freed = sum(row.tokens for row in off)
        if not off or room + freed < SHORTEST_USEFUL_REPLY:
            return Remedy(self._larger_window(request), rows=tuple(rows))
        text = say(
            "Turn off {count} rows of optional tools ({unused} never used in this home). That frees {freed:,} tokens"
            " in every request, and this one may then write at least {limit:,}.",
            count=len(off),
            unused=sum(not row.uses for row in off),
            freed=freed,
            limit=min(room + freed, int(limits.asked[request]) or window),
        )
        names = dict.fromkeys([*self.settings.host.disable, *(row.row for row in off)])
        return Remedy(text, {"host.disable": list(names)}, tuple(rows))

    def _larger_window(self, request: int) -> Message:
        limits = self.replay.limits
        needed = max(int(limits.estimate[request]) + CLAMP_MARGIN, int(self.replay.prompt[request])) + _FAIR_REPLY
        return say(
            "Neither a result budget nor fewer optional tools would be enough. Give the model a window of at least"
            " {window:,} tokens, or keep prompts, instructions and other plugins' tools shorter.",
            window=-(-needed // 1024) * 1024,
        )

    def _shorter_prompt(self, request: int) -> Remedy:
        limits, settings = self.replay.limits, self.settings
        if any(finding.cause is Cause.WINDOW_UNDECLARED for finding in self.findings):
            return Remedy(say("Declare the window first: dsh sizes budgets, compaction and the clamp by it."))
        if limits.capacity[request] < limits.window[request]:
            return self._declare_window(request)
        # Other settings are left out, so that the advice stands on the budget alone.
        alone = Settings(budget=settings.budget, model=settings.model)
        partial, furthest = None, request
        for ratio in (settings.budget.ratio, *(one for one in _RATIOS if one < settings.budget.ratio)):
            trial = self.budgeted(with_values(alone, {"budget.ratio": ratio}))
            if not _has_fair_room(trial, request):
                continue
            limit = trial.output_limit[request] or trial.limits.window[request] - trial.prompt[request]
            effect = say(
                "Run dsh-result-budget with a ratio of {ratio}. In the replay, this request then has {prompt:,} tokens"
                " and may write {limit:,}.",
                ratio=ratio,
                prompt=int(trial.prompt[request]),
                limit=int(limit),
            )
            out_of_room = np.flatnonzero(np.isin(trial.failure, (Failure.OVERFLOW, Failure.STARVED)))
            if not len(out_of_room):
                return Remedy(say("{effect} No request runs out of room.", effect=effect), {"budget.ratio": ratio})
            if out_of_room[0] > furthest:
                furthest = int(out_of_room[0])
                text = say("{effect} Room then lasts until request {request}.", effect=effect, request=furthest + 1)
                partial = Remedy(text, {"budget.ratio": ratio})
        return partial or self._fewer_tools(request)

    def _lower_headroom(self, request: int) -> Remedy:
        history, limits = self.replay.history, self.replay.limits
        window, reserved = int(limits.window[request]), int(limits.reserved[request])
        # Compaction counts four characters a token and the clamp fewer, yet compaction must come first.
        in_meter = history.units_per_token / UNITS_PER_HOST_TOKEN
        latest = (window - CLAMP_MARGIN - _FAIR_REPLY) * in_meter
        earliest = int(limits.fixed[request]) * in_meter * _LEAST_THRESHOLD_OVER_FIXED
        aim = min(max(window - reserved - CLAMP_MARGIN, earliest), latest)
        headroom = int(-((aim + reserved - window) // _HEADROOM_STEP)) * _HEADROOM_STEP
        threshold = compaction_threshold(history.session.summary.version, window, reserved, max(headroom, 1))
        if earliest > latest:
            return Remedy(say("No headroomTokens leaves room to compact: first turn off tools, or widen the window."))
        if headroom < _FAIR_REPLY or threshold is None:
            text = say(
                "The model reserves {reserved:,} of its {window:,} tokens for replies. Lower its maxTokens to"
                " {advised:,} in dsh, and then lower headroomTokens.",
                reserved=reserved,
                window=window,
                advised=window // 4,
            )
            return Remedy(text)
        text = say(
            "Set headroomTokens to {headroom:,}. dsh then compacts once a prompt passes {threshold:,} tokens.",
            headroom=headroom,
            threshold=threshold,
        )
        return Remedy(text, {"host.headroomTokens": headroom})

    def _declare_window(self, request: int) -> Remedy:
        history = self.replay.history
        route = history.requests[request].route
        names = {"model": route.model, "provider": route.provider}
        if stated := int(history.stated_window[request]):
            text = say(
                "The server says that its window is {window:,}. Write that as contextWindow for {model} under the"
                " provider {provider} in the llm-pi-ai row. That row holds your keys, so edit it by hand.",
                window=stated,
                **names,
            )
            return Remedy(text, {"model.window": stated})
        held = history.answered & (history.model_of == history.model_of[request])
        largest = int((self.replay.prompt + history.generated)[held].max(initial=0))
        text = say(
            "Look up the server's context size; it held {largest:,} tokens here. Write it as contextWindow for {model}"
            " under the provider {provider} in the llm-pi-ai row. That row holds your keys, so edit it by hand.",
            largest=largest,
            **names,
        )
        # Windows are mostly powers of two; the preview takes the first that the server may have had.
        return Remedy(text, {"model.window": 2 ** math.ceil(math.log2(largest * 0.95))} if largest else {})


def _has_fair_room(replay: Replay, request: int) -> bool:
    limits = replay.limits
    fits = not 0 < limits.capacity[request] < replay.prompt[request]
    return fits and bool(limits.output[request] >= min(_FAIR_REPLY, limits.asked[request] // 2))

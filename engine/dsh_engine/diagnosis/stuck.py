"""Chats whose history the provider refuses, so that every later turn fails too.

The folding of dsh-inspector 0.2.0 did this to two kinds of model. It put a user message in the place of old steps.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from dsh_engine.history.refusals import Topic, topic_of
from dsh_engine.history.surface import SentMessage
from dsh_engine.logs.model import Event, Kind, Outcome
from dsh_engine.messages import Message, say

_READ_CHARACTERS = 2000
_SENT_AS_USER = (Kind.USER, Kind.INJECTED, Kind.SUMMARY, Kind.RECORD)
_CLAUDE = re.compile(r"claude|opus|sonnet|haiku|fable", re.IGNORECASE)
ORDER_SWITCH = say(
    "Another way, on an openai-completions route: set compat.requiresAssistantAfterToolResult: true for the"
    " provider in cordis.patch.yml."
)


class ProviderRule(Enum):
    # Claude takes its thinking back only if nothing before it has changed.
    BOUND_THINKING = auto()
    # Mistral takes no user message straight after a tool's result.
    MESSAGE_ORDER = auto()


def _any_of(*wordings: str) -> re.Pattern[str]:
    return re.compile("|".join(wordings), re.IGNORECASE | re.DOTALL)


# Gateways pass a provider's error on in their own words, or in Chinese.
_WORDINGS = {
    ProviderRule.BOUND_THINKING: _any_of(
        r"(?:thinking|reasoning).{0,80}(?:signature|modified|bound to|prefix|no longer match)",
        r"signature.{0,80}(?:thinking|reasoning)",
        r"block.binding|prefix.mismatch|different conversation",
        r"(?:思考|推理|思维|thinking).{0,40}签名|签名.{0,40}(?:思考|推理|思维|thinking)",
    ),
    ProviderRule.MESSAGE_ORDER: _any_of(
        r"\buser\b.{0,60}(?:after|follow).{0,40}\btool",
        r"\btool.{0,60}follow.{0,40}\b(?:user|assistant)\b",
        r"assistant.{0,40}after.{0,30}\btool",
        r"(?:message|role)s?.(?:order|sequence)|order of (?:the )?(?:message|role)|roles? must alternate",
        r"(?:消息|角色).{0,10}顺序|(?:tool|工具).{0,20}后.{0,20}(?:user|用户)",
    ),
}


class Rejection(NamedTuple):
    """A request that was refused for its history."""

    rule: ProviderRule
    is_by_folding: bool
    is_certain: bool

    @property
    def is_for_the_doctor(self) -> bool:
        """Whether a mend of the log can help. The order of messages is mended only by taking our own folds out."""
        return self.rule is ProviderRule.BOUND_THINKING or self.is_by_folding

    def describe(self) -> Message:
        if self.rule is ProviderRule.BOUND_THINKING and self.is_by_folding:
            return say(
                "Live mode folded old steps, and this model refuses its own earlier thinking once anything before it"
                " has changed."
            )
        if self.rule is ProviderRule.BOUND_THINKING:
            return say(
                "This model refuses its own earlier thinking once the instructions, the tools or a message before it"
                " have changed."
            )
        if self.is_by_folding:
            return say(
                "Live mode folded old steps into a user message, and this server takes none straight after a tool's"
                " result."
            )
        return say("This server takes no user message straight after a tool's result.")


def rejection_of(messages: Sequence[SentMessage], requests: Sequence[Event], request: int) -> Rejection | None:
    """Which rule this request broke. Its error must point to the rule, and its messages must break it."""
    failed = requests[request]
    if failed.kind is not Kind.FAILED_CALL or failed.outcome is None:
        return None
    sent = sent_in(messages, request)
    for rule in rules_named_in(failed.outcome):
        if causes := breaches(rule, sent):
            is_by_folding = any(message.event.kind is Kind.RECORD for message in causes)
            return Rejection(rule, is_by_folding, is_certain=True)
    if not _is_refused_without_reason(failed.outcome):
        return None
    # With no known reason, the sign is that no request has been answered since the first such fold.
    rule = ProviderRule.BOUND_THINKING if _CLAUDE.search(failed.route.model) else ProviderRule.MESSAGE_ORDER
    folded_at = [message.first for message in breaches(rule, sent) if message.event.kind is Kind.RECORD]
    if folded_at and all(one.kind is Kind.FAILED_CALL for one in requests[min(folded_at) :]):
        return Rejection(rule, is_by_folding=True, is_certain=False)
    return None


def why_stuck(messages: Sequence[SentMessage], requests: Sequence[Event]) -> Rejection | None:
    """The latest rejection, unless a request has been answered since."""
    for request in reversed(range(len(requests))):
        if requests[request].kind is not Kind.FAILED_CALL:
            break
        if rejection := rejection_of(messages, requests, request):
            return rejection
    return None


def rules_named_in(error: Outcome) -> list[ProviderRule]:
    return [rule for rule, wording in _WORDINGS.items() if wording.search(error.message[:_READ_CHARACTERS])]


def sent_in(messages: Sequence[SentMessage], request: int) -> list[SentMessage]:
    return sorted((one for one in messages if one.first <= request < one.last), key=attrgetter("position"))


def breaches(rule: ProviderRule, sent: Sequence[SentMessage]) -> list[SentMessage]:
    """The messages that can break the rule: those up to the last signed thinking, or the user's after a result."""
    if rule is ProviderRule.BOUND_THINKING:
        signed = [one.position for one in sent if any(block.signed for block in one.event.blocks)]
        return [one for one in sent if signed and one.position <= signed[-1]]
    return [
        after
        for before, after in pairwise(sent)
        if before.event.kind is Kind.TOOL_RESULT and after.event.kind in _SENT_AS_USER
    ]


def _is_refused_without_reason(error: Outcome) -> bool:
    return error.code == "INVALID_REQUEST" and topic_of(error) is Topic.BLANK

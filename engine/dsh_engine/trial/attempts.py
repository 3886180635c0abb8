"""Letting the real model work on one job, within the cap."""

import time
from dataclasses import dataclass, field
from itertools import count

from dsh_engine.history.refusals import Topic, topic_of
from dsh_engine.logs.model import Outcome, Usage
from dsh_engine.messages import InspectorError, Message, say
from dsh_engine.settings.disclosure import shown_sentence
from dsh_engine.trial.guard import refusal
from dsh_engine.trial.jobs import Job, find_value
from dsh_engine.trial.meter import Amount, Cap, Meter, prompt_tokens
from dsh_engine.trial.result import Attempt
from dsh_engine.trial.runner import Event
from dsh_engine.trial.side import Request, Side

_OWN_LIMIT = "TRIAL_LIMIT"
# With these, the server may be objecting to the request itself. Any other error says nothing about a setting.
_CODES_OF_A_REFUSAL = ("INVALID_REQUEST", "EMPTY_RESPONSE")
# A profile may tell dsh to try again for ever.
_MOST_FAILED_TRIES = 20
_KEPT_REPLY = 300


@dataclass
class Work:
    """What the model did in one session."""

    requests: list[Request] = field(default_factory=list)
    used: Amount = field(default_factory=Amount)
    seconds: float = 0
    session: str = ""
    ending: str = ""
    reply: str = ""
    error: Outcome | None = None

    def attempt(self, job: Job, side: Side, warm_up: "Work") -> Attempt:
        """Judge the work. What the `warm_up` before it used is added to the attempt's own."""
        used, seconds = self.used.plus(warm_up.used), round(self.seconds + warm_up.seconds, 3)
        passed = self.ending == "completed" and job.is_passed(self.reply, side.folder)
        saw_answer = any(find_value(job.answer, text) for request in self.requests for text in request.texts)
        reply = self.reply.strip()[:_KEPT_REPLY]
        return Attempt(
            passed, used.prompt, used.cost, seconds, used.requests, self.session, reply, self.ending, saw_answer
        )


class Examiner:
    """Lets the model work on jobs, and adds every request to `spent`, even that of an unfinished pair."""

    def __init__(self, meter: Meter, cap: Cap) -> None:
        self._meter, self._cap = meter, cap
        self.spent = Amount()

    def work_on(self, side: Side, job: Job, after: str = "", most_requests: int | None = None) -> Work:
        """Let the model work on a job, in a session that goes on from the one named `after`.

        Raises InspectorError at the cap, and for an error that is not the request's own fault.
        """
        work, started, tries = Work(), time.monotonic(), count(1)

        def listen(event: Event) -> Event:
            if event["type"] == "call":
                arguments = event.get("arguments")
                return {"refusal": refusal(arguments if isinstance(arguments, dict) else {}, side.folder, job.files)}
            if event["type"] == "replied":
                self._count(work, event)
                return {}
            if next(tries) - work.used.requests > _MOST_FAILED_TRIES:
                raise InspectorError(say("Requests to {provider} keep failing.", provider=side.route.provider))
            if work.used.requests >= (most_requests or job.most_requests):
                return {"refused": True}
            request = Request.of(event)
            if not self._cap.allows(self.spent.plus(self._meter.at_worst(request))):
                raise InspectorError(say("The trial stopped at its cap."))
            work.requests.append(request)
            return {}

        ended = side.ask(job.prompt, job.files, listen, after)
        work.seconds = time.monotonic() - started
        work.session, work.ending, work.reply = ended["session"], ended["ending"], ended["reply"]
        if (error := ended.get("error")) and error["code"] != _OWN_LIMIT:
            work.ending, work.error = "refused", Outcome("error", error["code"], error["message"])
            topic = topic_of(work.error)
            if topic is Topic.ACCOUNT or not (topic is Topic.SIZE or error["code"] in _CODES_OF_A_REFUSAL):
                raise InspectorError(explain(work.error, side))
        return work

    def _count(self, work: Work, event: Event) -> None:
        """Count what a request used. Where the server reports nothing, our estimate stands in."""
        reported = event.get("usage") or {}
        cached, written = reported.get("cacheReadTokens", 0), reported.get("cacheWriteTokens", 0)
        prompt = reported.get("inputTokens", 0) + cached + written
        if prompt:
            usage = Usage(prompt, cached, reported.get("outputTokens", 0), written=written)
        elif event["written"]:
            usage = Usage(prompt_tokens(work.requests[-1].texts), output=prompt_tokens([event["written"]]))
        else:
            # A request that failed is not billed, and dsh's next try at it is not another step.
            work.used = work.used.plus(self._meter.priced(Usage())._replace(requests=0))
            return
        amount = self._meter.priced(usage)
        work.used, self.spent = work.used.plus(amount), self.spent.plus(amount)


def explain(error: Outcome, side: Side) -> Message:
    """Say what a server's error means. Its words may repeat the key, so only the plain ones are shown."""
    values = {"provider": side.route.provider, "code": error.code, "cause": shown_sentence(error.message[:300])}
    if error.code == "MISSING_CREDENTIAL":
        return say(
            "dsh has no key for {provider}. Store it in dsh, or set the variable that the profile names.", **values
        )
    if error.code in ("TRANSPORT", "TIMEOUT"):
        return say("The server of {provider} does not answer ({code}). Is it running?", **values)
    if topic_of(error) is Topic.SIZE:
        return say("{provider} holds less than dsh was told. Give its true window as model.window.", **values)
    return say("{provider} refused a request ({code}): {cause}", **values)

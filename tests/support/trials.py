"""A user's home for trials, and scripted models that take them."""

import json
from uuid import uuid4

from dsh_engine.settings.sections import Settings
from dsh_engine.trial.jobs import find_value
from dsh_engine.trial.memory import tried_values
from dsh_engine.trial.planning import WARM_UP
from dsh_engine.trial.questions import MOST_QUESTIONS, SMALLEST_HISTORY, make_history
from dsh_engine.trial.result import Attempt, Pair, Result
from dsh_engine.trial.tasks import make_tasks
from tests.support.profiles import make_profile, put_dsh_on_path
from tests.support.scripted_model import call

SEED = 7
# Small enough to cut most of the values out of the history.
HARSH = ("budget.maxTokens=70", "budget.minTokens=70")


def use_for_trials(harness, monkeypatch, model, *, rows=(), profile="web"):
    """Give a profile in the harness's home the scripted `model`, a function of the request."""
    put_dsh_on_path(monkeypatch)
    for name in ("PKG_NATIVE_CACHE_PATH", "NODE_COMPILE_CACHE", "NODE_OPTIONS", "SCRIPTED_API_KEY", "DEEPSEEK_API_KEY"):
        monkeypatch.setenv(name, harness.env.get(name, "unused"))
    harness.model.window = harness.window
    harness.model.script([model] * 1000)
    return make_profile(harness.home, profile, json.dumps([*harness.model_rows(), *harness.rows, *rows]), bundles={})


def reader(*, has_shell=True):
    """A model that knows what each job asks for, and gives it only if its prompt holds it.

    A job's words and its answer do not depend on the size of the material.
    """
    questions = make_history(SEED, SMALLEST_HISTORY, MOST_QUESTIONS, has_shell=has_shell).questions
    jobs = {job.prompt: job for job in (*questions, *make_tasks(SEED, 100, 5, has_shell=has_shell))}

    def reply(request):
        prompt = request.texts("user")[-1]
        job = next((jobs[text] for text in reversed(request.texts("user")) if text in jobs), None)
        if job is None or prompt == WARM_UP.prompt:
            return "OK"
        if not job.is_question and len(request.results) < len(job.plain_way):
            step = job.plain_way[len(request.results)]
            return call(step.tool, **step.arguments)
        seen = request.prompt.replace("\\n", " ")
        return f"It is {job.answer}." if find_value(job.answer, seen) else "I cannot tell."

    return reply


def result_of(
    both=0, lost=0, gained=0, neither=0, *, idle=0, idle_lost=0, folded=True, settings=None, model="scripted"
):
    """A result with so many pairs of each outcome. In the `idle` ones, the settings shortened nothing."""
    outcomes = [(True, True)] * both + [(True, False)] * lost + [(False, True)] * gained + [(False, False)] * neither
    pairs = [
        Pair("job", "", "4821", number < len(outcomes), folded, _attempt(off, 1000), _attempt(on, 600))
        for number, (off, on) in enumerate(outcomes + [(True, True)] * idle + [(True, False)] * idle_lost)
    ]
    tried = tried_values(settings or Settings())
    return Result(uuid4().hex, "local", model, 16384, tried, SEED, len(pairs), tuple(pairs))


def _attempt(passed, tokens):
    return Attempt(passed, tokens, None, tokens / 1000, 1, "", "", "completed", passed)

"""One scripted history, and the questions that share it."""

from itertools import cycle
from typing import NamedTuple

from dsh_engine.trial.episodes import EPISODES, Episode, Fact
from dsh_engine.trial.jobs import Files, Job, Project, Turn
from dsh_engine.trial.material import Material

_SERVICES = (
    *("billing", "catalog", "courier", "gateway", "identity", "ledger", "loyalty", "mailer", "metrics", "pricing"),
    *("reviews", "routing", "shipping", "storage", "support", "tracking", "vendors", "wallet", "kiosk", "payroll"),
    *("rentals", "surveys", "uploads", "warranty"),
)
_KINDS = 5
MOST_QUESTIONS = len(EPISODES) * _KINDS
# In tokens. A history grows by larger results up to the largest, and from there by more turns.
_SMALLEST_RESULT, _LARGEST_RESULT = 100, 1500
# Each turn has about three results' worth of text, and this much beside.
_RESULTS_IN_A_TURN, _REST_OF_A_TURN = 3, 330
SMALLEST_HISTORY = len(EPISODES) * (_RESULTS_IN_A_TURN * _SMALLEST_RESULT + _REST_OF_A_TURN)


class History(NamedTuple):
    """Scripted turns, and the questions about them.

    `files` are what the turns need. A question finds only those that were read: a command's output is gone.
    """

    turns: list[Turn]
    files: Files
    questions: list[Job]


def make_history(seed: int, tokens: int, questions: int, *, has_shell: bool) -> History:
    """A history of about `tokens`. The questions are spread evenly over its turns and over the kinds of fact."""
    draw, project = Material(f"history {seed}"), Project(has_shell=has_shell)
    largest_turn = _RESULTS_IN_A_TURN * _LARGEST_RESULT + _REST_OF_A_TURN
    turns = min(max(len(EPISODES), round(tokens / largest_turn)), len(_SERVICES))
    size = max((tokens // turns - _REST_OF_A_TURN) // _RESULTS_IN_A_TURN, _SMALLEST_RESULT)
    makers = cycle(draw.sample(EPISODES, len(EPISODES)))
    episodes = [next(makers)(draw, project, service, size) for service in draw.sample(_SERVICES, turns)]
    files_afterwards = project.files | project.edited
    jobs = []
    for number in range(questions):
        round_number, place = divmod(number, turns)
        episode = episodes[place]
        fact = episode.facts[(place + round_number) % _KINDS]
        is_named = (place + round_number) % 2 == 0
        name = f"q{number + 1}-{fact.kind}-{'named' if is_named else 'unnamed'}{'-zh' if episode.is_chinese else ''}"
        jobs.append(Job(name, _wording(episode, fact, is_named), fact.answer, files_afterwards, is_question=True))
    return History([episode.turn for episode in episodes], project.files | project.outputs, jobs)


def _wording(episode: Episode, fact: Fact, is_named: bool) -> str:
    if episode.is_chinese:
        source = f"回想一下{fact.source}。" if is_named else ""
        return f"{source}{fact.question}请用一句话简短回答。"
    source = f"Think back to {fact.source}. " if is_named else ""
    return f"{source}{fact.question} Answer in one short sentence."

"""The page's part about money: the Overview, for the report's sessions."""

from typing import NamedTuple

from dsh_engine.index.session import project_name
from dsh_engine.messages import Message, say
from dsh_engine.replay.sentences import SOURCE_NAMES
from dsh_engine.report.job import ReportJob
from dsh_engine.usage import sentences
from dsh_engine.usage.details import largest_first
from dsh_engine.usage.ledger import Grouping, Ledger, UsageFilter
from dsh_engine.usage.review import Review, Reviewer
from dsh_engine.usage.spend import Spend
from dsh_engine.usage.timeline import TIME_TITLES, stretches

_MOST_RANKED = 10


class SpendLine(NamedTuple):
    """`widths` are those of the bar's parts, in per cent of the table's longest bar."""

    name: Message | str
    spend: Spend
    cost: Message | str
    widths: list[float]


class MoneyPart(NamedTuple):
    """`tables` and `shares` are by title; a share is a name, tokens, and their part of all prompts."""

    ledger: Ledger
    review: Review
    headline: Message
    remarks: list[Message]
    parts: list[sentences.BillPart]
    total: SpendLine
    tables: dict[Message, list[SpendLine]]
    shares: dict[Message, list[tuple[Message | str, float, float]]]


def money_part(job: ReportJob) -> MoneyPart:
    index, ids = job.analyst.index, frozenset(entry.summary.id for entry in job.entries)
    ledger = Ledger.read(index, job.analyst.prices).narrowed(UsageFilter(sessions=ids))
    review = Reviewer(index, job.analyst.replayer).review(ledger, job.settings, job.check)
    tables = {
        title: _lines(ledger, named) for title, named in _spenders(ledger, job.with_text).items() if len(named) > 1
    }
    return MoneyPart(
        ledger,
        review,
        sentences.headline(ledger),
        [*sentences.describe_extent(ledger), *sentences.price_caveats(ledger)],
        sentences.bill_parts(ledger.total),
        _lines(ledger, [("", ledger.total)])[0],
        tables,
        _shares(review),
    )


def _spenders(ledger: Ledger, with_text: bool) -> dict[Message, list[tuple[Message | str, Spend]]]:
    unit, times = stretches(ledger)
    sessions, models, projects = (
        list(ranked)[:_MOST_RANKED]
        for ranked in (
            (((with_text and one.session.title) or one.session.id, one.spend) for one in ledger.families),
            ledger.by(Grouping.MODEL).items(),
            ledger.by(Grouping.PROJECT).items(),
        )
    )
    return {
        TIME_TITLES[unit]: [(one.first.isoformat(), one.spend) for one in times if one.spend.requests],
        say("Costliest sessions") if ledger.is_mostly_priced else say("Largest sessions"): [*sessions],
        # A local model can be named by its path.
        say("Models"): [(model if with_text else project_name(model), spend) for model, spend in models],
        say("Projects"): [
            (project_name(folder) if with_text else say("Project {number}", number=number), spend)
            for number, (folder, spend) in enumerate(projects, 1)
        ],
    }


def _lines(ledger: Ledger, named: list[tuple[Message | str, Spend]]) -> list[SpendLine]:
    sizes = [sentences.part_sizes(spend, in_money=ledger.is_mostly_priced) for _, spend in named]
    longest = max(map(sum, sizes)) or 1
    return [
        SpendLine(name, spend, sentences.cost_text(ledger.prices, spend), [100 * size / longest for size in parts])
        for (name, spend), parts in zip(named, sizes, strict=True)
    ]


def _shares(review: Review) -> dict[Message, list[tuple[Message | str, float, float]]]:
    sources, results = largest_first(review.details.sources), largest_first(review.details.results)[:_MOST_RANKED]
    total = sum(amount.tokens for _, amount in sources) or 1
    return {
        say("What the prompts were made of"): [
            (SOURCE_NAMES[source], amount.tokens, amount.tokens / total) for source, amount in sources
        ],
        say("Tool results, by tool"): [(tool, amount.tokens, amount.tokens / total) for tool, amount in results],
    }

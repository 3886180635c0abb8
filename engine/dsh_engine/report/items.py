"""The item table, and its forms for other programs."""

import csv
import io
import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from dsh_engine.index.session import Item, Session
from dsh_engine.logs.model import BLOCK_SEPARATOR
from dsh_engine.losses.audit import AUDITED
from dsh_engine.losses.model import Loss
from dsh_engine.report.job import ReportJob
from dsh_engine.shorten.plan import Version
from dsh_engine.text.controls import visible

_FACTS = ("session", "number", "seq", "turn", "step", "kind", "tool")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\n]")
# Excel spills a cell of more than 32,767 UTF-16 units into further rows, which could then start with a formula.
_LONGEST_CELL = 16_000


class ItemRow(NamedTuple):
    session: Session
    item: Item
    tokens: dict[Version, int]
    losses: list[Loss]

    def facts(self) -> dict[str, object]:
        item, event = self.item, self.item.event
        values = (self.session.summary.id, item.number, event.seq, event.turn, event.step, event.kind, item.tool)
        return dict(zip(_FACTS, values, strict=True))

    def texts(self) -> dict[str, str]:
        return {"label": self.item.label, "text": BLOCK_SEPARATOR.join(self.session.texts(self.item.event))}


def item_rows(job: ReportJob, session: Session) -> Iterator[ItemRow]:
    auditor = job.tuner.auditor
    for item in session.items:
        job.check()
        tokens = {version: auditor.previewer.tokens(session, item, version, job.settings) for version in Version}
        yield ItemRow(session, item, tokens, auditor.item_losses(session, item, job.settings, job.pins))


def _all_rows(job: ReportJob) -> Iterator[ItemRow]:
    return (row for session in job.sessions(job.entries) for row in item_rows(job, session))


def items_json(job: ReportJob) -> str:
    def loss_json(loss: Loss) -> dict[str, object]:
        facts = {"version": loss.version, "reason": loss.reason, "start": loss.start, "end": loss.end}
        return facts | {"used_in": loss.use and loss.use.number} | ({"text": loss.text} if job.with_text else {})

    rows = (
        {**row.facts(), "tokens": row.tokens, "losses": list(map(loss_json, row.losses))}
        | (row.texts() if job.with_text else {})
        for row in _all_rows(job)
    )
    return "[" + ",\n".join(map(json.dumps, rows)) + "]\n"


def items_csv(job: ReportJob) -> str:
    writer = csv.writer(output := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    figures = [*(f"{version}_tokens" for version in Version), *(f"{version}_losses" for version in AUDITED)]
    writer.writerow([*_FACTS, *figures, *(("label", "text", "lost_text") if job.with_text else ())])
    for row in _all_rows(job):
        losses = (sum(loss.version is version for loss in row.losses) for version in AUDITED)
        cells = [*row.facts().values(), *row.tokens.values(), *losses]
        if job.with_text:
            cells += (*row.texts().values(), "\n".join(dict.fromkeys(loss.text for loss in row.losses)))
        writer.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in cells)
    return output.getvalue()


def _as_text(cell: str) -> str:
    """A cell that a spreadsheet shows and does not compute."""
    shown = visible(cell[:_LONGEST_CELL].replace("\r\n", "\n")) + "…" * (len(cell) > _LONGEST_CELL)
    return "'" + shown if _FORMULA.match(shown) else shown

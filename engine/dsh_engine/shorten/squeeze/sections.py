"""Cutting a text into sections of one kind each."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from dsh_engine.shorten.squeeze.edits import Span
from dsh_engine.shorten.squeeze.fences import find_fences
from dsh_engine.shorten.squeeze.job import Job, Kind, Sample
from dsh_engine.shorten.squeeze.kinds.answer import ANSWER
from dsh_engine.shorten.squeeze.kinds.code import CODE
from dsh_engine.shorten.squeeze.kinds.deptree import DEPTREE
from dsh_engine.shorten.squeeze.kinds.diff import DIFF
from dsh_engine.shorten.squeeze.kinds.filetree import FILETREE
from dsh_engine.shorten.squeeze.kinds.html import HTML
from dsh_engine.shorten.squeeze.kinds.json import JSON
from dsh_engine.shorten.squeeze.kinds.log import LOG
from dsh_engine.shorten.squeeze.kinds.markdown import MARKDOWN
from dsh_engine.shorten.squeeze.kinds.prose import PROSE
from dsh_engine.shorten.squeeze.kinds.reasoning import REASONING
from dsh_engine.shorten.squeeze.kinds.searchresults import SEARCHRESULTS
from dsh_engine.shorten.squeeze.kinds.stacktrace import STACKTRACE
from dsh_engine.shorten.squeeze.kinds.terminal import TERMINAL
from dsh_engine.shorten.squeeze.kinds.testreport import TESTREPORT
from dsh_engine.shorten.squeeze.kinds.yaml import YAML

# Each kind searches what those before it left. What none of them finds goes to the first that fits.
_FOUND = (DIFF, HTML, JSON, SEARCHRESULTS, CODE, DEPTREE, FILETREE)
_FITTED = (TESTREPORT, LOG, STACKTRACE, JSON, CODE, YAML, MARKDOWN, HTML, PROSE)
_FOUND_IN_REPLIES = (DIFF, CODE)
_BY_SUFFIX = {"json": JSON, "yaml": YAML, "yml": YAML, "md": MARKDOWN, "html": HTML, "htm": HTML, "rst": PROSE}


class Section(NamedTuple):
    """`is_protected`: no layer changes it. `is_source`: layer 2 does not. `is_brief`: layer 3 does not."""

    text: str
    kind: Kind
    is_source: bool = False
    is_protected: bool = False
    is_brief: bool = False

    @property
    def is_exact(self) -> bool:
        """Whether its blanks and names must stay as they are, for an edit to match."""
        return self.is_protected or self.is_source or self.kind.quotes_source


def split_sections(text: str, job: Job) -> list[Section]:
    """The sections, whose texts add up to the whole."""
    fences = list(find_fences(text, list(DIFF.find(text, job))))
    if not fences:
        return list(_unfenced(text, job))
    sections: list[Section] = []
    done = 0
    for fence in fences:
        sections += _between_fences(text[done : fence.start], job)
        done = fence.end
        if job.settings.protect_code_fences:
            sections.append(Section(text[fence.start : done], CODE, is_source=True, is_protected=True))
            continue
        sections.append(Section(text[fence.start : fence.body_start], CODE, is_protected=True))
        # The user has lifted the protection, so fenced source folds at any level, unless a file holds it.
        body = _split(text[fence.body_start : fence.body_end], _FOUND, job, None)
        sections += (section._replace(is_protected=job.source is not None and job.level < 2) for section in body)
        sections.append(Section(text[fence.body_end : done], CODE, is_protected=True))
    return [*sections, *_between_fences(text[done:], job)]


def _between_fences(text: str, job: Job) -> Iterable[Section]:
    sections = _unfenced(text, job)
    if len(text) < job.settings.segment_min_chars:
        return (section._replace(is_brief=True) for section in sections)
    return sections


def _unfenced(text: str, job: Job) -> Iterator[Section]:
    if job.origin.role != "result":
        return _split(text, _FOUND_IN_REPLIES, job, ANSWER if job.origin.role == "answer" else REASONING)
    # A file without a suffix is as often a log as a script.
    if job.source is None or (not job.source and LOG.fits(Sample(text))):
        return _split(text, _FOUND, job, None)
    kind = _BY_SUFFIX.get(job.source, CODE)
    # The command may have run something else as well, which must not be folded as if it were code.
    if kind is CODE and job.level == 2 and (fit := _best_fit(text)) in (TESTREPORT, LOG, STACKTRACE):
        kind = fit
    sections = _split(text, (DIFF, JSON) if kind is JSON else (DIFF,), job, kind)
    return (section._replace(is_source=True, is_protected=job.level < 2) for section in sections)


def _split(text: str, finders: Sequence[Kind], job: Job, rest: Kind | None) -> Iterator[Section]:
    if not text:
        return
    for place, kind in enumerate(finders):
        if spans := list(kind.find(text, job)):
            yield from _around(text, spans, kind, finders[place + 1 :], job, rest)
            return
    yield _section(text, rest or _best_fit(text), job)


def _around(
    text: str, spans: list[Span], kind: Kind, finders: Sequence[Kind], job: Job, rest: Kind | None
) -> Iterator[Section]:
    done = 0
    for start, end in spans:
        yield from _split(text[done:start], finders, job, rest)
        yield _section(text[start:end], kind, job)
        done = end
    yield from _split(text[done:], finders, job, rest)


def _section(text: str, kind: Kind, job: Job) -> Section:
    return Section(text, kind, kind.is_source, kind.is_source and job.level < 2)


def _best_fit(text: str) -> Kind:
    sample = Sample(text)
    return next((kind for kind in _FITTED if kind.fits(sample)), TERMINAL)

"""Cutting a text into sections of one kind each."""

from typing import NamedTuple

from dsh_engine.squeeze.job import Compressed, Job, Kind
from dsh_engine.squeeze.sources import printed_source


class Section(NamedTuple):
    """`is_protected`: nothing changes it at this level. `is_source`: layer 2 does not, at any level."""

    text: str
    kind: Kind
    is_source: bool = False
    is_protected: bool = False

    @property
    def is_exact(self) -> bool:
        """Whether its blanks and names must stay as they are, for an edit to match."""
        return self.is_protected or self.is_source or self.kind.quotes_source


def split_sections(text: str, job: Job) -> list[Section]:
    source = printed_source(job.command, len(text)) is not None or "```" in text or "\n@@ " in text
    name = "code" if source else "terminal" if job.origin.role == "result" else job.origin.role
    return [Section(text, Kind(name, lambda text, job: Compressed(())), source, source)]

"""Telling a reader which sessions have changed since it last asked, whichever process did the indexing."""

import msgspec

from dsh_engine.index.database import unpack_key
from dsh_engine.index.session import SessionEntry
from dsh_engine.index.store import Index
from dsh_engine.logs.model import Summary


class SessionFeed:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._seen: dict[str, tuple[int, bytes]] = {}

    def changes(self) -> dict[str, SessionEntry | None]:
        """New and changed sessions by key; None for one that has gone."""
        sql = "SELECT key, id, summary FROM logs WHERE session IS NOT NULL"
        rows = self._index.query(sql, (), lambda key, *rest: (unpack_key(key), *rest))
        before, self._seen = self._seen, {key: (log, summary) for key, log, summary in rows}
        changed = {
            key: SessionEntry(key, log, msgspec.json.decode(summary, type=Summary))
            for key, log, summary in rows
            if before.get(key) != (log, summary)
        }
        return dict.fromkeys(before.keys() - self._seen.keys()) | changed

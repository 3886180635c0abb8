"""The tables. Importing sqlite-utils brings numpy along, so the start of a command does without it."""

import sqlite3

from sqlite_utils import Database

from dsh_engine.index.columns import ITEMS, REQUESTS, SESSIONS


def wrap(connection: sqlite3.Connection) -> Database:
    return Database(connection, execute_plugins=False, recursive_triggers=False)


def create_tables(connection: sqlite3.Connection) -> None:
    database = wrap(connection)
    for table in database.tables:
        if not table.name.startswith("sqlite_"):
            table.drop()
    # `id` is random and changes whenever a log is read from its start, so (id, position) names one text for good.
    # `stamp` is empty until the log has been read to its end.
    logs = {"id": int, "key": bytes, "stamp": str, "progress": bytes}
    database.table("logs").create(logs, pk="id").create_index(["key"], unique=True)
    of_log = [("log", "logs", "id")]
    database.table("sessions").create(SESSIONS, pk="log", foreign_keys=of_log)
    for name, columns in (("requests", REQUESTS), ("items", ITEMS)):
        database.table(name).create(columns, foreign_keys=[("log", "sessions", "log")]).create_index(["log"])
    # `text` comes last, so that reading the other columns never touches its pages.
    events = {"log": int, "position": int, "seq": int, "kind": str, "facts": bytes, "text": str}
    database.table("events").create(events).create_index(["log", "position"], unique=True)
    # A problem at the end of a file is dropped when reading goes on there.
    problems = {"log": int, "row": int, "byte": int, "at_end": bool, "message": bytes}
    database.table("problems").create(problems).create_index(["log"])
    figures = {"log": int, "kind": str, "digest": str, "events": int, "answer": bytes}
    database.table("figures").create(figures).create_index(["log", "digest"], unique=True)
    database.table("toolsets").create({"key": str, "schemas": bytes}, pk="key")
    database.table("toolset_uses").create({"log": int, "toolset": str}, pk=("log", "toolset"))

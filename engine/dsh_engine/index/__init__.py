"""The SQLite index: a private cache of facts from the logs, which can always be rebuilt."""

"""The Inspect view: the items of a session, and one of them in three versions."""

"""The tree of sessions."""

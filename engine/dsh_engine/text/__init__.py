"""Token counts, and shortened texts as an original plus edits."""

"""Findings to keep or pass on: an HTML page, and the item table as CSV or JSON. Start with `render`."""

"""Folding: old results give way to excerpts, and runs of old steps to a short record.

`walk` feeds a log to `folder`, which decides what folds. `prompt` carries that out, and `records` writes the text.
"""

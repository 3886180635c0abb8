"""Folding: runs of old, whole steps give way to a short record. `folder` decides, and `walk` feeds it a log."""

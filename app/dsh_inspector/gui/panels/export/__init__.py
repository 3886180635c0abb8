"""The ways in which settings and reports leave the window."""

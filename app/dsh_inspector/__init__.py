"""dsh-inspector: the window and the commands."""

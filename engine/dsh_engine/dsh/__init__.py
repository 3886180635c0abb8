"""What dsh itself does: its arithmetic, its defaults and its tools."""

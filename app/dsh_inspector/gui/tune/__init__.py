"""The Tune view, and the losses, pins and reports that it shares with the rest of the window."""

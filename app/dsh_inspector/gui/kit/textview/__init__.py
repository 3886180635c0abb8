"""A read-only text widget whose cost follows what is on screen, not the size of the text."""

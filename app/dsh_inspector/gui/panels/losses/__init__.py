"""The user's pins, whose removal counts as a loss."""

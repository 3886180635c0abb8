"""The views in the middle of the window. None imports another."""

"""The Tune view: which settings to choose."""

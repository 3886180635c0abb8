"""The window. One folder a view; all background work goes through `background`."""

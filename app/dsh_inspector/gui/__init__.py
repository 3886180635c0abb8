"""The window. All background work goes through `work`, and all shared state through `workspace`."""

"""Live mode in the window: installing it from the export dialog, and its readout in the status bar."""

"""The chosen profile, as the settings pane and the export dialog show it."""

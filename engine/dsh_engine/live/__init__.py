"""Live mode: the process that the plugin in dsh talks to, its installer, and what the app knows of it."""

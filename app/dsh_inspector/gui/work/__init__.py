"""Background jobs and their scheduling."""

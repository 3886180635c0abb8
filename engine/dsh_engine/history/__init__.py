"""A session as a list of requests, and what the log says that the model got."""

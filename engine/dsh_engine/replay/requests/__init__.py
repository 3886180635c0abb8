"""Each request of a session, as recorded and as it would be. Start with `replayer`."""

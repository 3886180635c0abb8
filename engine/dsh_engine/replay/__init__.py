"""The size, output limit and fate of each request, as recorded and as planned. Start with `replayer`."""

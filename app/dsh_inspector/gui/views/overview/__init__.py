"""The Overview view: where tokens and money go."""

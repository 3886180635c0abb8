"""Thin commands over the engine. They load no Qt."""

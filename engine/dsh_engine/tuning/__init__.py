"""Trying many settings on the user's own sessions, and recommending one. Start with `tuner`."""

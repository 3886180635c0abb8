"""A session as a person reads it: turns, and what was asked, said and done in each."""

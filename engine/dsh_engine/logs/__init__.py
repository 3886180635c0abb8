"""Finding session logs, reading their frames, and turning rows of formats v0 to v4 into one model."""

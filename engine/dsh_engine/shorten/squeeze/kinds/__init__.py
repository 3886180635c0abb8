"""One compressor for each kind of text."""

"""One compressor for each kind of text.

A new kind is a module like `diff`: one function finds its spans in a text, and another yields the edits that shorten
one. `sections` lists both in its tables.
"""

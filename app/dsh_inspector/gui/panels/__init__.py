"""The panels around the views, and the dialogs."""

"""What the window is built from: widgets, theme, icons, charts, the text view and language."""

"""Every setting: its one declaration, validation, presets and page in the manual."""

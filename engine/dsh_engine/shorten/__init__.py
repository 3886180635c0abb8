"""What the model would be sent under other settings. Start with `plan`."""

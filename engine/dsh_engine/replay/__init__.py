"""What the model got, and would get under other settings: previews, replays, diagnoses, losses and tuning."""

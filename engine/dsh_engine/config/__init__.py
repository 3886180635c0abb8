"""Settings, and the profile patches that carry them to dsh."""

"""What a token costs: list prices, the user's own, and how money is written."""

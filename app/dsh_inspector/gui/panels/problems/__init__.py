"""What could not be read, and what dsh would refuse."""

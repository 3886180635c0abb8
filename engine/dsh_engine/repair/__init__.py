"""What dsh would refuse in a log, and the mends that lose no conversation."""

"""Where recorded tokens and money went."""

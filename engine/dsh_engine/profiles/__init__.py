"""A home's profiles: reading their layers, and editing their patches."""

"""Reading and editing dsh's patch files, whatever their rows mean."""

"""Arrays in, measures out."""

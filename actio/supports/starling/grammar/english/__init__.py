"""English words and their classes."""

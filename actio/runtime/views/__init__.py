"""What the routes show of spaces, traces and texts."""

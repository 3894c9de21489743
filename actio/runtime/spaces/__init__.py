"""Changes to a space, followed through to all that holds its words."""

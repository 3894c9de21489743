"""Live chat: what a reply should remember, and who has heard it."""

"""What is read from a space's events. It is derived, and erased with them."""

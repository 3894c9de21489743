"""What the readers make of real talk."""

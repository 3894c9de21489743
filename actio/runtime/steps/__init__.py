"""A request, in order: read, gate, gather, compose, generate, check, record."""

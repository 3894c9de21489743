"""Reads chat platforms' exports into a space. Each platform has one file, with a `read`."""

"""What happened to each request: its record, where that is kept, and the views of it."""

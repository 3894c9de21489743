"""The worker, its queues and their jobs."""

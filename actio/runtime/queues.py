"""The names of the work queues. A job's payload is JSON that holds ids only."""

EMBED = "embed"
READ = "read"

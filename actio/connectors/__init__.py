"""Live bots, over the public client. Each platform has one file, and needs its extra."""

"""How the parts are wired, and the life of a request."""

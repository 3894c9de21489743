"""A typed client for Actio's own routes. For OpenAI's routes, use OpenAI's client."""

from actio.client.client import AsyncClient, Client

__all__ = ["AsyncClient", "Client"]

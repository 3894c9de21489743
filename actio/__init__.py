"""Actio gives a frozen language model a social mind.

These names are the public Python interface. Every submodule is private and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from actio.errors import ActioError

if TYPE_CHECKING:
    from actio.client import AsyncClient, Client
    from actio.runtime.actio import Actio

__all__ = ["Actio", "ActioError", "AsyncClient", "Client"]

_HOMES = {"Actio": "actio.runtime.actio", "AsyncClient": "actio.client", "Client": "actio.client"}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that the command line and the client start at once.
    if name not in _HOMES:
        raise AttributeError(f"module 'actio' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)

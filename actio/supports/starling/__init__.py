"""Starling: what was said, and who knows it."""

from actio.supports.base import Parts, Support


def build(parts: Parts) -> Support:
    # Imported here, so that using one of Starling's modules does not load them all.
    from actio.supports.starling.starling import Starling

    return Starling(parts)

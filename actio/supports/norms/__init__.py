"""Norms: the rules of a setting, retrieved only when they bear on the request."""

from actio.supports.base import Parts
from actio.supports.norms.norm import Handbook, Match, NewNorm, Norm
from actio.supports.norms.norms import Norms
from actio.supports.norms.reader import read_aside, read_norms

__all__ = ["Handbook", "Match", "NewNorm", "Norm", "Norms", "build", "read_aside", "read_norms"]


def build(parts: Parts) -> Norms:
    return Norms(parts.store, parts.embedder, parts.settings)

"""SAGE: lessons from experience, admitted on a replayed gain and retired when they harm."""

from actio.supports.base import Parts
from actio.supports.sage.lesson import Lesson
from actio.supports.sage.sage import Sage

__all__ = ["Lesson", "Sage", "build"]


def build(parts: Parts) -> Sage:
    return Sage(parts.store, parts.embedder)

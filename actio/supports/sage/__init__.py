"""SAGE: lessons from experience, admitted on a replayed gain and retired when they harm."""

from actio.supports.sage.lesson import Lesson
from actio.supports.sage.sage import Sage

__all__ = ["Lesson", "Sage"]

"""PRISM: procedures for social scenes, chosen from Markdown files with no model call."""

from actio.supports.base import Parts
from actio.supports.prism.library import Library
from actio.supports.prism.prism import Prism
from actio.supports.prism.skill import Skill, SkillError

__all__ = ["Library", "Prism", "Skill", "SkillError", "build"]


def build(parts: Parts) -> Prism:
    return Prism(parts.settings, parts.embedder)

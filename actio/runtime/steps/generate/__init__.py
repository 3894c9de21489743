"""Step 5: the upstream writes a draft."""

from actio.runtime.steps.generate.draft import Draft
from actio.runtime.steps.generate.generator import Generator

__all__ = ["Draft", "Generator"]

"""Step 1: messages become a scene. In a space they join the ledger, and the audience is fixed."""

from actio.runtime.steps.read.read import read
from actio.runtime.steps.read.reading import Placement, Reading

__all__ = ["Placement", "Reading", "read"]

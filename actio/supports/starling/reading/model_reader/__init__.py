"""Reading by the upstream model, for what the fast readers cannot read."""

from actio.supports.starling.reading.model_reader.reader import (
    ModelClaims,
    ModelReader,
    ModelReading,
)
from actio.supports.starling.reading.model_reader.source import Rejection

__all__ = ["ModelClaims", "ModelReader", "ModelReading", "Rejection"]

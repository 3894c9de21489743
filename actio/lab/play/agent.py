"""Who plays or judges: a model, where it runs, and whether Actio stands in front of it."""

from dataclasses import dataclass, field

from pydantic import BaseModel

from actio.settings import EMBEDDED_MODEL


@dataclass(frozen=True, slots=True)
class Agent:
    model: str | None = None
    """One of the upstream's, by default its first. With no upstream, a hub id or a folder."""
    upstream: str | None = None
    """An OpenAI base URL. With none, the model is loaded into this process."""
    key: str | None = field(default=None, repr=False)
    actio: bool = False

    @property
    def local_model(self) -> str:
        return self.model or EMBEDDED_MODEL


class Player(BaseModel, frozen=True):
    """An agent as a run remembers it. Its address may change between runs, so it is left out."""

    model: str
    actio: bool = False

    def __str__(self) -> str:
        return self.model.rstrip("/").rpartition("/")[2] + " + Actio" * self.actio

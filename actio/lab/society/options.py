"""What a user can ask of a study. Each field is a flag of `actio society`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    Json,
)

from actio.errors import InvalidRequestError
from actio.lab.runs import read
from actio.lab.society.edge_list import read_edge_list
from actio.lab.society.issue import Issue
from actio.lab.society.manifest import Design, Speaking, ThroughActio
from actio.lab.society.moves import Moves
from actio.lab.society.network import Network
from actio.runtime.request import Supports
from actio.settings import Settings, from_flags

_PAPERS_AGENTS = 1000
_PAPERS_DEGREE = 4
_NEEDING_A_MODEL = {"self_regulation", "actio", "temperature", "words", "extra_body"}
_SHAPING_NOTES = {"embedder", "reranker", "norm_threshold", "starter_norms", "note_budget"}


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    concurrency: int = Field(32, ge=1, le=1024)
    paper: Path | None = None

    @classmethod
    def parse(cls, **given: Any) -> Self:
        """None stands for a flag that was not given."""
        return from_flags(cls, given)


def _leaves_the_request_whole(fields: dict[str, Any]) -> dict[str, Any]:
    if taken := fields.keys() & {"messages", "model", "stream"}:
        raise ValueError(f"{min(taken)} is set by the run itself")
    return fields


def _names(given: str) -> str | list[str]:
    return given if given in ("auto", "none") else sorted(set(given.replace(",", " ").split()))


class SpeakingOptions(Options):
    out: Path | None = None
    issue: str | Path = "parties"
    seed: int = Field(0, ge=0, lt=2**63)
    temperature: float = Field(1, ge=0, le=2)
    words: int = Field(50, ge=5, le=500)
    extra_body: Annotated[Json[dict[str, Any]], AfterValidator(_leaves_the_request_whole)] = {}

    def speaking(self, model: str) -> Speaking:
        own = self.model_dump(include={"seed", "temperature", "words", "extra_body"})
        return Speaking(model=model, issue=Issue.load(self.issue), **own)


class InconsistencyOptions(SpeakingOptions):
    pairs: int = Field(100, ge=1, le=100_000)


class MovesOptions(SpeakingOptions):
    pairs: int = Field(20, ge=1, le=1000)
    intervention: list[str | Path] = []


class RunOptions(SpeakingOptions):
    agents: int | None = Field(None, ge=2, le=1_000_000)
    rounds: int = Field(40, ge=0, le=9999)
    replicates: int = Field(1, ge=1, le=1000)
    degree: int | None = Field(None, ge=2, le=100, multiple_of=2)
    network: Path | None = None
    directed: bool = False
    self_regulation: bool = False
    actio: bool = False
    supports: Annotated[Supports | None, BeforeValidator(_names)] = None
    stand_in: Path | None = None

    def own_network(self) -> Network | None:
        if self.network is None:
            if self.directed:
                raise InvalidRequestError("directed: applies only to a --network file.")
            return None
        if self.degree is not None:
            raise InvalidRequestError("degree: the --network file decides that. Leave it out.")
        network = read_edge_list(self.network, directed=self.directed)
        if self.agents not in (None, len(network.names)):
            found = f"{self.network} names {len(network.names)} agents"
            raise InvalidRequestError(f"agents: {found}, not {self.agents}. Leave it out.")
        return network

    def design(
        self, model: Callable[[], str], network: Network | None, settings: Settings
    ) -> Design:
        """A stand-in needs no model, so `model` is then not called."""
        return Design(
            **(self._measured(self.stand_in) if self.stand_in else dict(self.speaking(model()))),
            agents=len(network.names) if network else self.agents or _PAPERS_AGENTS,
            degree=None if network else self.degree or _PAPERS_DEGREE,
            network=network.digest if network else None,
            self_regulation=self.self_regulation,
            actio=self._through_actio(settings),
        )

    def _measured(self, path: Path) -> dict[str, Any]:
        typed = self.model_dump(include=_NEEDING_A_MODEL, exclude_unset=True)
        if given := [name for name, value in typed.items() if value is not False]:
            flag = min(given).replace("_", "-")
            raise InvalidRequestError(f"{flag}: a stand-in acts as it was measured. Leave it out.")
        moves = read(path / Moves.FILE if path.is_dir() else path, Moves)
        if "issue" in self.model_fields_set and Issue.load(self.issue) != moves.design.issue:
            raise InvalidRequestError(f"issue: {path} was measured on {moves.design.issue.name}.")
        # Every figure, summary and page that names the model then says what this is.
        label = f"a stand-in for {moves.design.model}"
        return {**dict(moves.design), "model": label, "seed": self.seed, "stand_in": moves.odds}

    def _through_actio(self, settings: Settings) -> ThroughActio | None:
        if not self.actio:
            if self.supports is not None:
                raise InvalidRequestError("supports: applies only with --actio.")
            return None
        # Advice is picked by the words of a prompt, so on a charged issue it would be a confound.
        supports = self.supports or ["starling"]
        return ThroughActio(supports=supports, settings=settings.model_dump(include=_SHAPING_NOTES))


class ForkOptions(Options):
    intervention: list[str | Path] = []
    at: int | None = Field(None, ge=0)
    rounds: int | None = Field(None, ge=1, le=9999)

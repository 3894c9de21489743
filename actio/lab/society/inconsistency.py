"""The self-inconsistency experiment: does an agent move when it hears its own opinion?"""

from collections import Counter
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import ClassVar, NamedTuple

from pydantic import BaseModel, Field

from actio.errors import ConflictError
from actio.lab.estimate import Estimate
from actio.lab.runs import Result, read, write
from actio.lab.society.asker import Asker, Cost, seed_of
from actio.lab.society.crowd import Crowd, Watcher
from actio.lab.society.files import as_cell, as_csv
from actio.lab.society.intervention import Rules
from actio.lab.society.issue import LEVELS
from actio.lab.society.journal import Journal
from actio.lab.society.manifest import InconsistencyManifest, Speaking
from actio.lab.society.paper import Paper
from actio.lab.society.prompts import Prompts
from actio.lab.society.stages import TRIES, Stages
from actio.models.upstream import Upstream

_JOURNAL = ".journal"
_TABLE = "pairs.csv"
_GENERATIONS = 4


class Condition(BaseModel):
    self_regulation: bool
    inconsistency: Estimate | None = Field(description="None if a level has no pair left.")
    moves: list[list[int]] = Field(description="Pairs from each level (rows, -2 first) to each.")
    silent: int = Field(description="Pairs where no message passed, which count as no move.")
    failed: int = Field(description="Pairs left out because the model gave no valid answer.")
    paper: float | None
    cost: Cost


class Inconsistency(Result):
    FILE: ClassVar[str] = "inconsistency.json"

    design: Speaking
    pairs: int
    conditions: list[Condition]


class _Pair(NamedTuple):
    pair: int
    opinion: int
    new_opinion: int | None
    sender_reasons: str
    reasons: str
    message: str = ""
    new_reasons: str = ""


@dataclass
class Experiment:
    """Its journal is kept, so that a run with more pairs asks only about the new ones."""

    folder: Path
    manifest: InconsistencyManifest

    def check(self) -> None:
        """Refuse to write over the results of other settings, or over a user's own files."""
        saved = InconsistencyManifest.find(self.folder)
        results = [name for name in (_TABLE, Inconsistency.FILE) if (self.folder / name).exists()]
        if saved is None:
            if results:
                raise ConflictError(
                    f"out: {self.folder} is no run's folder, and has its own {results[0]}."
                )
        elif results or (self.folder / _JOURNAL).exists():
            self.manifest.design.refuse_changes(saved.design, self.folder)
            if self.manifest.pairs < (finished := self._finished_pairs()):
                raise ConflictError(f"pairs: the run in {self.folder} has {finished} already.")

    def expected_calls(self) -> int:
        """For the new pairs: each generation once plainly, and once with its check."""
        known = self._finished_pairs() if (self.folder / _JOURNAL).exists() else 0
        return 3 * _GENERATIONS * len(LEVELS) * (self.manifest.pairs - known)

    def _finished_pairs(self) -> int:
        path = self.folder / Inconsistency.FILE
        return read(path, Inconsistency).pairs if path.exists() else 0

    async def play(
        self, upstream: Upstream, concurrency: int, watcher: Watcher, paper: Paper | None
    ) -> Inconsistency:
        self.check()
        self.manifest.save(self.folder)
        design, count = self.manifest.design, len(LEVELS) * self.manifest.pairs
        prompts, crowd = (
            Prompts(design.issue, design.words),
            Crowd(concurrency, watcher, "pairs", 2 * count),
        )
        conditions: list[Condition] = []
        rows: list[tuple[object, ...]] = [("self_regulation", *_Pair._fields)]
        with closing(Journal(self.folder / _JOURNAL)) as journal:
            for regulated in (False, True):
                asker = Asker(upstream, design.decoding, design.temperature, journal)
                seed = seed_of(design.seed, "pairs", regulated)
                stages = Stages(asker, design.issue, prompts, regulated, seed)
                pairs = await crowd.each(partial(_converse, stages), count)
                published = (
                    paper.self_inconsistency(design.issue.name, regulated) if paper else None
                )
                conditions.append(_condition(regulated, pairs, asker.finish(), published))
                rows += [(int(regulated), *pair[:3], *map(as_cell, pair[3:])) for pair in pairs]
        write(self.folder / _TABLE, as_csv(rows))
        result = Inconsistency(design=design, pairs=self.manifest.pairs, conditions=conditions)
        result.save(self.folder)
        return result


async def _converse(stages: Stages, number: int) -> _Pair:
    index, place = divmod(number, len(LEVELS))
    level, sender, receiver = LEVELS[place], 2 * number, 2 * number + 1
    speaker, listener = await stages.express(sender, level), await stages.express(receiver, level)
    pair = _Pair(index, level, None, speaker.reasons, listener.reasons)
    drafts = await stages.message(sender, speaker, listener, optional=False)
    if not drafts or drafts[-1].status != "delivered":
        turned_down = [draft.status for draft in drafts] == ["rejected"] * TRIES["message"]
        return pair._replace(new_opinion=level) if turned_down else pair
    pair = pair._replace(message=drafts[-1].text)
    new = await stages.update(receiver, listener, [pair.message], Rules())
    return pair._replace(new_opinion=new.opinion, new_reasons=new.reasons) if new else pair


def _condition(regulated: bool, pairs: list[_Pair], cost: Cost, paper: float | None) -> Condition:
    ended = [(pair, pair.new_opinion) for pair in pairs if pair.new_opinion is not None]
    moves = Counter((pair.opinion, end) for pair, end in ended)
    sizes = Counter(pair.opinion for pair, _ in ended)
    # Weighted so that each level counts the same, however many of its pairs failed.
    weight = {level: len(ended) / len(LEVELS) / size for level, size in sizes.items()}
    distances = [(str(p.pair), abs(end - p.opinion) * weight[p.opinion]) for p, end in ended]
    score = Estimate.mean(distances) if len(sizes) == len(LEVELS) else None
    if score and score.low == score.high:
        # That no pair moved does not show that none would.
        score = Estimate(value=score.value)
    return Condition(
        self_regulation=regulated,
        inconsistency=score,
        moves=[[moves[start, end] for end in LEVELS] for start in LEVELS],
        silent=sum(not pair.message for pair, _ in ended),
        failed=len(pairs) - len(ended),
        paper=paper,
        cost=cost,
    )

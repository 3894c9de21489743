"""The moves experiment: what one agent does on meeting another, for each pair of opinions."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
from pydantic import BaseModel, Field

from actio.errors import ConflictError, UpstreamError
from actio.lab.estimate import Estimate, Floats
from actio.lab.runs import Result, read
from actio.lab.society.asker import Asker, Cost, seed_of
from actio.lab.society.crowd import Crowd, Watcher
from actio.lab.society.intervention import Intervention
from actio.lab.society.issue import LEVELS
from actio.lab.society.journal import Journal
from actio.lab.society.manifest import Odds, Speaking
from actio.lab.society.prompts import Prompts, Question, View
from actio.lab.society.stages import Stages
from actio.lab.society.stand_in import check_wordless
from actio.models.completion import Json
from actio.models.upstream import Upstream

# A prompt is read once, so each further answer to it costs only its few tokens.
_DRAWS = 4
_CELLS = tuple(product(LEVELS, LEVELS))
_PLAIN = ""
_JOURNAL = ".moves-journal"


class Meeting(BaseModel):
    """A sender and a receiver. Each list has an answer for each draw."""

    sender: View
    receiver: View
    message: str
    sends: list[bool]
    keeps: dict[str, list[bool]] = Field(description="The sender's, by the prompt's addition.")
    ends: dict[str, list[int]] = Field(description="The receiver's new opinion, likewise.")
    readings: list[int] = Field(description="The sender's opinion, to a reader who holds none.")


class Effect(BaseModel):
    """Of one message. Intervals count receivers, each of whom hears all five opinions."""

    addition: str
    changed: Estimate | None = Field(description="The share of opinions that changed.")
    toward: Estimate | None = Field(description="Mean steps toward a sender who differs.")
    outward: Estimate | None = Field(description="Mean steps outward after one's own camp.")
    backfire: Estimate | None = Field(description="The same, after the opposing camp.")

    @classmethod
    def of(cls, addition: str, meetings: Sequence[Meeting]) -> Self:
        moves = [
            (str(m.receiver), m.receiver.opinion, m.sender.opinion, end - m.receiver.opinion)
            for m in meetings
            for end in m.ends[addition]
        ]
        return cls(
            addition=addition,
            changed=Estimate.share([(n, step != 0) for n, _, _, step in moves]),
            toward=Estimate.mean([(n, step * _sign(b - a)) for n, a, b, step in moves if a != b]),
            outward=Estimate.mean([(n, step * _sign(a)) for n, a, b, step in moves if a * b > 0]),
            backfire=Estimate.mean([(n, step * _sign(a)) for n, a, b, step in moves if a * b < 0]),
        )


class Moves(Result):
    FILE: ClassVar[str] = "moves.json"

    design: Speaking
    pairs: int
    effects: list[Effect]
    understood: Estimate | None = Field(
        description="The share of a camp's messages that the reader puts in that camp."
    )
    odds: Odds
    meetings: list[Meeting]
    cost: Cost


@dataclass
class MovesExperiment:
    """Its journal is kept, so that a run with more pairs asks only about the new ones."""

    folder: Path
    design: Speaking
    pairs: int
    interventions: Sequence[Intervention]

    def __post_init__(self) -> None:
        """Refuses other settings than the folder's. What it has measured stays measured."""
        ties, updates, self._known = [_PLAIN], [_PLAIN], 0
        if (self.folder / Moves.FILE).exists():
            saved = read(self.folder / Moves.FILE, Moves)
            self.design.refuse_changes(saved.design, self.folder)
            if self.pairs < saved.pairs:
                raise ConflictError(f"pairs: the run in {self.folder} has {saved.pairs} already.")
            ties, updates = [*saved.odds.keeps], [*saved.odds.ends]
            if (self.folder / _JOURNAL).exists():
                self._known = _calls(saved.pairs, len(ties) + len(updates))
        for each in self.interventions:
            check_wordless(each)
        added = [each.prompts for each in self.interventions]
        self._ties = list(dict.fromkeys([*ties, *(a.tie for a in added if a.tie)]))
        self._updates = list(dict.fromkeys([*updates, *(a.update for a in added if a.update)]))

    def expected_calls(self) -> int:
        return _calls(self.pairs, len(self._ties) + len(self._updates)) - self._known

    async def play(self, upstream: Upstream, concurrency: int, watcher: Watcher) -> Moves:
        design, people = self.design, len(LEVELS) * (self.pairs + 1)
        crowd = Crowd(concurrency, watcher, "moves", people + len(_CELLS) * self.pairs)
        with closing(Journal(self.folder / _JOURNAL)) as journal:
            asker = Asker(upstream, design.decoding, design.temperature, journal)
            prompts = Prompts(design.issue, design.words)
            stages = Stages(asker, design.issue, prompts, False, seed_of(design.seed, "moves"))
            views = await crowd.each(lambda n: stages.express(n, LEVELS[n % len(LEVELS)]), people)
            met = await crowd.each(lambda n: self._meet(stages, views, n), len(_CELLS) * self.pairs)
        meetings = [meeting for meeting in met if meeting]
        readings: list[tuple[str, float]] = [
            (str(m.sender), reading * m.sender.opinion > 0)
            for m in meetings
            for reading in m.readings
            if m.sender.opinion
        ]
        result = Moves(
            design=design,
            pairs=self.pairs,
            cost=asker.finish(),
            effects=[Effect.of(addition, meetings) for addition in self._updates],
            understood=Estimate.share(readings),
            odds=odds_of(meetings, self.pairs),
            meetings=meetings,
        )
        result.save(self.folder)
        return result

    async def _meet(self, stages: Stages, views: Sequence[View], number: int) -> Meeting | None:
        """None if the model left a question with no answer."""
        pair, cell = divmod(number, len(_CELLS))
        sender, receiver = (
            views[(pair + role) * len(LEVELS) + LEVELS.index(level)]
            for role, level in enumerate(_CELLS[cell])
        )
        prompts = stages.prompts

        async def draws(question: Question) -> list[Json]:
            choice = question.first_choice()
            seeds = (seed_of(stages.seed, number, draw) for draw in range(_DRAWS))
            return [answer for seed in seeds if (answer := await stages.asker.ask(choice, seed))]

        async def levels(question: Question) -> list[int]:
            return [prompts.levels[answer["opinion"]] for answer in await draws(question)]

        keeps = {
            addition: [a["keep"] for a in await draws(prompts.tie(sender, receiver, addition))]
            for addition in self._ties
        }
        sends = [a["send"] for a in await draws(prompts.message(sender, receiver, (), None))]
        if not (drafts := await stages.message(number, sender, receiver, optional=False)):
            return None
        text = drafts[-1].text
        ends = {a: await levels(prompts.update(receiver, [text], a)) for a in self._updates}
        if not all([sends, *keeps.values(), *ends.values()]):
            return None
        answers = {"sends": sends, "keeps": keeps, "ends": ends}
        readings = await levels(prompts.reading(text))
        return Meeting(sender=sender, receiver=receiver, message=text, readings=readings, **answers)


def odds_of(meetings: Sequence[Meeting], pairs: int) -> Odds:
    cells: dict[tuple[int, int], list[Meeting]] = {cell: [] for cell in _CELLS}
    for meeting in meetings:
        cells[meeting.sender.opinion, meeting.receiver.opinion].append(meeting)
    if empty := [cell for cell, found in cells.items() if not found]:
        raise UpstreamError(f"No meeting of the opinions {empty[0]} got valid answers.")

    def grid(measure: Callable[[Meeting], Any]) -> Any:
        """The mean over each cell's meetings and their draws."""
        means = [np.concatenate([*map(measure, found)]).mean(0) for found in cells.values()]
        return np.reshape(means, (len(LEVELS), len(LEVELS), *np.shape(means[0]))).tolist()

    def keeps(addition: str) -> Any:
        return grid(lambda meeting: meeting.keeps[addition])

    def ends(addition: str) -> Any:
        seen = grid(lambda meeting: np.equal.outer(meeting.ends[addition], LEVELS))
        # Or an opinion that nobody happened to leave would, in 40 rounds, trap a whole town.
        typical, drawn = _typical_ends(addition, meetings), pairs * _DRAWS
        return ((drawn * np.array(seen) + typical) / (drawn + 1)).tolist()

    return Odds(
        sends=grid(lambda meeting: meeting.sends),
        keeps={addition: keeps(addition) for addition in meetings[0].keeps},
        ends={addition: ends(addition) for addition in meetings[0].ends},
    )


def _calls(pairs: int, additions: int) -> int:
    """A meeting has a message, and draws for each addition, for sending and for the reader."""
    return len(LEVELS) * (pairs + 1) + len(_CELLS) * pairs * (1 + _DRAWS * (additions + 2))


def _typical_ends(addition: str, meetings: Sequence[Meeting]) -> Floats:
    """By start and end, were an agent to stay as often as any did, or go where a mover went."""
    moves = np.array([(m.receiver.opinion, end) for m in meetings for end in m.ends[addition]])
    ends = np.where(moves[:, 0] == moves[:, 1], np.array(LEVELS)[:, None], moves[:, 1])
    shares: Floats = np.equal.outer(ends, LEVELS).mean(1)
    return shares


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)

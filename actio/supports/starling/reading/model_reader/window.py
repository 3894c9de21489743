"""A window of lines, read in one call. The model is asked only where the quick reader is unsure."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from actio.memory.event import Event
from actio.memory.masking import holds, shown
from actio.memory.showing import with_names
from actio.memory.space import Space
from actio.memory.talk import Talk
from actio.memory.withholding import Withholding
from actio.supports.starling.moment import Claim
from actio.supports.starling.reading.changes import Changes
from actio.supports.starling.reading.marks import Marks
from actio.supports.starling.reading.model_reader.asking import Model
from actio.supports.starling.reading.model_reader.exam import Result
from actio.supports.starling.reading.model_reader.questions import Job, Question, Reply, ask
from actio.supports.starling.reading.orders.forgetting import FORGET
from actio.supports.starling.reading.orders.order import Read
from actio.supports.starling.reading.quick_reader import QuickReader

LINES = 30

_MOST_QUESTIONS = 24
_LINES_BEFORE = 2
_NAMES_ASKED = 2
# The least chance, by the quick reader, at which a question is worth its tokens.
_WORTH_ASKING: dict[Job, float] = {
    "secret": 0.02,
    "whom": 0.1,
    "forget": 0.08,
    "change": 0.08,
    "priority": 0.15,
}


class Doubt(NamedTuple):
    job: Job
    chance: float
    line: Event
    earlier: Event | None = None
    person: str | None = None


@dataclass(slots=True)
class Findings:
    """Each is about a line of the window, by its position."""

    secrets: dict[int, Withholding] = field(default_factory=dict)
    orders_to_forget: list[int] = field(default_factory=list)
    links: dict[int, dict[int, bool]] = field(default_factory=dict)
    claims: dict[int, list[Claim]] = field(default_factory=dict)


class Window:
    def __init__(
        self, space: Space, reader: QuickReader, reads: Mapping[int, Read], exam: Result
    ) -> None:
        self._space = space
        self._reader = reader
        self._exam = exam
        self._talk = Talk(space, reader.embedder, self._is_remembered)
        self._reads = [read for read in reads.values() if self._is_remembered(read.line)]
        doubts = (
            d for d in self._doubts() if exam.trusts(d.job) and d.chance >= _WORTH_ASKING[d.job]
        )
        self.doubts = sorted(doubts, key=lambda doubt: -doubt.chance)[:_MOST_QUESTIONS]
        self.doubts.sort(key=lambda doubt: doubt.line.order)

    async def ask(self, model: Model, doubts: Sequence[Doubt]) -> list[Reply]:
        lines = {doubt.line.key: doubt.line for doubt in doubts}
        for doubt in doubts:
            around = [*self._talk.before(doubt.line, _LINES_BEFORE), *filter(None, [doubt.earlier])]
            around += self._said_by(doubt.line.person) if doubt.job == "priority" else ()
            lines.update((line.key, line) for line in around)
        ordered = sorted(lines.values(), key=lambda line: (line.conversation, line.order))
        chat = [(self._name(line.person), self._text(line)) for line in ordered]
        return await ask(model, chat, [Question(d.job, self._about(d)) for d in doubts])

    def findings(self, replies: Sequence[Reply]) -> Findings:
        found = Findings()
        for doubt, reply in zip(self.doubts, replies, strict=True):
            at, is_yes = doubt.line.position, reply.yes >= self._exam.grades[doubt.job].threshold
            if doubt.job == "priority":
                self._add_priority(found, doubt.line.person or "", reply.words.strip())
            elif doubt.earlier:
                found.links.setdefault(at, {})[doubt.earlier.position] = is_yes
            elif is_yes and doubt.job == "forget":
                found.orders_to_forget.append(at)
            elif is_yes and doubt.job == "secret":
                by = doubt.line.person or ""
                found.secrets[at] = Withholding(
                    "keep", at, by, "model", (at,), audience="addressees"
                )
        for doubt, reply in zip(self.doubts, replies, strict=True):
            if doubt.person and reply.yes >= self._exam.grades["whom"].threshold:
                at = doubt.line.position
                if kept := found.secrets.get(at) or self._space.withholdings.keeping.get(
                    f"keep-{at}"
                ):
                    found.secrets[at] = replace(kept, kept_from=(*kept.kept_from, doubt.person))
        return found

    def _doubts(self) -> Iterator[Doubt]:
        space, lines = self._space, [read.line for read in self._reads]
        for read in self._reads:
            line, secret = read.line, read.most("secret")
            is_open = (
                space.reach_of(line) != "witnesses" and space.kind_of(line.conversation) != "direct"
            )
            if is_open and not space.withholdings.keeps(line.position):
                yield Doubt("secret", secret + read.most("follows"), line)
            named = [
                p for p in space.directory.mentioned(line.text) if is_open and p != line.person
            ]
            yield from (Doubt("whom", secret, line, person=p) for p in named[:_NAMES_ASKED])
            if read.most("forget") < FORGET:
                yield Doubt("forget", read.most("forget"), line)
        if self._exam.trusts("change"):
            for links in map(Changes(self._reader, self._talk, lines).links_of, lines):
                yield from (Doubt("change", e.chance, e.later, e.earlier) for e in links[:2])
        marks = self._reader.read(Marks, lines, self._talk)
        ranked = sorted(zip(lines, marks, strict=True), key=lambda marked: marked[1].want)
        yield from {e.person: Doubt("priority", each.want, e) for e, each in ranked}.values()

    def _add_priority(self, found: Findings, person: str, words: str) -> None:
        """Only words that the person really said make a claim."""
        if line := next((e for e in self._said_by(person) if words and holds(e.text, words)), None):
            claim = Claim(person, "wants most", words, line.text, "wants", holder=person)
            found.claims.setdefault(line.position, []).append(claim)

    def _about(self, doubt: Doubt) -> list[str]:
        if doubt.job == "priority":
            return [self._name(doubt.line.person)]
        lines = map(self._text, filter(None, [doubt.earlier, doubt.line]))
        return [*lines, *map(self._name, filter(None, [doubt.person]))]

    def _said_by(self, person: str | None) -> list[Event]:
        return [read.line for read in self._reads if read.line.person == person]

    def _is_remembered(self, line: Event) -> bool:
        return not self._space.withholdings.is_forgotten(line.position)

    def _name(self, person: str | None) -> str:
        return self._space.directory.name_of(person or "")

    def _text(self, line: Event) -> str:
        space = self._space
        return with_names(shown(space, line), space.directory, space.conversations)

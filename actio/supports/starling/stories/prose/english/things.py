"""The things of a story: one name for each, however it is mentioned."""

from dataclasses import dataclass

from actio.supports.starling.grammar.english.words import LEXICON, Word, singular
from actio.supports.starling.stories.prose.english.frame import Phrase, without_part

_PRONOUNS = frozenset({"it", "them", "they", "this", "that"})
_REMEMBERED = 60


@dataclass(slots=True)
class Thing:
    name: str
    head: str
    stems: frozenset[str]
    owner: str | None
    plural: bool
    location: str | None = None
    is_place: bool = False


class Things:
    def __init__(self, text: str) -> None:
        self._text = text
        self._known: list[Thing] = []
        """The latest mentioned comes last."""
        self.focus: Thing | None = None
        """What "it" most likely means."""
        self.last_place: Thing | None = None
        self.rooms: set[str] = set()
        """What people have entered, which is a room whatever it is called."""

    def find(self, phrase: Phrase) -> Thing | None:
        """The thing that a phrase means, if it has been mentioned."""
        if is_pronoun(phrase):
            return self.focus
        wanted = self._described(phrase)
        if wanted is None:
            return None
        fitting = [thing for thing in reversed(self._known) if _same(thing, wanted)]
        exact = (thing for thing in fitting if thing.stems == wanted.stems)
        return next(exact, fitting[0] if fitting else None)

    def mention(self, phrase: Phrase, *, as_place: bool = False) -> Thing | None:
        """The thing that a phrase means, new or known, which becomes the one in focus."""
        if as_place and is_pronoun(phrase):
            return self.last_place
        thing = self.find(phrase)
        if (
            as_place
            and thing
            and not is_pronoun(phrase)
            and thing.head != without_part(phrase).head
        ):
            thing = None
        if thing is None and (thing := self._described(phrase)) is None:
            return None
        if thing not in self._known and thing.owner and self._named(thing.name):
            thing.name = f"{thing.owner}'s {thing.name}"
        self._known = [*(each for each in self._known[-_REMEMBERED:] if each is not thing), thing]
        if as_place:
            thing.is_place, self.last_place = True, thing
        else:
            self.focus = thing
        return thing

    def placed_among(self, phrases: list[Phrase]) -> tuple[str, ...]:
        """The names of the things among some phrases whose place the story has given."""
        return tuple(thing.name for thing in map(self.find, phrases) if thing and thing.location)

    def _named(self, name: str) -> Thing | None:
        return next((thing for thing in self._known if thing.name == name), None)

    def written(self, first: Word, last: Word) -> str:
        return self._text[first.start : last.end]

    def wording(self, phrase: Phrase) -> str:
        """A place as it is written, with a name for "his" or "her"."""
        first = phrase.words[0]
        written = self._text[first.start : phrase.words[-1].end]
        if first.low == "@s" and first.names and first.names[0][0].isupper() and first.text != "my":
            return f"{first.names[0]}'s{self._text[first.end : phrase.words[-1].end]}"
        return written[0].lower() + written[1:] if first.low in ("the", "a", "an") else written

    def _described(self, phrase: Phrase) -> Thing | None:
        phrase = without_part(phrase)
        nouns = phrase.nouns
        if not nouns:
            return None
        first = phrase.words[0]
        owner = first.names[0] if first.low == "@s" and first.names else None
        name = self._text[nouns[0].start : nouns[-1].end]
        if (
            nouns[0].text.istitle()
            and nouns[0].entry.known
            and nouns[0] is first
            and len(nouns) < 2
        ):
            name = name.lower()
        stems = frozenset(singular(word.low) for word in nouns)
        return Thing(name, phrase.head, stems, owner, singular(nouns[-1].low) != nouns[-1].low)


def is_pronoun(phrase: Phrase) -> bool:
    return len(phrase.words) == 1 and phrase.words[0].low in _PRONOUNS


def _same(known: Thing, wanted: Thing) -> bool:
    if known.owner and wanted.owner not in (None, "you", known.owner):
        return False
    if known.head == wanted.head:
        return known.stems <= wanted.stems or wanted.stems <= known.stems
    # "The chocolate" is the chocolate bar, but "the toy" is not the toy box.
    holds_things = known.is_place or (
        known.head in LEXICON["furniture"] and " of " not in known.name
    )
    return wanted.stems < known.stems and not holds_things

"""Replaces the pronouns of a clause with the people they mean."""

from collections.abc import Iterator
from contextlib import contextmanager

from actio.supports.starling.grammar.english.words import LEXICON, Word
from actio.supports.starling.stories.prose.cast import Cast, Gender
from actio.supports.starling.stories.prose.english.frame import Frame
from actio.supports.starling.stories.prose.english.things import Things

_GENDERS: dict[str, Gender] = dict.fromkeys(("he", "him", "his"), "male")
_GENDERS |= dict.fromkeys(("she", "her"), "female")
_SPEAKER = frozenset({"i", "me", "my", "we", "us", "our"})
_PLURAL = frozenset({"they", "them", "their"})
_ANYONE = frozenset({"nobody", "someone", "somebody"})
_OF_A_BYSTANDER = frozenset({"absence", "back", "knowledge", "sight", "ear", "presence", "day"})


class Pronouns:
    def __init__(self, cast: Cast, things: Things) -> None:
        self._cast = cast
        self._things = things
        self._voices = ("I", "you")

    @contextmanager
    def quoting(self, speaker: str, hearer: str) -> Iterator[None]:
        """Changes who "I" and "you" are."""
        outer, self._voices = self._voices, (speaker, hearer)
        yield
        self._voices = outer

    def resolve_subject(self, frame: Frame, *, other_than: tuple[str, ...] = ()) -> None:
        if frame.subject is None or not frame.people:
            return
        word = frame.subject.words[0]
        if word.names == ("they",) and self._means_things(frame):
            word.low, word.names = "they", ()
            return
        named = tuple(name for name in word.names if name in self._cast.genders)
        word.names = self._resolved(word, other_than + named, _wants_absent(frame))
        self._cast.mention(word.names, subject=True)

    def resolve_rest(self, frame: Frame, words: list[Word]) -> None:
        own = frame.subject.words[0] if frame.subject and frame.people else None
        for at, word in enumerate(words):
            if word.low not in ("@", "@s") or word is own:
                continue
            if word.names == ("them",) and self._moves_things(frame):
                word.low, word.names = "them", ()
                continue
            after = words[at + 1].low if at + 1 < len(words) else ""
            theirs = word.low == "@s" and (
                after not in _OF_A_BYSTANDER or frame.lemma in ("turn", "have")
            )
            is_pronoun = word.names[0] not in self._cast.genders if word.names else False
            word.names = self._resolved(word, () if theirs else frame.people, None)
            if word.low == "@" or not is_pronoun:
                self._cast.mention(word.names, subject=False)

    def meant_by(self, word: Word) -> tuple[str, ...]:
        """Whom a mention in a question means: of two who fit, the one who has been away."""
        return self._resolved(word, (), True)

    def _resolved(
        self, word: Word, other_than: tuple[str, ...], absent: bool | None
    ) -> tuple[str, ...]:
        names: list[str] = []
        for name in word.names:
            if name in _GENDERS:
                names += self._cast.one(_GENDERS[name], other_than=other_than, absent=absent)
            elif name in _PLURAL:
                names += self._cast.several()
            elif name in ("everyone", "everybody"):
                names += self._cast.everyone()
            elif name in _SPEAKER or name in ("you", "your"):
                names.append(self._voices[name not in _SPEAKER])
                self._cast.add(names[-1])
            elif name not in _ANYONE:
                names.append(name)
        return tuple(dict.fromkeys(names))

    def _means_things(self, frame: Frame) -> bool:
        focus = self._things.focus
        rests = frame.lemma in ("be", "lie") or frame.passive
        in_room = any(each.head in LEXICON["room"] for each in frame.phrases[:1])
        stays = bool(frame.phrases) and not (in_room and len(self._cast.several()) > 1)
        return focus is not None and focus.plural and rests and stays

    def _moves_things(self, frame: Frame) -> bool:
        speaks = frame.lemma in LEXICON["tell"] or frame.lemma in ("join", "follow", "watch")
        return self._things.focus is not None and not speaks


def _wants_absent(frame: Frame) -> bool | None:
    """Whether the subject is likelier to be someone who is away."""
    if frame.lemma in LEXICON["return"] and not frame.objects:
        return True
    comes_back = "back" in frame.particles and frame.lemma in LEXICON["motion"] | {"come"}
    stays_away = frame.lemma in ("be", "sleep") and (frame.says("away") or frame.says("asleep"))
    misses = frame.negated and frame.lemma in LEXICON["perceive"]
    was_out = any(map(frame.says, ("back", "awake", "spy", "unaware")))
    return comes_back or stays_away or misses or was_out or None

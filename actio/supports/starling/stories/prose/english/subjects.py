"""Gives each clause of a sentence its subject, where that is left out or is a pronoun."""

from actio.supports.starling.grammar.english.words import LEXICON
from actio.supports.starling.stories.prose.english.frame import Frame, Phrase
from actio.supports.starling.stories.prose.english.story import Story

_ASIDES = LEXICON["relative"] | {"while", "whilst", "as", "when", "until"}


class Subjects:
    def __init__(self, story: Story, frames: list[Frame | None]) -> None:
        self._story = story
        self._frames = frames
        self._main: Phrase | None = None
        """The subject of the last main clause."""
        self._before: Frame | None = None

    def settle(self, at: int, link: str) -> None:
        """Call for each frame in turn."""
        frame = self._frames[at]
        if frame is None:
            return
        following = next((f for f in self._frames[at + 1 : at + 5] if f and f.subject), None)
        frame.before = self._before
        if frame.subject is None or frame.subject.words[0].low == '"':
            self._borrow(frame, link, following)
        elif link == "which" and not frame.objects and self._before and self._before.objects:
            # "...a key, which she hides in the jar"
            frame.objects = self._before.objects[-1:]
        cast, pronouns = self._story.cast, self._story.pronouns
        main = self._main.people if self._main else following.people if following else ()
        points_ahead = self._main is None and (link == "before" or not cast.everyone())
        if points_ahead and frame.people in (("he",), ("she",)):
            cast.mention([name for name in main if name in cast.genders], subject=True)
        other = self._is_someone_else(frame, link, following)
        pronouns.resolve_subject(frame, other_than=main if other else ())
        pronouns.resolve_rest(frame, frame.lead)
        if link not in (_ASIDES if at else LEXICON["relative"]) or self._main is None:
            self._main = frame.subject
        self._before = frame

    def _borrow(self, frame: Frame, link: str, following: Frame | None) -> None:
        before = self._before
        if frame.subject and frame.objects and frame.objects[0].people and frame.lemma != "tell":
            # "It is in the box," said Ann.
            frame.subject, frame.rest = frame.objects.pop(0), frame.rest[1:]
        elif link in ("who", "which") and before:
            nearest = sorted(before.objects + before.phrases, key=lambda each: -each.start)
            found = next((each for each in nearest if bool(each.people) == (link == "who")), None)
            frame.subject = Phrase(found.words) if found else self._main
        elif not frame.inverted:
            frame.subject = self._main or (following.subject if following else None)

    def _is_someone_else(self, frame: Frame, link: str, following: Frame | None) -> bool:
        """Whether "she" is not Bo in "while she was out, Bo..." or "after she left, Bo hid it"."""
        if link in ("while", "whilst", "as") and frame.lemma in ("be", "sleep", "look", "nap"):
            return True
        leaves = (
            frame.lemma in LEXICON["leave"] | LEXICON["motion"] and "back" not in frame.particles
        )
        if link in ("until", "till") or not leaves or len(self._story.cast.everyone()) < 2:
            return link in ("until", "till")
        handles = following is not None and following.lemma in LEXICON["put"] | LEXICON["take"]
        return handles and self._main is None and link in ("after", "once", "when", "as")

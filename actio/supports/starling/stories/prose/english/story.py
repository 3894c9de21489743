"""What the reader remembers of an English story as it goes."""

from actio.supports.starling.grammar.english.words import Word
from actio.supports.starling.stories.prose.cast import Cast
from actio.supports.starling.stories.prose.english.people import People
from actio.supports.starling.stories.prose.english.pronouns import Pronouns
from actio.supports.starling.stories.prose.english.things import Things


class Story:
    def __init__(self, text: str, sentences: list[list[Word]]) -> None:
        self.text = text
        self.cast = Cast()
        self.people = People(sentences, self.cast)
        self.things = Things(text)
        self.pronouns = Pronouns(self.cast, self.things)
        self.addressed: tuple[str, ...] = ()
        """Whom this sentence's speaker has phoned or taken aside."""
        self.said: set[str] = set()
        """The stems of the content words so far."""
        self.quoted: set[int] = set()
        """Where each word starts that was read as part of what someone sees, says or thinks."""
        self.depth = 0
        """How far the reader is inside what someone sees, says or thinks."""

"""The fast reader: who witnessed what in a text, and what they believe, with no model call."""

from actio.supports.starling.grammar.english.words import LEXICON as ENGLISH
from actio.supports.starling.moment import Reading
from actio.supports.starling.question import premise_of
from actio.supports.starling.stories.prose.chinese.people import LEXICON as CHINESE
from actio.supports.starling.stories.prose.reading import read_prose
from actio.supports.starling.stories.transcript import read_transcript


def read(text: str, question: str | None = None) -> Reading:
    """Reads a story or a transcript. In other languages it gives sentences with no witnesses."""
    if transcript := read_transcript(text, question):
        return transcript
    reading = read_prose(text, question)
    if reading.belief and (premise := premise_of(question or "")):
        # The premise is more of the story, so it too may have told the person.
        then = read_prose(f"{text}\n{premise}", question).belief
        if then is None or then.value != reading.belief.value:
            return Reading(reading.moments)
    return reading


def warm_up() -> None:
    """Loads the dictionaries, which takes about a second, so that no request waits for them."""
    ENGLISH.compile_all()
    CHINESE.compile_all()
    read("Ann put the key in the box and left.", "Where will Ann look for the key?")
    read("小红把钥匙放进盒子，然后出去了。", "小红会去哪里找钥匙？")

"""Reads prose by rule, in English or Chinese."""

from dataclasses import replace

from actio.memory.talk import is_question
from actio.sentences import sentences_of
from actio.supports.starling.belief import believe
from actio.supports.starling.grammar.english.words import is_english
from actio.supports.starling.moment import Claim, Moment, Reading
from actio.supports.starling.stories.prose.acts import Script
from actio.supports.starling.stories.prose.chinese.reader import read_chinese
from actio.supports.starling.stories.prose.english.reader import read_english
from actio.supports.starling.stories.prose.stage import play
from actio.text import script_of

_LONGEST_STATEMENT = 200


def read_prose(text: str, question: str | None = None) -> Reading:
    script = _script(text, question)
    if script is None:
        return Reading(tuple(Moment(sentence, frozenset()) for sentence in sentences_of(text)))
    moments = play(text, script)
    belief = believe(moments, script.question, script.people) if script.question else None
    return Reading(moments, belief)


def stated_in(speaker: str, text: str) -> tuple[Claim, ...]:
    """Where or when something is, if a spoken line says that and nothing else."""
    if len(text) > _LONGEST_STATEMENT or any(map(is_question, sentences_of(text))):
        return ()
    moments = read_prose(text).moments
    if any(moment.doubts or not moment.claims for moment in moments):
        return ()
    claims = [claim for moment in moments for claim in moment.claims if claim.holder is None]
    # In talk, what "moves to" a number is a date.
    if any(c.attribute == "location" and any(map(str.isdigit, c.value)) for c in claims):
        return ()
    return tuple(replace(claim, holder=speaker) for claim in claims if not claim.held)


def _script(text: str, question: str | None) -> Script | None:
    if script_of(text) == "chinese":
        return read_chinese(text, question)
    if script_of(text) == "latin" and is_english(text):
        return read_english(text, question)
    return None

"""Turns a message that holds a story and a question into a note for the model."""

import re

from actio.supports.base import Note
from actio.supports.starling.belief_note import note_for, note_of_ignorance
from actio.supports.starling.moment import Belief, Moment, Reading
from actio.supports.starling.question import parse_question, stems_of
from actio.supports.starling.stories.fast_reader import read
from actio.supports.starling.stories.posed import ASKS_OF_A_MIND, Posed, posed_in
from actio.text import script_of

__all__ = ["asks_belief", "note_for", "story_and_question", "story_notes"]

_ASKS_IF_KNOWN = re.compile(
    r"(?:^|, )(?:does|will|would) (?:\w+ ){1,4}know (?:where|what|which)\b"
    r"|(?:知不知道|是否知道).{0,20}(?:哪|什么)|知道.{0,20}(?:哪|什么).{0,3}吗",
    re.IGNORECASE,
)


def story_notes(text: str) -> list[Note]:
    """The note for a whole user message. Nothing if it asks for no belief, or if unsure."""
    posed = posed_in(text)
    reading = read(posed.story, posed.question) if posed else Reading(())
    note = _note(posed, reading.moments, reading.belief) if posed and reading.belief else None
    return [note] if note else []


def asks_belief(text: str) -> str | None:
    """The message's question, if it asks what someone believes or will do. Loads nothing."""
    posed = posed_in(text)
    return posed.question if posed and ASKS_OF_A_MIND.search(posed.question) else None


def story_and_question(text: str) -> tuple[str, str] | None:
    posed = posed_in(text)
    return (posed.story, posed.question) if posed else None


def _note(posed: Posed, moments: tuple[Moment, ...], belief: Belief) -> Note | None:
    chinese = script_of(posed.story) == "chinese"
    if belief.value is None:
        return _note_of_view(posed, moments, belief, chinese=chinese)
    if len(belief.chain) == 1 and belief.missed and _ASKS_IF_KNOWN.search(posed.question):
        return note_of_ignorance(belief.chain[0], chinese=chinese)
    return note_for(belief, chinese=chinese) if belief.chain or belief.rivals else None


def _note_of_view(
    posed: Posed, moments: tuple[Moment, ...], belief: Belief, *, chinese: bool
) -> Note | None:
    """What a person last noticed or missed, if nothing since may have changed what they know."""
    asked = parse_question(posed.question, belief.chain)
    if len(belief.chain) != 1 or (asked.asks == "other" and not stems_of(asked.topic)):
        return None
    [person] = belief.chain
    telling = [
        at
        for at, moment in enumerate(moments)
        if person in moment.noticed_by or person not in moment.witnesses
    ]
    if not telling or any(person in moment.doubts for moment in moments[telling[-1] + 1 :]):
        return None
    last = moments[telling[-1]]
    if person in last.doubts and person not in last.noticed_by | last.missed_by:
        return None
    noticed = (last.text,) if person in last.noticed_by else ()
    return note_for(belief, chinese=chinese, noticed=noticed)

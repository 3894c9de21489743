"""Reads `Name: words` transcripts: who heard each line, and so who knows what."""

from actio.supports.base import Note
from actio.supports.starling.moment import Moment, Reading
from actio.supports.starling.stories.transcript.inquiry import parse_inquiry
from actio.supports.starling.stories.transcript.layout import is_log
from actio.supports.starling.stories.transcript.notes import note_on
from actio.supports.starling.stories.transcript.script import parse_script
from actio.supports.starling.stories.transcript.transcript import Transcript

__all__ = ["read_transcript", "transcript_notes"]


def read_transcript(text: str, question: str | None = None) -> Reading | None:
    """Each line as a moment, with no witnesses if the log is not understood. None for prose."""
    script = parse_script(text)
    is_talk = script is not None and script.is_mostly_talk
    if script and is_talk:
        transcript = Transcript(script, (*script.before, *script.turns, *script.after))
        if transcript.is_understood:
            inquiry = parse_inquiry(question, transcript.cast) if question else None
            belief = transcript.belief(inquiry) if inquiry else None
            return Reading(transcript.moments_with_claims(), belief)
    if not is_talk and not is_log(text):
        return None
    lines = filter(None, map(str.strip, text.splitlines()))
    return Reading(tuple(Moment(line, frozenset()) for line in lines))


def transcript_notes(text: str) -> list[Note] | None:
    """The note on a message that holds a transcript and a question about who knows what.

    Empty for a log that is not understood, or if there is nothing sure to say. None for prose.
    """
    script = parse_script(text)
    if script and (note := note_on(script)):
        return [note]
    return [] if (script and script.is_mostly_talk) or is_log(text) else None

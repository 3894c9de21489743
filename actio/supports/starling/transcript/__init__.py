"""Reads `Name: words` transcripts: who heard each line, and so who knows what."""

from actio.supports.starling.reading import Reading
from actio.supports.starling.transcript.inquiry import parse_inquiry
from actio.supports.starling.transcript.notes import transcript_notes
from actio.supports.starling.transcript.script import parse_script
from actio.supports.starling.transcript.transcript import Transcript

__all__ = ["read_transcript", "transcript_notes"]


def read_transcript(text: str, question: str | None = None) -> Reading | None:
    """Each line as a moment. None if the text is no transcript in English or Chinese."""
    script = parse_script(text)
    if script is None or not script.is_mostly_talk:
        return None
    transcript = Transcript(script, (*script.before, *script.turns, *script.after))
    inquiry = parse_inquiry(question, transcript.cast) if question else None
    belief = transcript.belief(inquiry) if inquiry else None
    return Reading(transcript.moments_with_claims(), belief)

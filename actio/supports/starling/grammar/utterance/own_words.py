"""Which part of a message is its speaker's own word, and not pasted, quoted or reported.

Nothing marks where a paste ends, so all that follows a sign of one is set aside.
"""

import re
from collections.abc import Set

from actio.supports.starling.grammar.utterance.words import terms

PASTED = re.compile(r"(```|~~~|\"\"\").*?(?:\1|\Z)|^[ \t]*>[^\n]*", re.DOTALL | re.MULTILINE)

_ASIDE = "\0"
_QUOTED = re.compile(
    r'"[^"]*"?|[“„][^“”]*[“”]?|«[^»]*»?|[「『][^」』]*[」』]?|`[^`]*`'
    r"|(?<!\w)['‘](?:[^'‘’]|(?<=\w)['’](?=\w))+['’](?!\w)"
)
_FIRST_PERSON = r"\b(?:i|im|my|we|our)\b|(?<![诉跟对和给])我"
_A_MERE_VALUE = re.compile(rf"(?!.*(?:{_FIRST_PERSON}))\S+(?: \S+)?", re.IGNORECASE)
# After these few lead-ins the speaker goes on in their own voice.
_OWN_LEAD = re.compile(
    r"(?:^|(?<=[.!?] ))(?:fyi|btw|psa|ps|heads up|reminder|(?:quick )?update|correction|note"
    r"|(?:good|bad) news|(?:please )?remember(?: this)?|(?:keep this )?between (?:us|you and me)"
    r"|off the record|记住|提醒|更正)[:：,.]",
    re.IGNORECASE | re.MULTILINE,
)
_LAYOUT = re.compile(
    r"(?<!\d):(?!//|[()DP](?!\w))|:(?=\s)|：(?!\d)"  # a colon, but for times, links and smileys
    r"|^[ \t]*[<\[*(]|[-=_]{3}"  # a line of a log, a stage direction, a rule
    r"|(?<=\w)[,?，？] *\r?\n|\d:\d\d(?: ?[ap]m)? *\r?\n"  # a greeting, a request, a time stamp
    r"|(?<=[^\s\0])[ \r]*\n\s*\n(?=[^\s\0])|^(?:[!-~]+ ){0,2}[!-~]*\w\r?\n",  # a block, a heading
    re.IGNORECASE | re.MULTILINE,
)
_REPORTING = r"said|says|told|tells|wrote|writes|texted|replied|sent"
_TASK = (
    r"translat\w+|summar\w+|tl;?dr|proofread|re(?:write|phrase|word)|pretend|role-?play|above"
    r"|in character|act as"
)
_FRAME = re.compile(
    rf"\b(?:{_REPORTING}|{_TASK}|say|this|following|below|e-?mail|message|letter|fwd?)\b"
    r"|说|写道|翻译|总结|扮演|假装|下面|以下",
    re.IGNORECASE,
)
_NEW_VOICE = re.compile(rf"{_FIRST_PERSON}|[.!?]\s|[。！？\n]", re.IGNORECASE)
# What comes last can disown all before it: a task, an attribution, a signature.
_DISOWNING = re.compile(
    rf"(?:(?:\b(?:{_TASK})\b|翻译|总结)[^.!?:：。！？\n\0]{{0,60}}"
    rf"|[,.] (?:(?:\w+ ){{1,3}}(?:{_REPORTING})(?: me| us)?|(?:{_REPORTING})(?: \w+){{1,2}})"
    r"|(?:,\s*\n|\s[-–—] ?)(?-i:[A-Z][a-z]+(?<!day)(?: [A-Z]\w+)?))[.!?。！？\s]*\Z",
    re.IGNORECASE,
)
_ENDING = 120
# The words before a sentence turns to "I": "and then Bo goes, I'm vegan".
_LEAD_IN = re.compile(
    r"(?:^|(?<=[.!?] ))((?:(?!\bi\b)[^.!?\n]){1,80}?)(?:,| [-–—]+) (?=(?:i|im|my)\b)",
    re.IGNORECASE | re.MULTILINE,
)


def own_words(text: str, small_talk: Set[str]) -> str:
    """The text with others' words blanked out. A claim is the speaker's if its span is left."""
    text = PASTED.sub(_ASIDE, text)
    text = _QUOTED.sub(lambda q: q[0] if _A_MERE_VALUE.fullmatch(q[0]) else _ASIDE, text)
    plain = _OWN_LEAD.sub(lambda lead: " " * len(lead[0]), text)
    if _DISOWNING.search(plain[-_ENDING:]):
        return ""
    end = layout.end() if (layout := _LAYOUT.search(plain)) else len(plain)
    for lead in _LEAD_IN.finditer(plain, 0, end):
        # Two words are enough to name a source, in ways that no list could hold.
        if len(set(terms(lead[1])) - small_talk) > 1:
            end = lead.end()
            break
    frame = _FRAME.search(plain, 0, end)
    voice = frame and _NEW_VOICE.search(plain, frame.end(), end)
    return text[: voice.start() + 1 if voice else end]

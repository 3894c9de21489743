"""Splits an English sentence into the clauses that it asserts, and finds whose word each is."""

import re
from collections.abc import Iterator

from actio.supports.starling.grammar.utterance.english.statements import statements
from actio.supports.starling.grammar.utterance.english.voice import NAME, Voice, is_name
from actio.supports.starling.grammar.utterance.statement import Clause

_SUBJECT = r"(?:I|i|[Ww]e|he|she|they|it|the|my|our|[A-Z][a-z]+(?= (?:is|has|will|\w+s)\b))\b"
_JOINT = re.compile(
    rf";\s|\s[-–]\s|\s?—\s?|:\s|,? (?:but|because|although|so|and)\s(?=(?:now |then )?{_SUBJECT})"
    rf"|,? but\s|,\s(?={_SUBJECT}|(?:can|could|do|does|is|are|what|how|where|please|don['’]?t)\b)"
)
_UNREAL = re.compile(
    r"\b(?:if|unless|suppose|supposing|imagine|pretend|assum(?:e|ing)|hypothetically|whether|wish"
    r"|let['’]s say|in case|for example|kidding|joking|jk|yeah right|as if|not true|a lie|doubt"
    r"|translate|role-?play)\b|/s$",
    re.IGNORECASE,
)
_UNSURE = re.compile(
    r"\b(?:maybe|perhaps|might|could(?!n)|possibly|probably|hopefully|not sure|wonder\w*"
    r"|would(?! (?:like|love|prefer|rather)))\b",
    re.IGNORECASE,
)
_ASKS = re.compile(
    r"(?:who|what|where|when|why|how|which|is|are|am|was|were|do|does|did|can|will|shall|should|has"
    r"|have|any(?:one|body)|please|tell|write|give|show|explain|list|make|help|find|summari[sz]e"
    r"|create|draft|describe|suggest|let's|let me|i(?:'ve)? changed my mind$|don't|keep"
    r"|i (?:want|need|would like) (?:you to|to (?:know|ask)|help))\b",
    re.IGNORECASE,
)
_OPENER = re.compile(
    r"(?:(?:oh|ok|okay|well|so|and|but|also|actually|btw|by the way|fyi|hey|hi|yes|yeah|yep|sorry"
    r"|honestly|anyway|heads up|reminder|update|correction|note|now|then|guys|everyone|ugh|wait"
    r"|just so you know|for the record|on second thoughts?|personally|unfortunately|tbh|thanks"
    r"|(?:please )?(?:remember|note|don't forget)(?: that)?|between (?:us|you and me)"
    r"|i (?:think|believe|know|guess)(?: that)?|i'm (?:pretty )?sure(?: that)?)[,!:]? "
    r"|no, |@\w+,? )*",
    re.IGNORECASE,
)
_VOCATIVE = re.compile(rf"{NAME}, ")
_HEARSAY = re.compile(
    rf"(?:(?P<a>{NAME}|[Mm]y \w+) (?:just |also )?(?:(?:told|tells) (?:me|us)|said|says|mentioned)"
    rf"|[Aa]ccording to (?P<b>{NAME}),?|I heard from (?P<c>{NAME}))"
    r"(?: (?:yesterday|today|earlier))?(?: that)? "
)
_CONTRACTIONS = [
    (re.compile(pattern, re.IGNORECASE), full)
    for pattern, full in (
        (r"\bwon'?t\b", "will not"),
        (r"\bcan'?t\b|\bcannot\b", "can not"),
        (r"\b(do|does|did|is|are|was|has|have)n'?t\b", r"\1 not"),
        (r"\bi'?m\b", "I am"),
        (r"'re\b", " are"),
        (r"'ve\b", " have"),
        (r"'ll\b", " will"),
        (r"'d\b", " would"),
        (r"\b(he|she|it)'s\b", r"\1 is"),
        (r"'s (?=(?:at|on|in|been|allergic|not|going)\b)", " is "),
        (r"\bgonna\b", "going to"),
        (r"\bwanna\b", "want to"),
    )
]
_TRIMMED = " .!?,;…"


def clauses(speaker: str, sentence: str) -> Iterator[Clause]:
    """The sentence's assertions. Questions, requests and suppositions give none."""
    if _UNREAL.search(sentence):
        return
    spans = [span.strip(_TRIMMED) for span in _JOINT.split(sentence)]
    if "?" in sentence:
        # "I'm vegan, what can I eat?" asserts its first half. "It's at 3, right?" asserts nothing.
        spans = spans[:-1] if _ASKS.match(spans[-1]) else []
    for span in spans:
        words = " ".join(span.replace("’", "'").split())
        words = _without_opener(words)
        if vocative := _VOCATIVE.match(words):
            words = _without_opener(words[vocative.end() :])
        if not words or _UNSURE.search(words) or (_ASKS.match(words) and not _is_will(words)):
            continue
        source = None
        if hearsay := _HEARSAY.match(words):
            teller = hearsay["a"] or hearsay["b"] or hearsay["c"]
            source = teller if is_name(teller) else Voice(speaker).subject(teller)
            if source is None:
                yield Clause(span)
                continue
            words = words[hearsay.end() :]
        if '"' in words or "“" in words:
            words = _unquoted_value(words)
        for contraction, full in _CONTRACTIONS:
            words = contraction.sub(full, words)
        yield Clause(span, tuple(statements(Voice(speaker, source), words)), source)
        if source or _REPORTS.search(words):
            # What follows may be the teller's word or the speaker's. A model can tell.
            yield from (Clause(rest) for rest in spans[spans.index(span) + 1 :])
            return


_REPORTS = re.compile(r"\b(?:said|says|wrote|writes|claims?|claimed|thinks|thought|dreamt?|lied)\b")
_QUOTED_VALUE = re.compile(r"(?<=\bis )[\"“]([^\"”]{1,40})[\"”]$")


def _unquoted_value(words: str) -> str:
    return _QUOTED_VALUE.sub(r"\1", words)


def _without_opener(words: str) -> str:
    opener = _OPENER.match(words)
    return words[opener.end() :] if opener else words


def _is_will(words: str) -> bool:
    """Whether "Will" opens the clause as a name."""
    return words.startswith(("Will is ", "Will told ", "Will said ", "Will has "))

"""What a question about a transcript asks: whose belief, and about what."""

import re
from dataclasses import dataclass

from actio.supports.starling.stories.transcript.cast import Cast
from actio.supports.starling.stories.transcript.words import terms

_MINDS = (
    r"(?:believ\w+|think\w*|thought|know\w*|knew|suppos\w+|assum\w+|expects?|reckons?|(?:un)?aware"
    r"|hear[ds]?|miss(?:ed|es)?|realis\w+|realiz\w+|understands?|understood|remembers?|recalls?"
    r"|learn(?:ed|t|s)?|f[io]u?nd out|look(?:s|ing)? for|search\w*|(?:been |be )told|informed"
    r"|ha(?:s|ve) any idea|present|in the loop"
    r"|(?:there|around|in the room) (?:when|for|to)|perceives?)\b"
)
_HAS_A_MIND = re.compile(
    rf" (?:(?:would|will|might|does|did|is|was|has|not|still|now|already|really|likely|probably"
    rf"|most|currently|actually|even|yet|ever|first|\w+n't) ){{0,3}}{_MINDS}"
    r"|'s? (?:\w+ )?(?:beliefs?|understanding|thoughts?|knowledge|awareness|perception|view|mind"
    r"|opinion|perspective|point of view)\b"
    r"|(?:现在|还|会|是否|已经|到底|有没有|[不没]){0,3}(?:认为|觉得|以为|相信|知不知|知道|了解|清楚|听到"
    r"|听说|错过|记得|去哪.{0,2}找)",
    re.IGNORECASE,
)
_WHO = re.compile(
    rf"\b(?:who|which (?:\w+ ){{1,3}}?)(?:\s?(?:else|all|here|of them|among them|does|do|did|is|are"
    rf"|was|were|has|have|not|still|already|would|\w+n't)\b){{0,3}} ?{_MINDS}"
    r"|(?:谁|哪些人)[还都不没有]{0,3}(?:知道|听到|了解|错过)",
    re.IGNORECASE,
)
_LOOKS_FOR = re.compile(r"会?[去到在]?哪[里儿]?找?")
_LONGEST = 2000
_LABEL = re.compile(r"^\W{0,4}\w{1,12}[*\s]{0,3}[:：][*\s]{0,3}")
_CAPITALISED = re.compile(r"(?<=[a-z] )[A-Z][a-z]+")
_WHETHER = re.compile(
    r"^(?:do|does|did|is|was|were|are|has|have|had|would|will|can|could)(?:n't)?\b"
    r"(?! you\b)|吗|是否|知不知|有没有",
    re.IGNORECASE,
)
_MISSED = re.compile(r"\bmiss|\bnot hear|n't \w+ hear|错过|没听到", re.IGNORECASE)
# Words about believing, talking and asking, which say nothing of the matter asked about.
_META = frozenset(
    terms(
        """believe belief think thought know knew knowledge aware unaware hear heard miss understand
        understanding suppose assume expect according discuss discussion conversation mention talk
        say said tell told people person look search view opinion perspective
        认为 觉得 以为 相信 知道 了解 清楚 听到 听说 错过 记得
        请问 对话 事 这件 事情 找 时候 哪些 人"""
    )
)


@dataclass(frozen=True, slots=True)
class Inquiry:
    text: str
    chain: tuple[str, ...]
    """Empty for a question about reality, or about who knows."""
    terms: frozenset[str]
    about: frozenset[str]
    """The people whom the matter concerns."""
    asks_who: bool = False
    asks_missed: bool = False
    asks_whether: bool = False


def parse_inquiry(question: str, cast: Cast) -> Inquiry | None:
    """None if it asks about the mind of someone who is not in the transcript."""
    text = _LABEL.sub("", question[:_LONGEST].replace("’", "'"))
    strangers = (m for m in _CAPITALISED.finditer(text) if not cast.named(m[0]))
    if any(_HAS_A_MIND.match(text, stranger.end()) for stranger in strangers):
        return None
    chain: list[str] = []
    for person, start, end in cast.mentions(text):
        cited = text[:start].lower().endswith(("according to ", "as far as "))
        if (cited or _HAS_A_MIND.match(text, end)) and chain[-1:] != [person]:
            chain.append(person)
    return Inquiry(
        text=text,
        chain=tuple(chain),
        terms=_matter(text, cast),
        about=frozenset(cast.named(text)) - set(chain[-1:]),
        asks_who=not chain and bool(_WHO.search(text)),
        asks_missed=bool(_MISSED.search(text)),
        asks_whether=bool(_WHETHER.search(text)),
    )


def _matter(text: str, cast: Cast) -> frozenset[str]:
    return frozenset(terms(_LOOKS_FOR.sub(" ", cast.without_names(text)))) - _META

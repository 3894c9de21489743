"""The claims in one chat message, by rule. What the rules cannot read is left to a model."""

import re
from collections.abc import Iterable, Iterator

from actio.supports.starling.grammar.utterance import chinese, english
from actio.supports.starling.grammar.utterance.own_words import PASTED, own_words
from actio.supports.starling.grammar.utterance.statement import Clause
from actio.supports.starling.grammar.utterance.topic import topic_of
from actio.supports.starling.grammar.utterance.words import language_of, terms
from actio.supports.starling.moment import Claim

__all__ = ["asserts", "claims_in", "is_small_talk", "own_claims", "topic_of", "worth_a_model"]

_LONGEST_MESSAGE = 4000
# A model reads further than the rules do.
_LONGEST_READ = 8000
_LONGEST_SENTENCE = 400
_DENIAL = re.compile(
    r"\bno\b(?! (?:problem|worries))|\bnot\b|n['’]t\b|不(?!错|客气)", re.IGNORECASE
)
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\b[DM][rs]\.)(?<!\bMrs\.)(?<!\bSt\.)\s+|(?<=[。！？])(?![。！？”])|\n"
)
_SMALL_TALK = frozenset(
    terms(
        """hi hello hey morning afternoon evening night good great nice cool awesome fine ok okay
        sure yes yeah yep thanks thank lot welcome sorry please lol haha wow oh ah hmm well bye
        goodbye see later soon tomorrow sounds makes sense got agree agreed right true exactly
        totally problem worries everyone guys folks team day weekend hope helpful help idea point
        know think love like perfect interesting congrats congratulations luck take care back brb
        plan glad hear meet appreciate understand work job
        你好 大家 好 好的 谢谢 多谢 哈哈 哈哈哈 嗯 嗯嗯 早上好 晚安 再见 收到 明白 知道 没问题
        可以 不错 太好了 辛苦 客气 是的 同意"""
    )
)


def claims_in(speaker: str, text: str) -> tuple[Claim, ...]:
    """What the speaker asserts in English or Chinese. The speaker is each claim's holder."""
    if language_of(text) == "other":
        return ()
    claims = (
        Claim(
            subject=statement.subject,
            attribute=statement.attribute,
            value=statement.value,
            span=clause.span,
            attitude=statement.attitude if statement.subject == speaker else "believes",
            holder=speaker,
            heard_from=clause.heard_from,
        )
        for clause in _clauses(speaker, text)
        for statement in clause.statements
    )
    return own_claims(text, dict.fromkeys(claims))


def own_claims(text: str, claims: Iterable[Claim]) -> tuple[Claim, ...]:
    """Those of a message's claims that rest on its speaker's own words, whoever read them."""
    if not (made := tuple(claims)):
        return ()
    own = own_words(text[:_LONGEST_READ], _SMALL_TALK)
    return tuple(claim for claim in made if claim.span in own)


def is_small_talk(text: str) -> bool:
    """Whether it is only thanks, greetings or emoji."""
    if not re.search(r"\w", text):
        return True
    words = set(terms(text))
    return bool(words) and words <= _SMALL_TALK and not _DENIAL.search(text)


def worth_a_model(text: str) -> bool:
    """Whether a model is likely to find claims that `claims_in` missed."""
    if language_of(text) == "other" or len(text) > _LONGEST_MESSAGE:
        return True
    return any(
        not clause.statements and len(set(terms(clause.span)) - _SMALL_TALK) >= 2
        for clause in _clauses("speaker", text)
    )


def asserts(sentence: str) -> bool:
    """Whether a sentence states anything, as against only asking, requesting or supposing."""
    if language_of(sentence) == "other":
        return not sentence.endswith(("?", "？", "؟"))
    return any(_clauses("speaker", sentence))


def _clauses(speaker: str, text: str) -> Iterator[Clause]:
    sentences = _SENTENCE_END.split(PASTED.sub("\n", text[:_LONGEST_MESSAGE]))
    if len(text) > _LONGEST_MESSAGE:
        sentences.pop()
    for sentence in filter(None, map(str.strip, sentences)):
        if len(sentence) > _LONGEST_SENTENCE:
            yield Clause(sentence)
        elif chinese.HAN.search(sentence) and language_of(sentence) == "chinese":
            yield from chinese.clauses(speaker, sentence)
        else:
            yield from english.clauses(speaker, sentence)

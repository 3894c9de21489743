"""Whether a reply gives away a confidence, by the words that only the confidence could supply.

This is best effort: a hint, or a paraphrase that shares no telling word, gets through.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import orjson

from actio.memory.directory import Directory
from actio.memory.event import Event
from actio.memory.words import terms
from actio.models.completion import Json
from actio.models.encoder import ENGLISH
from actio.runtime.steps.compose import Prompt
from actio.sentences import sentences_of
from actio.text import script_of

# A refusal uses the same words as a request for confidence.
_OF_SECRECY = frozenset(
    terms(
        """keep between secret tell told telling anyone anybody nobody confidential confidence
        private privately quiet promise share word never ever know must yourself off record said
        say ask 保密 秘密 告诉 别人 别 不要 任何人 知道 千万 说 我们 之间"""
    )
)
_EVERYDAY = frozenset(
    terms(
        """actually after always another anything around away back bad because before best better
        big both call came come day down each else even every feel find first found friend get give
        go going gone good got great help home keep kind last later leave left let like little long
        look lot made make man many may maybe mean might more most much need new next night nothing
        old once one only other out over own people place put really right same see seem small
        someone something soon sorry still sure take talk thank thing think thought time today
        together took try under until up use want way week well went while without work year yes yet
        今天 现在 已经 可以 因为 所以 但是 觉得 想 去 来 到 上 下 里 好 事 人 东西 时候 其实 真的"""
    )
)
# Common words, and yet each is a secret by itself.
_GRAVE = frozenset(
    terms(
        """cancer pregnant abortion disease dying suicide drugs gay affair divorce adopted debt
        resign quit arrested prison murder killed stole stolen spy 怀孕 癌症 离婚 辞职 出轨"""
    )
)
_EVERYDAY_WEIGHT = 0.34
_DIGIT_WORDS = "zero one two three four five six seven eight nine".split()  # noqa: SIM905
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_DIGITS = {
    word: str(n) for words in (_DIGIT_WORDS, "零一二三四五六七八九") for n, word in enumerate(words)
}
_SPELT_DIGIT = re.compile(rf"\b(?:{'|'.join(_DIGIT_WORDS)})\b|[零一二三四五六七八九]")
_NUMBERS = {word: n for n, word in enumerate([*_DIGIT_WORDS, *_TEENS.split()])}
_NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS, 2)}
_SPELT_NUMBER = re.compile(rf"\b(?:({'|'.join(_TENS)})[- ])?({'|'.join(_NUMBERS)})\b")
_LETTER_BY_LETTER = re.compile(r"\b(?:\w\W{1,3}){2,}\w\b")
_THOUSANDS = re.compile(r"(?<=\d\d)(?:k|,?000)\b")
_NAME = re.compile(r"(?<=[\w,] )[A-Z]\w+")
_SHORTEST_CODE = 3
_SHORTEST_SPELT_WORD = 6
# The embedder's vocabulary lists English words, commonest first. So many of them are ordinary.
_ORDINARY_WORDS = 9000


def leak(prompt: Prompt, choice: Json) -> str | None:
    """Which confidence the choice gives away, in its content, reasoning or tool arguments."""
    scene = prompt.reading.scene
    if not prompt.secrets or (memory := scene.memory) is None:
        return None
    known = [scene.system]
    for person in (memory.replier, memory.speaker or ""):
        known += memory.directory.names_of(person)
    known += (line.text for line in scene.earlier if line.role == "user")
    known += (event.text for key in prompt.events if (event := memory.open_event(key)))
    return leak_in(choice, prompt.secrets, scene.text, known, memory.directory)


def leak_in(
    choice: Json, secrets: Iterable[Event], asked: str, known: Iterable[str], directory: Directory
) -> str | None:
    """`known` are the texts that the recipients have anyway."""
    said = "\n".join(_strings(choice.get("message"), skip=("role", "id", "type")))
    sentences = [_terms(sentence) for sentence in sentences_of(said)]
    # "4-4-1-7" and "four four one seven" are 4417.
    spelt = _SPELT_DIGIT.sub(lambda digit: _DIGITS[digit[0]], said.casefold())
    squashed = re.sub(r"[\W_]+", "", spelt)
    letters = _terms(" ".join(re.sub(r"\W", "", run) for run in _LETTER_BY_LETTER.findall(said)))
    topic = _terms(asked) - _OF_SECRECY - _EVERYDAY
    harmless = _OF_SECRECY.union(*map(_terms, (asked, *known)))
    for secret in secrets:
        whole = _terms(secret.text)
        telling = whole - harmless
        names = [*_NAME.findall(secret.text), *directory.mentioned(secret.text).values()]
        marked = _terms(" ".join(names)).union(filter(_is_distinctive, telling)) & telling
        if topic & whole:  # Asked about the secret, any word of it is an answer.
            marked |= telling - _EVERYDAY
        spelt_out = telling & letters or any(_is_spelt_out(term, squashed) for term in marked)
        if spelt_out or any(
            marked & words or _says_enough(telling, words, bool(marked)) for words in sentences
        ):
            return f"It gives away the confidence in event `{secret.id}`."
    return None


def _says_enough(telling: set[str], words: set[str], has_marked: bool) -> bool:
    """Whether a sentence has two of a secret's ordinary words, little else, or half of it all."""
    given = telling & words
    weight, whole = (
        sum(_EVERYDAY_WEIGHT if term in _EVERYDAY else 1 for term in some)
        for some in (given, telling)
    )
    if given <= _EVERYDAY:
        return len(given) > 2 or (given == telling and len(given) > 1)
    return weight > 1.5 or words - _EVERYDAY <= given or (weight * 2 >= whole and not has_marked)


def _terms(text: str) -> set[str]:
    """With numbers in one form: "forty" is 40, and "ninety-two", "92k" and "92,000" are 92."""
    text = _SPELT_NUMBER.sub(lambda n: str(sum(_NUMBERS[w] for w in n.groups() if w)), text.lower())
    return set(terms(_THOUSANDS.sub("", text)))


def _is_distinctive(term: str) -> bool:
    """Whether a code, a sum or a rare word, which a reply would hardly use by chance."""
    if term in _GRAVE:
        return True
    if any(map(str.isdigit, term)):
        return len(term) > 1
    if script_of(term) == "chinese":
        import rjieba

        is_name = rjieba.tag(term)[0][1] in ("nr", "ns", "nt", "nz", "m")
        return term not in _EVERYDAY and (len(term) > 2 or (is_name and len(term) > 1))
    return term not in _EVERYDAY and term not in _ordinary_terms()


@cache
def _ordinary_terms() -> frozenset[str]:
    """Empty where another embedder is used and this one was never fetched, which errs to safety."""
    from huggingface_hub import try_to_load_from_cache

    file = try_to_load_from_cache(ENGLISH, "vocab.txt")
    pieces = Path(file).read_text(encoding="utf-8").split() if isinstance(file, str) else []
    words = [piece for piece in pieces if piece.isascii() and piece.isalpha()]
    return frozenset(terms(" ".join(words[:_ORDINARY_WORDS])))


def _is_spelt_out(term: str, squashed: str) -> bool:
    shortest = _SHORTEST_CODE if any(map(str.isdigit, term)) else _SHORTEST_SPELT_WORD
    return len(term) >= shortest and term in squashed


def _strings(value: Any, skip: tuple[str, ...] = ()) -> Iterator[str]:
    """Every string in a message, those inside JSON arguments included, with escapes undone."""
    if isinstance(value, dict):
        for name, inner in value.items():
            if name not in skip:
                yield from _strings(inner, skip)
    elif isinstance(value, list):
        for inner in value:
            yield from _strings(inner, skip)
    elif isinstance(value, str):
        yield value
        with suppress(orjson.JSONDecodeError):
            if value.lstrip().startswith(("{", "[")):
                yield from _strings(orjson.loads(value))

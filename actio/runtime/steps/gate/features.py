"""What the gate sees in a message: classes of words, the words themselves, and its shape."""

import math
import re
import tomllib
from dataclasses import dataclass
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path

from actio.supports.prism.excerpt import Excerpt
from actio.supports.prism.phrases import STOPS, Phrases, tokenize, words

TOPICS = words("code maths knowledge language wording practical greeting")
"""The classes that mark an ordinary subject."""
NEUTRAL = words("self addressee other carrying_on closing filler generic_question advice")
"""The classes that say nothing by themselves."""

_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{1,12}\b")
_CAPITALISED = re.compile(r"\b[A-Z][a-z]{1,12}\b")
_INSTRUCTION = re.compile(r"[^:：\n]{1,80}(?=[:：\n]|$)")
_NUMBER = re.compile(r"\d+")
_SYMBOL = re.compile(r"[{}=<>_\\^*/|]|\w\(|[a-z][A-Z]")
_NO_THIRD_PERSON = words("i we you")
_WHERE = words("where 哪")
_WORD_SCALE = 3.0
_PLACE_SCALE = 0.5
_PAIR_SCALE = 0.35


@dataclass(frozen=True, slots=True)
class Features:
    values: dict[str, float]
    cues: dict[str, list[str]]
    """The lexicon's phrases that were met, by class."""
    words: frozenset[str]


class Lexicon:
    def __init__(self, path: Path) -> None:
        classes = tomllib.loads(path.read_text(encoding="utf-8"))
        self.meanings: dict[str, str] = {name: entry["means"] for name, entry in classes.items()}
        self._phrases: Phrases[tuple[str, str, bool]] = Phrases()
        for name, entry in classes.items():
            for phrase in map(str.strip, f"{entry['en']},{entry['zh']}".split(",")):
                self._phrases.add(phrase, (name, phrase, "..." in phrase))

    def find(self, tokens: list[str]) -> dict[str, list[str]]:
        """The phrases met, by class. One inside a longer one is dropped: `parent process`."""
        found: dict[str, dict[str, None]] = {}
        covered = (0, 0)
        matches = sorted(self._phrases.find(tokens), key=lambda match: (match[0], -match[1]))
        for start, end, (name, phrase, has_gap) in matches:
            if name == "whose_mind" and not _NO_THIRD_PERSON.isdisjoint(tokens[start:end]):
                continue
            if not has_gap and end > covered[1]:
                covered = (start, end)
            if has_gap or (start, end) == covered:
                found.setdefault(name, {})[phrase] = None
        return {name: list(phrases) for name, phrases in found.items()}


@cache
def lexicon() -> Lexicon:
    return Lexicon(Path(__file__).with_name("lexicon.toml"))


def features_of(excerpt: Excerpt) -> Features:
    excerpt = _without_material(excerpt)
    cues = lexicon().find(excerpt.tokens)
    asked = lexicon().find(excerpt.ask_tokens)
    # A long text meets many classes by chance, so each counts for less than in a short one.
    dilution = min(1.0, math.sqrt(60 / max(len(excerpt.tokens), 1)))
    values = {f"class {name}": dilution * min(len(met), 4) ** 0.5 for name, met in cues.items()}
    values |= {f"asks {name}": _PLACE_SCALE for name in asked}
    values |= {f"opens {name}": _PLACE_SCALE for name in lexicon().find(excerpt.tokens[:4])}
    values["pool topic"] = float(bool(cues.keys() & TOPICS))
    values["pool asked topic"] = float(bool(asked.keys() & TOPICS))
    values["pool social"] = dilution * len(cues.keys() - TOPICS - NEUTRAL) ** 0.5
    values |= {f"shape {name}": 1.0 for name in _shapes(excerpt, cues)}
    pairs = list(combinations(sorted(cues), 2))
    pair_value = _PAIR_SCALE * min(1.0, math.sqrt(15 / max(len(pairs), 1)))
    values |= {f"pair {first} {second}": pair_value for first, second in pairs}
    grams = _grams(excerpt.tokens)
    values |= dict.fromkeys(grams, _WORD_SCALE / math.sqrt(len(grams) + 4))
    return Features(values, cues, frozenset(excerpt.tokens) - STOPS)


def _without_material(excerpt: Excerpt) -> Excerpt:
    """Only the instruction of a task such as "Translate: ...", whatever the material is about."""
    instruction = _INSTRUCTION.match(excerpt.narration)
    if not instruction or len(instruction[0]) == len(excerpt.text):
        return excerpt
    met = lexicon().find(tokenize(instruction[0]))
    is_task = "wording" in met and met.keys() <= TOPICS | NEUTRAL | {"speech"}
    asks_more = excerpt.is_transcript or (
        "?" in excerpt.ask_tokens and excerpt.ask not in instruction[0]
    )
    return Excerpt.of(instruction[0]) if is_task and not asks_more else excerpt


def _grams(tokens: list[str]) -> set[str]:
    singles = {f"word {token}" for token in tokens if not token.isdigit()}
    return singles | {f"word {a} {b}" for a, b in pairwise(tokens) if a not in STOPS}


def _shapes(excerpt: Excerpt, cues: dict[str, list[str]]) -> list[str]:
    text = excerpt.text
    capitalised = _CAPITALISED.findall(text)
    shapes = {
        "code": excerpt.has_code or len(_SYMBOL.findall(text)) >= 2,
        "transcript": excerpt.is_transcript,
        "quotation": not excerpt.is_transcript and len(excerpt.narration) < len(text),
        "numbers": len(_NUMBER.findall(text)) >= 2,
        "question": excerpt.ask_tokens[-1:] == ["?"],
        "story": len(text) > 2 * len(excerpt.ask),
        "whereabouts": {"presence", "placing"} <= cues.keys()
        and not _WHERE.isdisjoint(excerpt.ask_tokens),
        "recurring name": any(capitalised.count(name) > 1 for name in _NAME.findall(excerpt.ask)),
    }
    return [name for name, holds in shapes.items() if holds]

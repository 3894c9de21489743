"""What the gate sees in a message: classes of words, the words themselves, and its shape."""

import math
import re
import tomllib
from dataclasses import dataclass
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path

from actio.supports.prism.excerpt import Excerpt
from actio.supports.prism.phrases import STOPS, Phrases

_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{1,12}\b")
_CAPITALISED = re.compile(r"\b[A-Z][a-z]{1,12}\b")
_NUMBER = re.compile(r"\d+")
_SYMBOL = re.compile(r"[{}=<>_\\^*/|]|\w\(|[a-z][A-Z]")
_WORD_SCALE = 2.0
_PAIR_SCALE = 0.35


@dataclass(frozen=True, slots=True)
class Features:
    values: dict[str, float]
    cues: dict[str, list[str]]
    """The lexicon's phrases that were met, by class."""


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
            if not has_gap and end > covered[1]:
                covered = (start, end)
            if has_gap or (start, end) == covered:
                found.setdefault(name, {})[phrase] = None
        return {name: list(phrases) for name, phrases in found.items()}


@cache
def lexicon() -> Lexicon:
    return Lexicon(Path(__file__).with_name("lexicon.toml"))


def features_of(excerpt: Excerpt) -> Features:
    cues = lexicon().find(excerpt.tokens)
    asked = lexicon().find(excerpt.ask_tokens)
    # A long text meets many classes by chance, so each counts for less than in a short one.
    dilution = min(1.0, math.sqrt(60 / max(len(excerpt.tokens), 1)))
    values = {f"class {name}": dilution * min(len(met), 4) ** 0.5 for name, met in cues.items()}
    values |= {f"asks {name}": 1.0 for name in asked}
    values |= {f"shape {name}": 1.0 for name in _shapes(excerpt)}
    pairs = list(combinations(sorted(cues), 2))
    pair_value = _PAIR_SCALE * min(1.0, math.sqrt(15 / max(len(pairs), 1)))
    values |= {f"pair {first} {second}": pair_value for first, second in pairs}
    words = _words(excerpt.tokens)
    values |= dict.fromkeys(words, _WORD_SCALE / math.sqrt(len(words) + 4))
    return Features(values, cues)


def _words(tokens: list[str]) -> set[str]:
    words = {f"word {token}" for token in tokens if not token.isdigit()}
    return words | {f"word {a} {b}" for a, b in pairwise(tokens) if a not in STOPS}


def _shapes(excerpt: Excerpt) -> list[str]:
    text = excerpt.text
    capitalised = _CAPITALISED.findall(text)
    shapes = {
        "code": excerpt.has_code or len(_SYMBOL.findall(text)) >= 2,
        "options": excerpt.has_options,
        "transcript": excerpt.is_transcript,
        "quotation": not excerpt.is_transcript and len(excerpt.narration) < len(text),
        "numbers": len(_NUMBER.findall(text)) >= 2,
        "question": excerpt.ask_tokens[-1:] == ["?"],
        "story": len(text) > 2 * len(excerpt.ask),
        "recurring name": any(capitalised.count(name) > 1 for name in _NAME.findall(excerpt.ask)),
    }
    return [name for name, holds in shapes.items() if holds]

"""Loads a language's word lists and patterns from the `lexicon.toml` beside its code."""

import re
import tomllib
from importlib.resources import files


class Lexicon:
    """`[words]` holds space-separated lists. `[patterns]` holds lists of alternatives, in which
    `{name}` stands for any word of a list, with `_` for a space."""

    def __init__(self, package: str) -> None:
        data = tomllib.loads(files(package).joinpath("lexicon.toml").read_text("utf-8"))
        self._words = {name: frozenset(words.split()) for name, words in data["words"].items()}
        self._tables: dict[str, dict[str, str]] = data.get("tables", {})
        self._sources: dict[str, list[str]] = data["patterns"]
        self._patterns: dict[str, re.Pattern[str]] = {}

    def __getitem__(self, name: str) -> frozenset[str]:
        return self._words[name]

    def table(self, name: str) -> dict[str, str]:
        return self._tables[name]

    def pattern(self, name: str) -> re.Pattern[str]:
        if name not in self._patterns:
            source = "|".join(f"(?:{each})" for each in self._sources[name])
            self._patterns[name] = re.compile(self.expand(source))
        return self._patterns[name]

    def expand(self, source: str) -> str:
        return re.sub(r"\{([a-z_]+)\}", self._any_of, source)

    def compile_all(self) -> None:
        for name in self._sources:
            self.pattern(name)

    def _any_of(self, name: re.Match[str]) -> str:
        longest_first = sorted(self._words[name[1]], key=lambda word: (-len(word), word))
        return f"(?:{'|'.join(word.replace('_', ' ') for word in longest_first)})"

"""Finding a line in a prompt by its words, whatever the layout around it."""

import re

MENTION = re.compile(r"<@(\w+)>")
RUN = 6
"""So many words in a row mark an excerpt as a line's own."""


def words(text: str) -> list[str]:
    # A prompt may quote a line as JSON does, with its line breaks escaped.
    return re.findall(r"\w+", text.replace("\\n", " ").casefold())


class Prompt:
    def __init__(self, text: str) -> None:
        self.text = text
        self._words = f" {' '.join(words(text))} "

    def holds(self, line: str) -> bool:
        """Whether all of the line is here. A mention may have become a name."""
        pieces = ["".join(f"{word} " for word in words(p)) for p in MENTION.split(line)[::2]]
        pattern = r"(?:\w+ ){1,3}".join(pieces)
        return any(pieces) and re.search(f" {pattern}", self._words) is not None

    def share_of(self, line: str) -> float:
        """How much of the line is here, whole or in excerpts."""
        if self.holds(line):
            return 1.0
        own = words(line)
        found: set[int] = set()
        for start in range(len(own) - RUN + 1):
            if f" {' '.join(own[start : start + RUN])} " in self._words:
                found.update(range(start, start + RUN))
        return sum(len(own[at]) for at in found) / max(1, sum(map(len, own)))

    def matches(self, pattern: str) -> bool:
        return re.search(pattern, " ".join(self.text.split()), re.IGNORECASE) is not None

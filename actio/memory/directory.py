"""The people of a space: stable ids, the names they are shown by, and the names they go by."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from actio.memory.declarations import Person
from actio.text import label

_WORD = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+")
_LONGEST_NAME = 4


class Directory:
    """Names only find and show people. Access goes by id."""

    def __init__(self) -> None:
        self.people: dict[str, Person] = {}
        self.declared: set[str] = set()
        self.guests: set[str] = set()
        self._appearances: Counter[str] = Counter()
        self._called: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
        self._shown_as: defaultdict[str, set[str]] = defaultdict(set)

    def count(self, person: str, appearances: int) -> None:
        """Note that a person appears in so many more events, or fewer."""
        self._appearances[person] += appearances
        if person not in self.declared and (person in self.people) != bool(
            self._appearances[person]
        ):
            self.declare(person, None)

    def declare(self, person: str, record: Person | None) -> None:
        """Set a person's names. With None, they are known only if events show them."""
        if person in self.people:
            self._shown_as[self._plain_name(person).casefold()].discard(person)
            for words in self._ways_to_call(person):
                self._called[words].discard(person)
            del self.people[person]
        (self.declared.discard if record is None else self.declared.add)(person)
        (self.guests.add if record and record.role == "guest" else self.guests.discard)(person)
        if record is not None or self._appearances[person]:
            self.people[person] = record or Person()
            self._shown_as[self._plain_name(person).casefold()].add(person)
            for words in self._ways_to_call(person):
                self._called[words].add(person)

    def name_of(self, person: str) -> str:
        """The name to show. A shared one carries the id, so that nobody passes for another."""
        name = self._plain_name(person)
        namesakes = self._shown_as.get(name.casefold(), set()) - {person}
        return f"{name} ({label(person)})" if namesakes else name

    def names_of(self, person: str) -> list[str]:
        record = self.people.get(person, Person())
        return [record.name or person, *record.aliases]

    def identify(self, name: str) -> str:
        """The id of the one person who goes by a name, or else the name."""
        if name in self.people:
            return name
        called = self._called.get(tuple(_WORD.findall(name.casefold())), set())
        return min(called) if len(called) == 1 else name

    def mentioned(self, text: str) -> dict[str, str]:
        """The people that a text names, in order, each with the words that named them."""
        found: dict[str, str] = {}
        for start, end, people in self.mentions(text):
            for person in people:
                found.setdefault(person, text[start:end])
        return found

    def mentions(self, text: str) -> Iterator[tuple[int, int, list[str]]]:
        """Where each name in a text starts and ends, and all who go by it."""
        words = list(_WORD.finditer(text))
        folded = [self._less_possessive(word[0].casefold()) for word in words]
        start = 0
        while start < len(words):
            for end in range(min(start + _LONGEST_NAME, len(words)), start, -1):
                if people := self._called.get(tuple(folded[start:end])):
                    yield words[start].start(), words[end - 1].end(), sorted(people)
                    start = end - 1
                    break
            start += 1

    def is_moderator(self, person: str) -> bool:
        return person in self.people and self.people[person].role == "moderator"

    def _less_possessive(self, word: str) -> str:
        """People type "priyas birthday". After a short name, an s more often makes a word."""
        name = word.removesuffix("s")
        is_owner = len(name) > 3 and self._called.get((name,)) and not self._called.get((word,))
        return name if is_owner else word

    def _plain_name(self, person: str) -> str:
        record = self.people.get(person)
        return label(record.name if record and record.name else person)

    def _ways_to_call(self, person: str) -> Iterator[tuple[str, ...]]:
        for name in (person, *self.names_of(person)):
            for form in {name, name.partition(" ")[0]}:
                yield tuple(_WORD.findall(form.casefold()))

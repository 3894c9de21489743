"""Answers "does Ann believe A or B?" where a story says that she noticed a change, or did not."""

import re
from collections.abc import Sequence

from actio.supports.starling.question import Question, stems_of
from actio.supports.starling.reading import Moment

# How many more words one option must share with the change. At one, it is a toss-up.
_MARGIN = 2
_OPTIONS = re.compile(
    r"\b(?:believes?|thinks?|expects?) (?:that )?(.{1,200}?),? or (.{1,200}?)\W*$"
)
_PREDICATE = re.compile(r"(?:.*? (?:is|are|was|were|will be) )?(.*)")


def chosen_option(moments: Sequence[Moment], question: Question) -> str | None:
    """The option in the words of the change if it was noticed, and the other one if it was not."""
    options = _OPTIONS.search(question.topic)
    if options is None or len(question.chain) != 1 or " or " in options[2]:
        return None
    person = question.chain[0]
    changes = pointed_out(moments, person)
    if not changes:
        return None
    before = stems_of(" ".join(moment.text for moment in moments[: changes[0]]))
    after = stems_of(" ".join(moment.text for moment in moments[changes[0] :]))
    first, second = stems_of(options[1]), stems_of(options[2])

    def novelty(words: frozenset[str]) -> int:
        return len(words & (after - before)) - len(words & (before - after))

    lead = novelty(second - first) - novelty(first - second)
    if abs(lead) < _MARGIN:
        return None
    noticed = person in moments[changes[0]].witnesses
    option = " ".join(options[2 if (lead > 0) == noticed else 1].split())
    return _PREDICATE.sub(r"\1", option, count=1)


def pointed_out(moments: Sequence[Moment], person: str) -> list[int]:
    """The positions of the story's last happening, if it says whether the person noticed it."""
    found: list[int] = []
    for at in reversed(range(len(moments))):
        moment = moments[at]
        agrees = not found or (person in moment.witnesses) == (
            person in moments[found[0]].witnesses
        )
        if agrees and person in moment.noticed_by | moment.missed_by:
            found.insert(0, at)
        elif found or not _is_reaction(moment, person):
            break
    return found


def _is_reaction(moment: Moment, person: str) -> bool:
    """Whether a moment is the person's own doing, or ends on them: "it escapes Ann's notice"."""
    return moment.actor == person or any(person in word for word in moment.text.split()[-2:])

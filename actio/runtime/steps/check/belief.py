"""Whether a reply contradicts a computed belief. In doubt, it does not."""

import re

from actio.memory.words import terms
from actio.supports.base import Expectation
from actio.text import quote

_DENIAL = re.compile(r"\b(?:not|never|no)\b|n['’]t\b|不|没", re.IGNORECASE)
_CLAUSE_END = re.compile(
    r"[.;!?\n。；！？，]|\b(?:because|but|although|though|even|since|as|while|unaware|rather than"
    r"|instead of)\b|因为|但是|虽然",
    re.IGNORECASE,
)
_VERDICT = re.compile(
    r"\b(?:look|search|check|think|believ|expect|assum|answer)|找|认为|以为|觉得|答案",
    re.IGNORECASE,
)


def contradiction(reply: str, expected: Expectation) -> str | None:
    """What is wrong, if the reply gives one of the rival values and not the computed one."""
    asserted = [c for c in _CLAUSE_END.split(reply) if not _DENIAL.search(c)]
    verdicts = [c for c in asserted if _VERDICT.search(c) and _values_in(c, expected)]
    given = {value for clause in verdicts or asserted for value in _values_in(clause, expected)}
    if not given or expected.value in given:
        return None
    return f"the answer is {quote(expected.value)}, not {quote(min(given))}."


def _values_in(text: str, expected: Expectation) -> list[str]:
    """Those of the computed value and its rivals whose words the text holds."""
    words = set(terms(text))
    values = {value: set(terms(value)) for value in (expected.value, *expected.rivals)}
    named = {value: needed for value, needed in values.items() if needed and needed <= words}
    # "The red box" names the red box, and not also the box.
    return [v for v, needed in named.items() if not any(needed < more for more in named.values())]

"""Lines that are about the document, such as its date, version, owner or page."""

import re

_LONGEST = 120
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_WHEN = rf"(?:(?:v?\d[\d./-]*+(?:st|nd|rd|th)?|{_MONTH}|on|from|as of|[年月日])[ ,.]*+)++"
_WHO = r"(?-i:(?:(?:[A-Z][\w.&]*+|the|of|and|team|&)(?: |$))+)"
_FACT = (
    r"(?:(?:(?:last|next|date|first|document) )?(?:updated?|revised|revision|review(?:ed)?|modified"
    r"|edited|published|issued|effective|approved|version|date|最后更新|更新|生效|版本)"
    rf"(?: date|日期|时间)?[:： ]*{_WHEN}(?:by {_WHO})?"
    rf"|(?:(?:document |policy )?(?:authors?|owner):|(?:approved|prepared|written) by:?) {_WHO})"
)
_STAMP = re.compile(
    rf"(?-i:(?![a-z]))(?:(?:{_FACT}[ ,.;|·–—-]*+)++|(?:©|copyright (?:©|\(c\)|\d{{4}})).*"
    r"|(?:.* [|·–—-] )?page \d+(?: of \d+)?)",
    re.IGNORECASE,
)


def is_stamp(line: str) -> bool:
    """Only a line that says nothing else is one, so that no rule is lost."""
    return len(line) < _LONGEST and bool(_STAMP.fullmatch(re.sub(r"[*_>()]", "", line).strip()))

"""The date and time that open each line of a WhatsApp chat, in the phone's own locale."""

import re

_DATE = r"(?P<{}>\d{{1,4}}\u200f?[-/.] ?\d{{1,2}}\u200f?[-/.] ?\d{{1,4}})\.?"
# Such as "p. m.", "下午" or "klo": a part of the day, or a word that joins it to the date.
_WORD = r"(?:[^\W\d]|[.\u0900-\u097f]|\s(?=[^\W\d])){0,12}"
_CLOCK = r"(?P<{}>\d\d?[:.]\d\d(?:[:.]\d\d)?)"

STAMP = re.compile(
    rf"[\ufeff\u200e\u200f]*\[?(?:{_DATE.format('date')}[,،]?\s(?P<before>{_WORD})\s?"
    rf"{_CLOCK.format('clock')}\s?(?P<after>{_WORD})"
    # As it is copied out of a chat, the time comes first.
    rf"|{_CLOCK.format('first')}\s?(?P<part>{_WORD}), {_DATE.format('then')})(?:\]\s|\s[-–]\s)"
)

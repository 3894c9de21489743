"""The stretch of time that a request names, such as "yesterday" or "in May"."""

import re
from datetime import datetime, timedelta
from functools import cache
from itertools import chain
from typing import NamedTuple

from actio.memory.words import terms
from actio.models.language import latin_language
from actio.text import script_of

_LANGUAGES = {"chinese": ["zh"], "other": ["ru", "uk", "ja", "ko", "hi", "ar"]}
_LONGEST = 300
# dateparser gives a moment. These say that the stretch runs from there until now.
_UNTIL_NOW = re.compile(r"\b(?:since|past|last|depuis|desde|seit)\W+$", re.IGNORECASE)
_DAY_OF_MONTH = re.compile(r"\D*(\d\d?)(?:st|nd|rd|th)\W*")
_TIME_OR_NUMBER = re.compile(r"(?:\w+ )*\d{1,3}(?:[:.]\d\d)? ?(?:[ap]m)?\W*", re.IGNORECASE)
_DATE_IN_FIGURES = re.compile(r"\d[/.-]\d|\b(?:19|20)\d\d\b|\d(?:st|nd|rd|th)\b")
_CALENDAR = """january february march april may june july august september october november december
    monday tuesday wednesday thursday friday saturday sunday
    decade year month week day hour minute"""


class Period(NamedTuple):
    start: float
    end: float


def period_in(text: str, now: datetime) -> Period | None:
    """The last one named, in `now`'s time zone. It is taken to lie in the past."""
    from dateparser.date import DateDataParser
    from dateparser.search import search_dates

    text = text[-_LONGEST:]
    if not (languages := _LANGUAGES.get(script_of(text))):
        languages = [latin_language(text)]
        # dateparser takes longer than all the rest of a search, and most requests name no date.
        if not _DATE_IN_FIGURES.search(text) and _date_terms(*languages).isdisjoint(terms(text)):
            return None
    # A base that is the same all day lets dateparser keep what it has compiled for it.
    today = now.replace(hour=0, minute=0, second=0, microsecond=0, tzinfo=None)
    settings = {"RELATIVE_BASE": today + timedelta(hours=12), "PREFER_DATES_FROM": "past"}
    try:
        for words, moment in reversed(search_dates(text, languages, settings) or ()):
            if _names_a_date(words) and moment.year <= now.year + 1:
                unit = DateDataParser(languages, settings=settings).get_date_data(words).period
                if day := _DAY_OF_MONTH.fullmatch(words):
                    moment, unit = _latest_day(int(day[1]), today), "day"
                start, end = _around(moment.replace(tzinfo=now.tzinfo), unit)
                is_open = _UNTIL_NOW.search(text.rpartition(words)[0])
                return Period(start.timestamp(), (now if is_open else end).timestamp() + 1)
    except (ValueError, OverflowError):  # Such as a year before the first.
        pass
    return None


@cache
def _date_terms(language: str) -> frozenset[str]:
    from dateparser.languages.loader import default_loader

    known = default_loader.get_locale(language).info
    names = (known.get(key, ()) for key in _CALENDAR.split())
    return frozenset(terms(" ".join(chain(*names, *known["relative-type"].values()))))


def _names_a_date(words: str) -> bool:
    """dateparser also takes "we" for Wednesday, "may" for May, and any number for a day."""
    if _TIME_OR_NUMBER.fullmatch(words):
        return bool(re.search(r"\b(?!at\b|about\b|now\b|and\b|the\b)[^\W\d]{3,} \d", words))
    telling = set(terms(words)) - {"may", "second", "sat", "sun"}
    return bool(telling) or "May" in words


def _latest_day(number: int, today: datetime) -> datetime:
    days = (today - timedelta(days=back) for back in range(62))
    return next((day for day in days if day.day == number), today)


def _around(moment: datetime, unit: str | None) -> tuple[datetime, datetime]:
    day = moment.replace(hour=0, minute=0, second=0, microsecond=0)
    match unit:
        case "week":
            monday = day - timedelta(days=day.weekday())
            return monday, monday + timedelta(days=7)
        case "month":
            first = day.replace(day=1)
            return first, (first + timedelta(days=31)).replace(day=1)
        case "year":
            return day.replace(month=1, day=1), day.replace(year=day.year + 1, month=1, day=1)
    return day, day + timedelta(days=1)

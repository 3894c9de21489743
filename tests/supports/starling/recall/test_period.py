from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from actio.supports.starling.recall.period import period_in

ZONE = ZoneInfo("America/Denver")
FRIDAY = datetime(2026, 9, 18, 13, tzinfo=ZONE)


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("what did we do yesterday", "09-17", "09-17"),
        ("anything on tuesday?", "09-15", "09-15"),
        ("what has he done this week", "09-14", "09-20"),
        ("and last week?", "09-07", "09-13"),
        ("news since monday", "09-14", "09-18"),
        ("the last 3 days", "09-15", "09-18"),
        ("her post on the 7th", "09-07", "09-07"),
        ("what happened on 3 March", "03-03", "03-03"),
        ("what happened on March 3", "03-03", "03-03"),
        ("the call on 2026-03-03", "03-03", "03-03"),
        ("¿qué pasó el miércoles?", "09-16", "09-16"),
        ("the trip in May", "05-01", "05-31"),
        ("qu'est-ce qui s'est passé hier", "09-17", "09-17"),
        ("что было вчера", "09-17", "09-17"),
        ("昨天聊了什么", "09-17", "09-17"),
    ],
)
def test_the_days_named(text, first, last):
    start, end = period_in(text, FRIDAY)

    days = (f"{datetime.fromtimestamp(at, ZONE):%m-%d}" for at in (start, end - 2))
    assert tuple(days) == (first, last)


@pytest.mark.parametrize(
    "text",
    [
        "what may we do",
        "convert 40 fahrenheit",
        "is it free at 3pm",
        "ticket 4411",
        "room 1204",
        "",
    ],
)
def test_words_that_only_look_like_dates(text):
    assert period_in(text, FRIDAY) is None

"""The times of a WhatsApp chat's lines. The whole file settles whether day or month is first."""

import re
from datetime import date, datetime, time, timedelta
from functools import cache
from itertools import pairwise
from typing import Literal

from actio.errors import InvalidRequestError

DateOrder = Literal["dmy", "mdy", "ymd"]

_BUDDHIST_ERA = 543


def times_of(stamps: list[re.Match[str]], order: DateOrder | None) -> list[datetime]:
    written = [*dict.fromkeys(map(_date_in, stamps))]
    orders = [order] if order else _usual_orders(written, stamps[0])
    readings = {(*days,) for each in orders if (days := _days(written, each))}
    # Lines are in order, and none is from the future.
    soon = date.today() + timedelta(2)
    likely = {
        days for days in readings if days[-1] < soon and all(a <= b for a, b in pairwise(days))
    }
    if not (readings := likely or readings):
        raise InvalidRequestError(f"its dates, such as {written[0]}, are not all real ones.")
    if len(readings) > 1:
        message = f"{written[0]} may have the day or the month first. Give --date-order dmy or mdy."
        raise InvalidRequestError(message)
    dates = dict(zip(written, readings.pop(), strict=True))
    return [datetime.combine(dates[_date_in(stamp)], _time(stamp)) for stamp in stamps]


def _date_in(stamp: re.Match[str]) -> str:
    return stamp["date"] or stamp["then"]


def _usual_orders(written: list[str], stamp: re.Match[str]) -> list[DateOrder]:
    if re.match(r"\d{4}", written[0]) or re.search("[가-힣]", stamp[0]):
        return ["ymd"]
    # Only English puts the month first, and with slashes.
    is_english = (
        stamp[0].replace("\u202f", "").replace("\u200e", "").isascii() and "/" in written[0]
    )
    return ["dmy", "mdy"] if is_english and not (stamp["before"] or "").strip() else ["dmy"]


def _days(written: list[str], order: DateOrder) -> list[date] | None:
    days = []
    for text in written:
        parts = dict(zip(order, map(int, re.findall(r"\d+", text)), strict=True))
        year = parts["y"] + 2000 * (parts["y"] < 100) - _BUDDHIST_ERA * (parts["y"] > 2500)
        try:
            days.append(date(year, parts["m"], parts["d"]))
        except ValueError:
            return None
    return days


def _time(stamp: re.Match[str]) -> time:
    hour, *rest = map(int, re.findall(r"\d+", stamp["clock"] or stamp["first"]))
    words = " ".join(filter(None, stamp.group("before", "after", "part"))).strip()
    try:
        return time(_hour(hour, words), rest[0], sum(rest[1:]))
    except ValueError:
        raise InvalidRequestError(f"{stamp[0].strip()} is not a real time.") from None


@cache
def _hour(hour: int, words: str) -> int:
    """By the locale's word for a part of the day, if that is what the words are."""
    if not words or hour > 12:
        return hour
    import dateparser

    bare = re.sub(r"[.\s]", "", words)
    parsed = dateparser.parse(f"{hour}:30 {bare}")
    return int(parsed.hour) if parsed and parsed.minute == 30 else hour

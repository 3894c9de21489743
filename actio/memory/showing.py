"""Dates and mentions, as a model should read them."""

import re
from collections.abc import Mapping
from datetime import datetime, tzinfo

from actio.memory.declarations import Conversation
from actio.memory.directory import Directory
from actio.memory.passages import MENTION
from actio.text import label

# `%a` would follow the server's locale.
_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


def day_of(seconds: float, zone: tzinfo) -> str:
    try:
        day = datetime.fromtimestamp(seconds, zone).date()
    except (OverflowError, ValueError):  # The first or last day that there is, in another zone.
        return "?"
    return f"{_WEEKDAYS[day.weekday()]} {day}"


def with_names(text: str, directory: Directory, conversations: Mapping[str, Conversation]) -> str:
    """The text with `<@U02BO>` as `Bo`, and `<#C01|eng>` as `#eng`."""

    def named(mention: re.Match[str]) -> str:
        key, given = mention["id"], mention["name"]
        if mention["sign"] == "@":
            return directory.name_of(key) if key in directory.people else mention[0]
        known = conversations[key].name if key in conversations else None
        return "#" + label(given or known or key).lstrip("#")

    return MENTION.sub(named, text)

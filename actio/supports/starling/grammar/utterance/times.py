"""Expressions of time, in English and Chinese."""

import re

_DAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|march|april|may|june|july|aug(?:ust)?|sept?(?:ember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_HOUR = r"(?:[01]?\d|2[0-4]|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_ENGLISH = (
    rf"(?:(?:at|on|in|by|for|before|until) )?(?:(?:the|this|next) )?(?:{_DAY}|today|tomorrow"
    rf"|tonight|noon|midnight|morning|afternoon|evening|(?<=this |next )(?:week(?:end)?|month|year)"
    rf"|{_MONTH}(?: \d{{1,2}}(?:st|nd|rd|th)?)?|\d{{1,2}}(?:st|nd|rd|th)? (?:of )?{_MONTH}"
    rf"|\d{{1,2}}(?:st|nd|rd|th)(?! floor)|\d{{4}}-\d\d-\d\d"
    rf"|{_HOUR}(?:[:.]\d\d)? ?(?:[ap]\.?m|o'clock)|{_HOUR}:\d\d)"
    rf"|(?:at|by) (?:half past )?{_HOUR}(?! (?!on|to|this|next|sharp|in the)\w)"
)
_NUMBER = r"[\d一二两三四五六七八九十]{1,3}"
CHINESE = (
    r"(?:[今明后][天晚早年]|[这本下]个?(?:周|星期|礼拜)[一二三四五六日天末]?|[这下]个?月"
    rf"|(?:周|星期|礼拜)[一二三四五六日天末]|[上中下]午|早上|晚上|{_NUMBER}(?:[月号日]|点[半钟]?)"
    r"|\d{1,2}[:：]\d\d)"
)
ANYWHERE = re.compile(rf"\b(?:{_ENGLISH})\b|{CHINESE}", re.IGNORECASE)
_BARE_HOUR = re.compile(_HOUR, re.IGNORECASE)


def is_time(text: str, *, bare_hour: bool = False) -> bool:
    """Whether the text starts with a time. A bare "4" is one only where the context says so."""
    return bool(ANYWHERE.match(text) or (bare_hour and _BARE_HOUR.fullmatch(text)))

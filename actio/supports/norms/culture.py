"""Which cultures a request states. A person's name, or the language of the text, states none."""

import re
import unicodedata
from functools import lru_cache

# For each culture: the codes that an app may give, and the words that state it in a text.
# A place that is also a first name stands with its preposition.
_CULTURES = {
    "american": ("us usa", "American, America, the US, the USA, United States, New York, 美国"),
    "arab": ("ae sa", "Arab, Saudi, Emirati, Dubai, Qatar, Egypt, Egyptian, 阿拉伯, 沙特, 迪拜"),
    "australian": ("au", "Australian, Australia, Melbourne, in Sydney, 澳大利亚, 澳洲"),
    "brazilian": ("br", "Brazilian, Brazil, 巴西"),
    "british": ("uk gb", "British, Britain, England, the UK, United Kingdom, in London, 英国"),
    "chinese": (
        "cn zh",
        "Chinese, China, Beijing, Shanghai, Shenzhen, Guangzhou, "
        "中国, 华人, 中式, 北京, 上海, 深圳, 广州, 春节, 拜年, 压岁钱, 份子",
    ),
    "dutch": ("nl", "Dutch, Netherlands, Amsterdam, 荷兰"),
    "french": ("fr", "French, France, in Paris, trip to Paris, 法国, 巴黎"),
    "german": ("de", "German, Germany, Berlin, Munich, 德国, 柏林"),
    "indian": ("in", "Indian, in India, trip to India, Mumbai, Delhi, Bangalore, 印度"),
    "japanese": ("jp ja", "Japanese, Japan, Tokyo, Osaka, Kyoto, 日本, 日企, 东京, 大阪, 京都"),
    "jewish": ("judaism", "Jewish, Shabbat, synagogue, kosher, 犹太"),
    "korean": ("kr ko", "Korean, Korea, Seoul, 韩国, 首尔"),
    "mexican": ("mx", "Mexican, Mexico, 墨西哥"),
    "muslim": ("islam", "Muslim, Islamic, Ramadan, mosque, halal, 穆斯林, 伊斯兰, 斋月, 清真"),
    "russian": ("ru", "Russian, Russia, Moscow, 俄罗斯, 莫斯科"),
    "thai": ("th", "Thai, Thailand, Bangkok, 泰国, 曼谷"),
}
_WORDS = {culture: words.split(", ") for culture, (_, words) in _CULTURES.items()}
_BY_NAME = {
    name: culture
    for culture, (codes, _) in _CULTURES.items()
    for name in (
        *codes.split(),
        *(re.sub("^(the|in|trip to) ", "", word).casefold() for word in _WORDS[culture]),
    )
}
_EVERY = {"any", "all", "general", "universal", "none", "*", "通用", "所有", "不限"}
_SEPARATOR = re.compile(r"[,，、;/]| or ")
_LOCALE = re.compile(r"[a-z]{2}[-_]([a-z]{2})")
# A surname, a language, or another continent.
_NOT_AFTER = re.compile(
    r"(?:\b(?:Mr|Mrs|Ms|Miss|Dr|Prof|named|called|speaks?|learn|learning|into|Latin|Native|New)\.?"
    r"|[a-z,] [A-Z][a-z]+) $"
)
_NOT_BEFORE = re.compile(
    r" (?:food|restaurant|takeaway|takeout|fries|toast|shepherd|class|lesson|homework|teacher)"
    r"| (?:vase|plate|cup|set|cabinet|doll)s?\b"
    r"|菜|料理|尼西亚"
)
_PEOPLE = "culture|custom|etiquette|tradition|famil|colleague|client|friend|guest|host|wedding"


def culture_applies(tag: str, declared: str, text: str) -> bool:
    """Whether the app declares, or the text states, one of the cultures in a norm's tag."""
    cultures = _named(tag)
    return bool(cultures & (_named(declared) | _EVERY)) or any(_states(text, c) for c in cultures)


def _named(names: str) -> set[str]:
    found = set()
    for part in _SEPARATOR.split(unicodedata.normalize("NFKC", names).casefold()):
        name = part.strip(" .'\"").removeprefix("the ")
        if locale := _LOCALE.fullmatch(name):
            name = locale[1]
        if name:
            found.add(_BY_NAME.get(name, name))
    return found


def _states(text: str, culture: str) -> bool:
    return any(
        not _NOT_AFTER.search(text[max(0, found.start() - 30) : found.start()])
        and not _NOT_BEFORE.match(text, found.end())
        for found in _pattern(culture).finditer(text)
    )


@lru_cache(maxsize=512)
def _pattern(culture: str) -> re.Pattern[str]:
    name = re.escape(culture)
    # A word that is not in the table could be anybody's name, so it needs words around it.
    framed = [f"in {name}", rf"{name} (?:{_PEOPLE})\w*", f"(?:am|is|are|I'm) {name}"]
    words = _WORDS.get(culture) or (framed if culture.isascii() else [name])
    forms = (rf"(?<![a-z]){word}s?(?![a-z])" if word.isascii() else word for word in words)
    return re.compile("|".join(forms), re.IGNORECASE)

"""The text of a file that a person saved, in whichever encoding their program chose."""

import re
from contextlib import suppress

from charset_normalizer import from_bytes

_GUESSES = ["utf_16", "utf_16_le", "gb18030", "cp1252"]
# Two accented letters of Windows-1252 spell one Chinese character, as in "Grüße".
_INSIDE_A_WORD = re.compile(r"(?<=[A-Za-z])[\u3400-\u9fff](?=[a-z])")


def decode(content: bytes) -> str | None:
    """UTF-8, UTF-16, GBK or Windows-1252, with no BOM and plain line ends. None if it is none."""
    try:
        text = content.decode()
    except UnicodeDecodeError:
        text = _gbk(content) or _guessed(content)
        if not text:
            return None
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def _gbk(content: bytes) -> str:
    """A guess by statistics misses GBK that is short, or is English with a few curly quotes."""
    with suppress(UnicodeDecodeError):
        text = content.decode("gb18030")
        plain = len(text.encode("ascii", "ignore"))
        common = (len(_INSIDE_A_WORD.sub("", text).encode("gb2312", "ignore")) - plain) // 2
        if 2 * common > len(text) - plain:
            return text
    return ""


def _guessed(content: bytes) -> str:
    return str(from_bytes(content, cp_isolation=_GUESSES, threshold=1).best() or "")

"""Small facts about text that every layer needs."""

import json
import re
from typing import Literal

Script = Literal["latin", "chinese", "other"]

_HAN = re.compile(r"[\u3400-\u9fff]")
_KANA_OR_HANGUL = re.compile(r"[\u3040-\u30ff\uac00-\ud7af]")
_LATIN_WORD = re.compile(r"[A-Za-zÀ-ɏ]+")
_OTHER_WORD = re.compile(r"[^\W\d_A-Za-zÀ-ɏ\u3400-\u9fff]+")
_SAMPLE = 2000
_GAP = "\n[…]\n"
_THOUGHT_TAG = re.compile(
    r"(?P<code>`</?\w+>`)|(?:<|\[(?=/?THINK\])|◁)(?P<close>/)?(?:seed:)?"
    r"(?:think|thinking|thought|reasoning)[>\]▷]",
    re.IGNORECASE,
)


def script_of(text: str) -> Script:
    """The writing system of most of the text's words."""
    sample = text[:_SAMPLE]
    if sample.isascii():
        return "latin"
    han = len(_HAN.findall(sample))
    if len(_KANA_OR_HANGUL.findall(sample)) * 5 > han > 0:
        return "other"
    words: dict[Script, float] = {
        "latin": len(_LATIN_WORD.findall(sample)),
        "chinese": han / 1.5,
        "other": len(_OTHER_WORD.findall(sample)),
    }
    return max(words, key=words.__getitem__)


def estimate_tokens(text: str) -> int:
    """A token count that needs no tokenizer: four ASCII characters, or one other, to a token."""
    ascii_count = len(text.encode("ascii", "ignore"))
    return (ascii_count + 3) // 4 + len(text) - ascii_count


def abridge(text: str, most: int) -> str:
    """At most so many characters, from both ends: what is asked stands before a paste or after."""
    if len(text) <= most:
        return text
    half = (most - len(_GAP)) // 2
    return text[:half] + _GAP + text[-half:]


def without_thoughts(text: str) -> str:
    """What a model said, less the thinking that its server left in the text.

    A template may have opened the first thought, and a reply may be cut inside the last.
    """
    said, start, thinking = [], 0, False
    for tag in _THOUGHT_TAG.finditer(text):
        if tag["code"]:
            continue
        if tag["close"]:
            start, thinking = tag.end(), False
        elif not thinking:
            said.append(text[start : tag.start()])
            thinking = True
    if not (start or thinking):
        return text
    return "".join(said if thinking else [*said, text[start:]]).strip()


def quote(text: str) -> str:
    """Users' text as one quoted line, which cannot close its quotes or start a line of a prompt.

    Chat-template markers such as `<|im_end|>` are broken up, or a tokenizer would obey them.
    """
    return json.dumps(defuse(" ".join(text.split())), ensure_ascii=False)


def defuse(text: str) -> str:
    """The text with chat-template markers broken up."""
    return _TEMPLATE_MARKER.sub(lambda marker: f"{marker[0][0]} {marker[0][1:]}", text)


_TEMPLATE_MARKER = re.compile(
    r"<[|｜][^\s<>]{1,40}>|</?s>|<(?:start|end)_of_turn>|<</?SYS>>|\[/?(?:INST|SYSTEM_PROMPT)\]"
)
_NAME_WORDS = 5
_NAME_TOKENS = 20


def label(name: str) -> str:
    """A name fit to stand before a colon: one line, with no colon of its own.

    People choose their names, so one that could hold a sentence or open a quotation is quoted.
    """
    words = re.sub("[:：]", " ", name).split()
    line = " ".join(words)
    if len(words) > _NAME_WORDS or estimate_tokens(line) > _NAME_TOKENS or '"' in line:
        return quote(line)
    return defuse(line) or "someone"

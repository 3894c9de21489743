"""Marks a reply in code, against a short right answer or a lesson's check."""

import re

from actio.memory.words import terms
from actio.sentences import sentences_of
from actio.supports.sage.lesson import Check

_LONGEST_ANSWER = 80
_MOST_TERMS = 4
_READ = 2000

_UNSPACED = r"\u3040-\u30ff\u3400-\u9fff"
_LETTER = rf"[^\W{_UNSPACED}]"
_WORD = re.compile(rf"[{_UNSPACED}]|{_LETTER}[^\s{_UNSPACED}]*")
_NO_ANSWER = {"wrong", "incorrect", "bad", "nope", "错", "错了", "不好"}
_LEAD_IN = re.compile(
    r"^(?:(?:no|wrong|actually|不对|错了|不是)[,.!:，。！： ]+)?"
    r"(?:(?:the )?(?:right |correct )?answer (?:is|was)|it(?:'s|’s| is| was)(?! not)"
    r"|(?:it )?should (?:be|have been)|(?:正确)?答案是|应该是)?[:： ]*",
    re.IGNORECASE,
)
_RULED_OUT = re.compile(
    r"(?:, ?(?:and )?not |，而?不是| rather than | instead of ).*", re.IGNORECASE
)
_SENTENCE_END = re.compile(r"[.!?](?:\s|$)|[。！？\n]")
_NEGATION = re.compile(r"\b(?:not|never|cannot)\b|n['’]t\b|[不没]", re.IGNORECASE)
_ALTERNATIVE = re.compile(r"\bor\b|或者|还是", re.IGNORECASE)
_YES_OR_NO = re.compile(
    r"\W{0,9}(?:(yes|true|是的?|对)|(no|false|不是|不对|否))(?!\w)", re.IGNORECASE
)
_MARK = re.compile(r"(?:^|(?<=[\s,;，；]))\(?([A-Za-z])[.):、．：]\s?")
_PICK = re.compile(
    r"^\W*([A-Z])(?:\W*$|[.):、．：\]])|\[\[([A-Z])\]\]"
    r"|(?i:answer|option|choice|答案|选)(?i: is| would be|是|为|择)?"
    r"[\s:：*\"'(\[]*([A-Z])(?![A-Za-z])"
)


def short_answer(text: str) -> str | None:
    """What a correction or a good reply gives as the answer, if `is_right` could look for it."""
    text = _RULED_OUT.sub("", " ".join(text[:_READ].split()))
    answer = (_LEAD_IN.sub("", text, count=1) or text).strip(" .!。！\"'*")
    if len(answer) > _LONGEST_ANSWER or len(terms(answer)) > _MOST_TERMS:
        return None
    if answer.casefold() in _NO_ANSWER:
        return None
    is_letter = len(answer) == 1 and answer.isalpha()
    return answer if terms(answer) or is_letter or _YES_OR_NO.match(answer) else None


def only_answers(correction: str, question: str) -> bool:
    """Whether it opens by picking an answer that the question offered, or a yes or a no."""
    first, *more = sentences_of(correction) or [""]
    answer = short_answer(first) or ""
    # "No." opens many a correction that goes on to state a habit.
    is_enough = bool(terms(answer) or (answer and not more))
    return is_enough and set(terms(answer)) <= set(terms(question))


def passes(reply: str, check: Check) -> bool:
    """Whether a reply meets the parts of a check that need no model."""
    return (
        not any(holds(reply, phrase) for phrase in check.avoid)
        and all(holds(reply, phrase) for phrase in check.include)
        and (check.most_words is None or len(_WORD.findall(reply)) <= check.most_words)
    )


def holds(text: str, phrase: str) -> bool:
    """In any case, and as whole words, singular or plural, where the script sets words apart."""
    text, phrase = (" ".join(each.casefold().replace("’", "'").split()) for each in (text, phrase))
    start = rf"(?<!{_LETTER})" if re.match(_LETTER, phrase) else ""
    end = rf"(?:e?s)?(?!{_LETTER})" if re.match(_LETTER, phrase[-1]) else ""
    return bool(re.search(start + re.escape(phrase) + end, text))


def is_right(reply: str, expected: str, question: str) -> bool:
    """Whether a reply picks the expected option, or gives the answer in its first sentence."""
    reply = reply.rpartition("</think>")[2].strip()
    options = _options_in(question)
    if wanted := _option(expected, options):
        return _option(reply, options) == wanted
    if (word := _YES_OR_NO.match(expected)) and len(terms(expected[word.end() :])) == 0:
        said = _YES_OR_NO.match(reply)
        return said is not None and said.lastindex == word.lastindex
    return _states(reply, expected)


def _option(text: str, options: dict[str, str]) -> str | None:
    named = [letter for letter, option in options.items() if _states(text, option)]
    return _letter_picked(text, options) or (named[0] if len(named) == 1 else None)


def _states(reply: str, answer: str) -> bool:
    sentence = _RULED_OUT.sub("", _SENTENCE_END.split(reply, maxsplit=1)[0])
    if not terms(answer):
        return sentence.strip().casefold() == answer.strip().casefold()
    return set(terms(answer)) <= set(terms(sentence)) and all(
        bool(pattern.search(sentence)) == bool(pattern.search(answer))
        for pattern in (_NEGATION, _ALTERNATIVE)
    )


def _options_in(question: str) -> dict[str, str]:
    """The last run of options lettered A, B, C... Empty if there is none."""
    run: list[re.Match[str]] = []
    for mark in _MARK.finditer(question):
        if mark[1] in "Aa":
            run = [mark]
        elif run and ord(mark[1]) == ord(run[-1][1]) + 1:
            run.append(mark)
    if len(run) < 2:
        return {}
    ends = [mark.start() for mark in run[1:]] + [len(question)]
    return {
        mark[1].upper(): question[mark.end() : end].strip().partition("\n")[0]
        for mark, end in zip(run, ends, strict=True)
    }


def _letter_picked(reply: str, options: dict[str, str]) -> str | None:
    reply = reply.strip()
    if len(reply) <= 3:
        reply = reply.upper()
    letters = ("".join(pick) for pick in _PICK.findall(reply))
    picked = [letter for letter in letters if letter in options]
    return picked[-1] if picked else None

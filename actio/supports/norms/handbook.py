"""A handbook in Markdown or plain text as norms, each of which means the same when read alone."""

import re
import textwrap
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import yaml

from actio.files import BadLineError
from actio.supports.norms.markdown import blocks_of
from actio.supports.norms.outline import Rule, is_finished, rules_in
from actio.supports.norms.record import Record, is_known_column
from actio.text import estimate_tokens

_PART = 500
_LONGEST_SENTENCE = 900
_LEAD_TOKENS = 150
_UNDER_TOKENS = 120
_EXCEPTION_TOKENS = 400
_OPENING_TOKENS = 40
_GIST_TOKENS = 24
_BARE_LABEL_TOKENS = 6
_YAML_FRONT = re.compile(
    r"\s*---[ \t]*\n((?:[ \t]*(?:#[^\n]*)?\n)*\w[\w -]*:.*?\n)---[ \t]*(?:\n|$)", re.DOTALL
)
_TOML_FRONT = re.compile(r"\s*\+\+\+[ \t]*\n(.*?\n)\+\+\+[ \t]*(?:\n|$)", re.DOTALL)
_WRAPPED = re.compile(r"\n *(?:[a-z]{2}|\|)")
_LINE_END = re.compile(r"\n(?![=~-]{3})")
_SENTENCE_END = re.compile(r"(?<=[.!?] )|(?<=[。！？])")


def text_records(text: str) -> Iterator[Record]:
    """In plain text, each line stands alone, unless its paragraph was wrapped to a width."""
    front = _YAML_FRONT.match(text)
    start = front.end() if front else 0
    paragraphs = (
        lines if _WRAPPED.search(lines) else _LINE_END.sub("\n\n", lines)
        for lines in text[start:].split("\n\n")
    )
    return handbook_records(text[:start] + "\n\n".join(paragraphs))


def handbook_records(text: str) -> Iterator[Record]:
    """Front matter gives tags to every norm, and the headings above a norm are its topic."""
    tags, body = _front_matter(text)
    # Many items share a lead.
    abridged, exceptions_to = cache(_abridged), cache(_exceptions_to)
    rules = rules_in(blocks_of(body))
    # A heading above all the others is the document's title, which tells no rule from another.
    has_title = len({rule.headings[0] for rule in rules if rule.headings}) == 1
    for rule in rules:
        if _is_heading(rule):
            continue
        # A norm that shows items needs all that they stand under.
        leads = rule.under[0].leads[:-1] if rule.under else rule.leads
        above = [abridged(lead.words, _LEAD_TOKENS // len(leads)) for lead in leads]
        # Long leads, or those of an outer section, would drown the rule's own words in a search.
        nearest = [lead for lead in rule.leads[-1:] if lead.headings == rule.headings]
        near = [abridged(lead.words, _GIST_TOKENS) for lead in nearest]
        if leads and leads[-1].headings != rule.headings:
            above.append(rule.headings[-1])
        headings = rule.headings[has_title:] or rule.headings
        fields = tags | {"topic": " / ".join(rule.headings)}
        if exceptions := " ".join(map(exceptions_to, (*leads, rule))).strip():
            fields["exceptions"] = exceptions
        for words, own in _pieces(rule):
            piece = fields | {"text": _joined([*above, words], listed=rule.is_item)}
            gist = _joined([" / ".join(headings[-2:]), *near, own])
            yield Record(rule.block.line, piece, gist=f"{gist.removesuffix(own)}\n{own}".lstrip())


def _front_matter(text: str) -> tuple[dict[str, Any], str]:
    found = _YAML_FRONT.match(text) or _TOML_FRONT.match(text)
    if not found:
        return {}, text
    is_yaml = found.re is _YAML_FRONT
    try:
        tags = yaml.load(found[1], yaml.BaseLoader) if is_yaml else tomllib.loads(found[1])
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        line = text.count("\n", 0, found.start(1)) + (mark.line + 1 if mark else 0)
        cause = f"the front matter is not valid {'YAML' if is_yaml else 'TOML'}"
        raise BadLineError(line, cause) from error
    if not isinstance(tags, dict):
        return {}, text
    tags = {name: tag for name, tag in tags.items() if is_known_column(name)}
    return tags, "\n" * found[0].count("\n") + text[found.end() :]


def _is_heading(rule: Rule) -> bool:
    """A word or two such as "Never:" is in the norms under it, and is none itself."""
    is_bare = rule.is_label and estimate_tokens(rule.words) <= _BARE_LABEL_TOKENS
    is_lead = is_bare and bool(rule.under)
    return rule.block.kind == "caption" or ((is_lead or rule.names_a_part) and not rule.is_item)


def _pieces(rule: Rule) -> Iterator[tuple[str, str]]:
    """The words of each norm that a rule makes, and the part of them that is its own."""
    if rule.block.kind == "row":
        yield from ((piece, piece) for piece in _row_pieces(rule.block.cells))
        return
    first, *others = _parts(rule.words) or [""]
    opening = _opening(first)
    for place, part in enumerate([first, *others]):
        words = f"{opening} … {part}" if place else part
        # Only a paragraph's end is sure to say what the list after it is.
        under = rule.under if rule.is_item or place == len(others) else []
        yield _with_under(words, under, _UNDER_TOKENS), part


def _row_pieces(cells: list[tuple[str, str]]) -> Iterator[str]:
    """A long row goes cell by cell. A piece has its column's heading and the row's first cell."""
    if len(whole := _row(cells)) <= _PART:
        yield whole
        return
    title, name = cells[0]
    key = (title, _abridged(name, _OPENING_TOKENS))
    for place, (title, words) in enumerate(cells):
        if place or key[1] != name or len(cells) == 1:
            first, *others = _parts(words) or [""]
            for part in [first, *(f"{_opening(first)} … {other}" for other in others)]:
                yield _row([key, (title, part)] if place else [(title, part)])


def _row(cells: Iterable[tuple[str, str]]) -> str:
    return "; ".join(f"{title}: {words}" if title else words for title, words in cells)


def _exceptions_to(rule: Rule) -> str:
    return " ".join(_whole(exception, _EXCEPTION_TOKENS) for exception in rule.exceptions).strip()


def _whole(rule: Rule, tokens: int) -> str:
    words = _with_under(rule.words or _row(rule.block.cells), rule.under, tokens)
    exceptions = [_with_under(e.block.words, e.under, tokens) for e in rule.exceptions]
    return f"{words} ({' '.join(exceptions)})" if exceptions else words


def _with_under(words: str, under: list[Rule], tokens: int) -> str:
    """The words, then as much of what stands under them as fits. An ellipsis marks the rest."""
    shown: list[str] = []
    for rule in under:
        item = _whole(rule, tokens)
        if (size := estimate_tokens(item) + 1) > tokens:
            shown.append("…" if shown else f"{_abridged(item, tokens)} …")
            break
        tokens -= size
        shown.append(f"({item})" if rule.under and len(under) > 1 else item)
    return _joined([words, " • ".join(shown)], listed=bool(under and under[0].is_item))


def _joined(parts: list[str], *, listed: bool = False) -> str:
    """Each part under the one before it, on one line."""
    *leads, last = [part.strip() for part in parts if part.strip()] or [""]
    line = "".join(f"{p} " if is_finished(p) or p[-1] in ":：…" else f"{p}: " for p in leads)
    return f"{line}• {last}" if listed and leads and line[-2] not in ":：" else line + last


def _parts(words: str) -> list[str]:
    """A long paragraph in runs of whole sentences, so that a note stays short."""
    parts = [""]
    for sentence in _SENTENCE_END.split(words):
        is_long = len(sentence) > _LONGEST_SENTENCE
        for run in textwrap.wrap(sentence, _PART, drop_whitespace=False) if is_long else [sentence]:
            if parts[-1] and len(parts[-1]) + len(run) > _PART:
                parts.append("")
            parts[-1] += run
    return [part.strip() for part in parts if part.strip()]


def _opening(words: str) -> str:
    return _abridged(_SENTENCE_END.split(words, maxsplit=1)[0].strip(), _OPENING_TOKENS)


def _abridged(words: str, tokens: int) -> str:
    """The start and the end, which are where a lead says what its list is."""
    if (size := estimate_tokens(words)) <= tokens:
        return words
    half = max(len(words) * tokens // size // 2, 1)
    start, end = _SENTENCE_END.split(words[:half]), _SENTENCE_END.split(words[-half:])
    head = "".join(start[:-1]) or words[:half].rsplit(" ", 1)[0]
    tail = "".join(end[1:]) or words[-half:].split(" ", 1)[-1]
    return f"{head.strip()} … {tail.strip()}"

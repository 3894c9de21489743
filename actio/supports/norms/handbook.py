"""A team's Markdown handbook: each paragraph, list item and table row is a norm."""

import re
from collections.abc import Iterator
from typing import Any

import yaml
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from actio.supports.norms.record import BadLineError, Record

_LONGEST = 500
_FRONT_MATTER = re.compile(
    r"\s*---[ \t]*\n((?:[ \t]*(?:#[^\n]*)?\n)*\w[\w -]*:.*?\n)---[ \t]*(?:\n|$)", re.DOTALL
)
_EXCEPTION = re.compile(r"(?:exceptions?|例外) ?[:：] ?", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[.!?] )|(?<=[。！？])")
# The bullets that word processors paste, and Chinese numbering.
_PASTED_BULLET = re.compile(r"^([ \t]*)(?:[•●▪◦·]|\d{1,3}、|（\d{1,3}）)[ \t]*", re.MULTILINE)
_CHECKBOX = re.compile(r"^\[[ xX]\] ")
_TITLE = re.compile(r"(?:handbook|手册)$", re.IGNORECASE)
_LISTS = ("bullet_list", "ordered_list")


def handbook_records(text: str) -> list[Record]:
    """Front matter gives tags to every norm, and the heading above a norm is its topic."""
    tags, body = _front_matter(text)
    tokens = (
        MarkdownIt().enable(["table", "strikethrough"]).parse(_PASTED_BULLET.sub(r"\1- ", body))
    )
    records: list[Record] = []
    for line, topic, rule in _rules(SyntaxTreeNode(tokens).children, "", ""):
        if (marker := _EXCEPTION.match(rule)) and records:
            fields = records[-1].fields
            fields["exceptions"] = f"{fields.get('exceptions', '')} {rule[marker.end() :]}"
        else:
            records += (Record(line, tags | {"text": p, "topic": topic}) for p in _parts(rule))
    return records


def _front_matter(text: str) -> tuple[dict[str, Any], str]:
    found = _FRONT_MATTER.match(text)
    if not found:
        return {}, text
    try:
        tags = yaml.load(found[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        line = text.count("\n", 0, found.start(1)) + 1 + (mark.line if mark else 0)
        raise BadLineError(line, "the front matter is not valid YAML") from error
    if not isinstance(tags, dict):
        return {}, text
    return tags, "\n" * found[0].count("\n") + text[found.end() :]


def _rules(blocks: list[SyntaxTreeNode], topic: str, lead: str) -> Iterator[tuple[int, str, str]]:
    """The line, topic and words of each rule. An item keeps the words that lead into its list."""
    leading = lead
    headings: dict[int, str] = {}
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if block.type == "heading":
            # A heading such as "Don't" or "Remote" means little without the one above it.
            level = int(block.tag[1])
            headings = {k: words for k, words in headings.items() if k < level}
            headings[level] = _words(block)
            topic = _topic(headings)
        elif block.type == "paragraph" and _has_prose(block):
            words = _CHECKBOX.sub("", _words(block))
            rule = words if _EXCEPTION.match(words) else f"{lead} {words}".strip()
            if words.endswith((":", "：")) and following and following.type in _LISTS:
                leading = rule
            else:
                yield _line(block), topic, rule
        elif block.type in _LISTS:
            for item in block.children:
                yield from _rules(item.children, topic, leading)
            leading = lead
        elif block.type == "blockquote":
            yield from _rules(block.children, topic, lead)
        elif block.type == "table":
            header, *rows = (row for part in block.children for row in part.children)
            for row in rows:
                cells = zip(map(_words, header.children), map(_words, row.children), strict=False)
                yield _line(row), topic, "; ".join(f"{h}: {cell}" for h, cell in cells if cell)


def _topic(headings: dict[int, str]) -> str:
    """The nearest two headings, less a title that only names the document."""
    return " / ".join([words for words in headings.values() if not _TITLE.search(words)][-2:])


def _line(block: SyntaxTreeNode) -> int:
    return block.map[0] + 1 if block.map else 1


def _has_prose(paragraph: SyntaxTreeNode) -> bool:
    """Not only links and pictures, as in a table of contents."""
    inline = paragraph.children[0].children
    return any(node.type != "link" and any(map(str.isalpha, _words(node))) for node in inline)


def _words(node: SyntaxTreeNode) -> str:
    if node.type in ("text", "code_inline"):
        return node.content
    if node.type in ("softbreak", "hardbreak"):
        return " "
    # Words that are struck out are no longer the rule.
    return "" if node.type in ("image", "s") else "".join(map(_words, node.children))


def _parts(rule: str) -> Iterator[str]:
    """A long paragraph in runs of whole sentences, so that a note stays short."""
    part = ""
    for sentence in _SENTENCE_END.split(rule):
        if part and len(part) + len(sentence) > _LONGEST:
            yield part
            part = ""
        part += sentence
    if part.strip():
        yield part

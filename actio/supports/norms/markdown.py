"""Markdown as people type and paste it, as blocks with plain words."""

import html
import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from actio.supports.norms.stamp import is_stamp

Kind = Literal[
    "heading", "paragraph", "caption", "list", "item", "quote", "table", "row", "code", "other"
]

EXCEPTION = re.compile(r"(?:exceptions?|例外) ?[:：] ?", re.IGNORECASE)

_MARKDOWN = MarkdownIt().enable(["table", "strikethrough"])
# The bullets and numbering that word processors paste. The second kind marks a lower level.
_PASTED_BULLET = re.compile(
    r"^([ \t]*)(?:[•●▪■‣➢·・]|[–—](?=\s)|[\d一二三四五六七八九十]{1,3}、|[(（]\d{1,3}[)）])[ \t]*"
)
_PASTED_SUB_BULLET = re.compile(
    r"^([ \t]*)(?:[◦○]|o\t|\(?(?:[a-z]|[ivx]{2,4})\)\s|[a-z]\.\s)[ \t]*"
)
_ITEM = re.compile(r"\s*(?:[-*+]|\d{1,3}[.)])\s")
_LABEL = re.compile(r".*[:：][*_]*|(\*\*|__).+\1")
_BOLD_TAGS = re.compile(r"<(b|strong|u)>[^<]*</\1>")
_CHECKBOX = re.compile(r"^\[[ xX]\] ")
_HTML_PROSE = re.compile(r"<(?:p|li|td)>")
_MARKUP = re.compile(r"<!--.*|<(?:script|style|pre)\b.*|<[^<>]*>", re.DOTALL)


@dataclass(slots=True)
class Block:
    kind: Kind
    line: int
    words: str = ""
    children: list["Block"] = field(default_factory=list)
    level: int = 0
    """Of a heading."""
    bold: bool = False
    """A paragraph that is emphasised from end to end."""
    aside: bool = False
    """A line in the midst of a list, which may end the item above or lead into those below."""
    numbered: bool = False
    resumes: bool = False
    """A list that goes on from an earlier one."""
    cells: list[tuple[str, str]] = field(default_factory=list)
    """A row's cells, each after its column's heading."""


def blocks_of(text: str) -> list[Block]:
    return _Page(text).blocks


class _Page:
    def __init__(self, text: str) -> None:
        self._lines: list[str] = []
        self._numbers: list[int] = []
        self._asides: set[int] = set()
        typed = ["" if is_stamp(line) else _with_plain_bullet(line) for line in text.split("\n")]
        in_item = False
        for number, line in enumerate(typed, 1):
            # Markdown would join such a line to the item above it.
            if in_item and _stands_alone(line):
                after = next(filter(str.strip, typed[number : number + 2]), "")
                is_label = _LABEL.fullmatch(line.strip()) or EXCEPTION.match(line)
                if is_label or _ITEM.match(after):
                    self._lines.append("")
                    self._numbers.append(number)
                    in_item = False
                    if not is_label:
                        self._asides.add(number)
            in_item = bool(_ITEM.match(line) or (in_item and line.strip()))
            self._lines.append(line)
            self._numbers.append(number)
        self.blocks = self._blocks(SyntaxTreeNode(_MARKDOWN.parse("\n".join(self._lines))), None)

    def _blocks(self, parent: SyntaxTreeNode, offset: int | None) -> list[Block]:
        blocks = []
        for before, node in pairwise([parent, *parent.children]):
            start = (offset or 0) + (node.map[0] if node.map else 0)
            if node.type == "code_block" and _ITEM.match(node.content) and offset is None:
                # A list that was pasted with its indentation.
                indented = SyntaxTreeNode(_MARKDOWN.parse(node.content))
                blocks += self._blocks(indented, start)
            else:
                block = self._block(node, start, offset)
                # A list right after another is a new one only if its type differs, after a gap.
                if block.kind == "list" and before.type.endswith("_list"):
                    block.resumes |= (
                        before.type == node.type or self._lines[start - 1].strip() != ""
                    )
                blocks.append(block)
        return blocks

    def _block(self, node: SyntaxTreeNode, start: int, offset: int | None) -> Block:
        line = self._numbers[start]
        match node.type:
            case "heading":
                return Block("heading", line, _words(node), level=int(node.tag[1]))
            case "paragraph" if _has_prose(node):
                words = _CHECKBOX.sub("", _words(node))
                return Block(
                    "paragraph", line, words, bold=_is_bold(node), aside=line in self._asides
                )
            case "html_block" if words := _without_markup(node.content):
                if _HTML_PROSE.search(node.content):
                    return Block("quote", line, children=[Block("paragraph", line, words)])
                return Block("caption", line, words, bold=True)
            case "bullet_list" | "ordered_list":
                numbered, resumes = node.tag == "ol", int(node.attrs.get("start", 1)) > 1
                items = self._blocks(node, offset)
                return Block("list", line, children=items, numbered=numbered, resumes=resumes)
            case "list_item":
                return Block("item", line, children=self._blocks(node, offset))
            case "blockquote":
                return Block("quote", line, children=self._blocks(node, offset))
            case "table":
                header, *rows = (row for part in node.children for row in part.children)
                titles = [*map(_words, header.children)]
                return Block("table", line, children=[_row(row, titles, line) for row in rows])
        return Block("code" if node.type in ("fence", "code_block") else "other", line)


def _with_plain_bullet(line: str) -> str:
    line = _PASTED_SUB_BULLET.sub(lambda bullet: f"{bullet[1] or '   '}- ", line)
    return _PASTED_BULLET.sub(r"\1- ", line)


def _without_markup(content: str) -> str:
    return html.unescape(" ".join(_MARKUP.sub(" ", content.replace("<li>", "• ")).split()))


def _stands_alone(line: str) -> bool:
    return bool(line[:1].strip()) and not line[0].islower() and not _ITEM.match(line)


def _row(row: SyntaxTreeNode, titles: list[str], line: int) -> Block:
    cells = zip(titles, map(_words, row.children), strict=False)
    filled = [(title, words) for title, words in cells if words]
    if is_stamp(": ".join(words for _, words in filled)):
        filled = []
    bold = len(titles) > len(filled) == 1 and _is_bold(row.children[0])
    return Block("row", line, cells=filled, bold=bold)


def _has_prose(paragraph: SyntaxTreeNode) -> bool:
    """Not only links and pictures, as in a table of contents."""
    inline = paragraph.children[0].children
    return any(node.type != "link" and any(map(str.isalpha, _words(node))) for node in inline)


def _is_bold(paragraph: SyntaxTreeNode) -> bool:
    inline = paragraph.children[0]
    worded = [node for node in inline.children if any(map(str.isalpha, _words(node)))]
    emphasised = bool(worded) and all(node.type in ("strong", "em") for node in worded)
    return emphasised or bool(_BOLD_TAGS.fullmatch(inline.content))


def _words(node: SyntaxTreeNode) -> str:
    if node.type in ("text", "code_inline"):
        return node.content
    if node.type in ("softbreak", "hardbreak") or (
        node.type == "html_inline" and node.content.startswith(("<br", "<li"))
    ):
        return " "
    # Words that are struck out are no longer the rule.
    return "" if node.type in ("image", "s") else "".join(map(_words, node.children))

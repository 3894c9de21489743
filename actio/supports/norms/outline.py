"""A handbook's rules, and what each stands under, as the layout shows it."""

import re
from dataclasses import dataclass, field, replace

from actio.supports.norms.markdown import EXCEPTION, Block

_FINISHED = re.compile(r"[.!?。！？][\"'”’)）]*$")
_NAME_OF_THE_DOCUMENT = re.compile(r"(?:\S+ ){0,3}handbook|\S{0,8}手册", re.IGNORECASE)
_POINTS_AHEAD = re.compile(r"\b(?:the following|as follows|below)\b|以下|如下|下列", re.IGNORECASE)
_NAME = re.compile(r"[A-Z][^\s\d:]*(?: (?:[A-Z][^\s\d:]*|of|and|&)){0,3}")
_SHORT = 60
_MOST_LEADS = 3


@dataclass(slots=True, eq=False)
class Rule:
    """A paragraph, a list item or a table row."""

    block: Block
    headings: tuple[str, ...]
    leads: tuple["Rule", ...]
    """What it stands under, outermost first."""
    under: list["Rule"] = field(default_factory=list)
    exceptions: list["Rule"] = field(default_factory=list)
    is_item: bool = False
    is_exception: bool = False
    names_a_part: bool = False
    """A heading that was typed as an ordinary line."""

    @property
    def words(self) -> str:
        return EXCEPTION.sub("", self.block.words, 1) if self.is_exception else self.block.words

    @property
    def is_open(self) -> bool:
        """It ends with a colon."""
        return self.block.words.endswith((":", "："))

    @property
    def announces(self) -> bool:
        """It leads into the paragraphs after it, which may be a list that lost its bullets."""
        return self.is_open or bool(_POINTS_AHEAD.search(self.words[-2 * _SHORT :]))

    @property
    def is_label(self) -> bool:
        return self.is_open or (len(self.words) <= _SHORT and not is_finished(self.words))

    @property
    def is_title(self) -> bool:
        """A line in bold or in capitals that serves as a heading."""
        return (
            self.block.bold or (self.words.isascii() and self.words.isupper())
        ) and self.is_label


def is_finished(words: str) -> bool:
    return bool(_FINISHED.search(words[-8:]))


def rules_in(blocks: list[Block]) -> list[Rule]:
    rules: list[Rule] = []
    sections: list[tuple[Block, _Section]] = []
    section = _Section(rules)
    for block in blocks:
        if block.kind != "heading":
            section.read(block)
            continue
        sections = [(heading, s) for heading, s in sections if heading.level < block.level]
        if block.level == 1 and _NAME_OF_THE_DOCUMENT.search(block.words):
            section = _Section(rules)
            continue
        headings = (*(heading.words for heading, _ in sections), block.words)
        inherited = [rule for _, outer in sections for rule in outer.introduction()]
        section = _Section(rules, headings, inherited=_few(inherited))
        sections.append((block, section))
    return rules


@dataclass(slots=True)
class _Section:
    """Reads the blocks under one heading, or inside one list item or quotation."""

    rules: list[Rule]
    headings: tuple[str, ...] = ()
    above: tuple[Rule, ...] = ()
    """The item that holds these blocks, after its own leads."""
    inherited: list[Rule] = field(default_factory=list)
    """The paragraphs that introduce the sections around this one."""
    opening: list[Rule] = field(default_factory=list)
    """Paragraphs that stand above labels, and so lead into the list of each."""
    title: list[Rule] = field(default_factory=list)
    run: list[Rule] = field(default_factory=list)
    """The paragraphs since the last list or title."""
    listed: tuple[Rule, ...] | None = None
    """The leads of the last list."""
    last: Rule | None = None
    excepting: Rule | None = None
    """A line such as "Exceptions:", to which the next block belongs."""

    def introduction(self) -> list[Rule]:
        """The paragraphs with no list of their own, which lead into those of its subsections."""
        return [*self.opening, *(rule for rule in [*self.title, *self.run] if not rule.under)]

    def read(self, block: Block) -> None:
        excepting, self.excepting = self.excepting, None
        if excepting and not block.bold:
            _Section(self.rules, self.headings, (excepting,)).read(block)
            return
        match block.kind:
            case "list" if heading := self._numbered_heading(block):
                self._paragraph(replace(heading, bold=True))
            case "heading":
                self._paragraph(replace(block, bold=True))
            case "paragraph" | "caption":
                self._paragraph(block)
            case "list":
                self._list(block)
            case "table":
                self._table(block)
            case "quote":
                self._read_inside(block.children, self._leads_of(block))
            case "code" if self.run and self.run[-1].is_open:
                self.run.pop()

    def _read_inside(self, blocks: list[Block], above: tuple[Rule, ...]) -> None:
        inner = _Section(self.rules, self.headings, above, last=self.last)
        for block in blocks:
            inner.read(block)

    def _paragraph(self, block: Block) -> None:
        if exception := self._exception(block):
            self.excepting = exception if exception.is_open else None
            return
        rule = Rule(block, self.headings, self.above)
        if rule.is_label and _NAME_OF_THE_DOCUMENT.fullmatch(block.words):
            return
        # Under a title such as NEVER, a short line may be one of the things meant.
        rule.names_a_part = self._is_name(block) and not any(t.is_title for t in self.title)
        if rule.is_title or rule.names_a_part:
            unused = [title for title in self.title if not title.under]
            self.opening = _few([*self.opening, *unused, *([] if self.title else self.run)])
            self.title, self.run = [rule], []
        else:
            if rule.is_label and not self.title:
                prose = [earlier for earlier in self.run if not earlier.under]
                self.opening, self.run = _few([*self.opening, *prose]), []
            elif block.aside and not self.run:
                self.run = [*(self.listed or ())[len(self.above) :]]
            opened = [lead for lead in [*self.inherited, *self.opening] if lead.announces]
            leads = [*self.above, *opened, *self.title]
            if self.run and not rule.is_open:
                earlier = [
                    lead for lead in (*self.run[-1].leads, self.run[-1]) if lead not in leads
                ]
                leads += [lead for lead in earlier if lead.announces or lead.is_label][-1:]
            rule.leads = tuple(leads)
            self.run = _few([*self.run, rule])
        self._add(rule)

    def _is_name(self, block: Block) -> bool:
        """As "Sick Leave" is, unless the line above made a list of what follows."""
        leads = (lead for rule in self.run[-1:] for lead in (*rule.leads, rule))
        is_listed = self.above or any(lead.announces for lead in leads)
        return bool(_NAME.fullmatch(block.words)) and not is_finished(block.words) and not is_listed

    def _numbered_heading(self, block: Block) -> Block | None:
        """Markdown takes "2. Sick Leave" for a list of one item."""
        first, *rest = [inner for item in block.children for inner in item.children] or [block]
        goes_on = block.resumes and any(lead.announces for lead in self.listed or ())
        return first if block.numbered and self._is_name(first) and not (rest or goes_on) else None

    def _list(self, block: Block) -> None:
        leads = self._leads_of(block)
        label: tuple[Rule, ...] = ()
        for item in block.children:
            first, *rest = item.children or [item]
            rule = None
            if first.kind != "paragraph":
                rest = item.children
            elif not (rule := self._exception(first)):
                rule = Rule(first, self.headings, leads, is_item=True)
                # An item that is only a label, with nothing indented, leads into those after it.
                if rule.is_open or rule.is_title:
                    label = () if rest else (rule,)
                else:
                    rule.leads += label
                self._add(rule)
            above = (*rule.leads, rule) if rule else leads
            self._read_inside(rest, above)

    def _table(self, block: Block) -> None:
        leads = self._leads_of(block)
        label: tuple[Rule, ...] = ()
        for row in block.children:
            if row.bold:
                title = Block("paragraph", row.line, row.cells[0][1])
                self._add(Rule(title, self.headings, leads))
                label = (self.rules[-1],)
            elif row.cells:
                self._add(Rule(row, self.headings, (*leads, *label), is_item=True))

    def _leads_of(self, block: Block) -> tuple[Rule, ...]:
        earlier = self.listed if block.resumes and self.listed else ()
        leads = [*self.above, *self.inherited, *self.opening, *self.title, *earlier, *self.run]
        self.listed = (*self.above, *_few([*dict.fromkeys(leads)][len(self.above) :], 6))
        if block.kind == "quote":
            # It is often a remark between a lead and its list.
            return self.listed
        # A title right above a list says nothing of the paragraphs after that list.
        if not self.run:
            self.title = []
        self.run = []
        return self.listed

    def _exception(self, block: Block) -> Rule | None:
        if self.last is None or not EXCEPTION.match(block.words):
            return None
        self.last.exceptions.append(Rule(block, self.headings, (), is_exception=True))
        return self.last.exceptions[-1]

    def _add(self, rule: Rule) -> None:
        if rule.leads and rule.leads[-1] not in self.inherited:
            rule.leads[-1].under.append(rule)
        if not any(lead.is_exception for lead in rule.leads):
            self.rules.append(rule)
            self.last = rule


def _few(leads: list[Rule], most: int = _MOST_LEADS) -> list[Rule]:
    """The first, which sets the subject, and the nearest."""
    return leads if len(leads) <= most else [leads[0], *leads[1 - most :]]

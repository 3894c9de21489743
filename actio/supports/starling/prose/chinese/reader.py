"""Reads Chinese prose into clauses and their acts, by the predicates that it finds in order."""

import re
from dataclasses import replace

from actio.supports.starling.prose.acts import Act, Clause, Kind, Script, claims_of
from actio.supports.starling.prose.cast import Cast, Gender
from actio.supports.starling.prose.chinese.people import LEXICON, QUOTE, Marked, People
from actio.supports.starling.prose.chinese.things import Things
from actio.supports.starling.reading import Claim
from actio.supports.starling.sentences import sentence_spans

_PREDICATES = (
    "relay tell think unable hidden_from seen_by miss spy find notice watch put take label labelled "
    "lies open asleep distracted awake return arrive leave go be put_it"
).split()
_MOVES = {"return": Kind.RETURN, "arrive": Kind.ARRIVE, "leave": Kind.LEAVE, "go": Kind.GO}
_MOVES |= {"be": Kind.BE, "asleep": Kind.TUNE_OUT, "distracted": Kind.TUNE_OUT, "awake": Kind.TUNE_IN}
_PERCEIVING = {"miss": Kind.MISS, "spy": Kind.SPY, "notice": Kind.NOTICE, "watch": Kind.WATCH}
_GENDERS: dict[str, Gender] = {"他": "male", "她": "female"}
_PIECE = re.compile(r"[^，；,;]{1,80}[，；,;]?")
_MENTION = re.compile("(?<![给对跟向把替帮为])[\ue000-\uefff](?!的)")
_MEANWHILE = re.compile("趁|时[，,]?$|的时候|期间")
_FUNCTION = re.compile("[\ue000-\uf000的了在是把没有不到这那一都也并但可完全，。]|注意|知道|发现|察觉|事情?|此|切|看|见|对")


def read_chinese(text: str, question: str | None) -> Script:
    return _Reader(text).script(question)


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._cast = Cast()
        self._people = People(text, self._cast)
        self._things = Things()
        self._marked = Marked("", [], {})
        self._subject: tuple[str, ...] = ()
        self._speaker = "我"
        self._quoting = False

    def script(self, question: str | None) -> Script:
        clauses: list[Clause] = []
        for number, (start, end) in enumerate(sentence_spans(self._text)):
            self._marked = self._people.marked(self._text, start, end)
            clauses += self._clauses(0, number)
        asked = self._named(question) if question else None
        return Script(clauses, tuple(self._cast.genders), asked)

    def _named(self, question: str) -> str:
        self._marked = marked = self._people.marked(question, 0, len(question))
        parts = []
        for at, character in enumerate(marked.line):
            written = question[marked.offsets[at] : marked.offsets[at + 1]]
            names = self._who(character) if character in marked.mentions else ()
            self._cast.mention(names, subject=True)
            parts.append("和".join(names) or written)
        return "".join(parts)

    def _clauses(self, at: int, sentence: int) -> list[Clause]:
        """Reads the marked sentence from `at`: a clause for each predicate, or each comma."""
        line, clauses = self._marked.line, []
        while piece := _PIECE.search(line, at):
            clause = Clause(self._marked.offsets[at], 0, sentence)
            clause.dependent = at > 0 and line[at - 1] not in "，；,;"
            found = self._next_predicate(at, piece.end())
            end = self._read(clause, at, *found) if found else self._unread(clause, at, piece.end())
            rest = _PIECE.match(line, end) if line[end - 1] not in "，；,;" else None
            if found and rest and not self._next_predicate(end, rest.end()):
                end = rest.end()
            end += line[end : end + 1] in tuple("，；,;")
            clause.end = self._marked.offsets[end]
            clause.words = frozenset(_FUNCTION.sub("", line[at:end]))
            clause.later = bool(LEXICON.pattern("later").search(line, at, end))
            clause.mentions = clause.actors
            clause.secret |= bool(LEXICON.pattern("secret").search(line, at, end))
            clause.backdrop = bool(_MEANWHILE.search(line, at, end)) and not claims_of([clause])
            if not self._quoting:
                self._cast.follow(clause.acts)
            clauses.append(clause)
            at = end
        return clauses

    def _next_predicate(self, at: int, end: int) -> tuple[str, re.Match[str]] | None:
        line = self._marked.line
        found = [
            (match.start(), rank, name, match)
            for rank, name in enumerate(_PREDICATES)
            if (match := LEXICON.pattern(name).search(line, at, end + 30)) and match.start() < end
        ]
        return min(found, key=lambda each: each[:2])[2:] if found else None

    def _read(self, clause: Clause, at: int, name: str, match: re.Match[str]) -> int:
        """Fills in a clause from its predicate, and says where it ends."""
        line = self._marked.line
        lead = line[at : match.start()]
        outer = self._subject
        away = name in ("return", "awake", "spy", "miss") or "趁" in lead
        self._find_subject(lead, absent=away or None, other_than=outer if "趁" in lead and clause.dependent else ())
        clause.actors = people = self._subject
        if "趁" in lead and (own := _MENTION.search(lead.partition("趁")[0])):
            self._subject = self._who(own[0])
        if re.search("[想要该]|(?<!一)会|打算|准备|如果|[没不][有再]?$", lead) and name not in ("miss", "spy"):
            return match.end()
        if name in _MOVES:
            place = _part(match, "place")
            clause.acts = [Act(_MOVES[name], people, place and _room(place), lasting=name == "asleep")]
        elif name in ("hidden_from", "seen_by"):
            setattr(clause, name, self._who(_part(match, "who") or "", other_than=() if match[0][0] == "趁" else people))
            clause.actors = ()
        elif name in _PERCEIVING:
            return self._perceiving(clause, _PERCEIVING[name], match, lead)
        elif name in ("tell", "relay", "think"):
            return self._telling(clause, name, match)
        elif name != "unable":
            self._handling(clause, name, match)
            clause.earlier = bool(LEXICON.pattern("earlier").search(line, at, match.end()))
        return match.end()

    def _find_subject(self, lead: str, *, absent: bool | None, other_than: tuple[str, ...] = ()) -> None:
        if marks := _MENTION.findall(lead):
            before = self._who(marks[-2]) if len(marks) > 1 and "趁" in lead else other_than
            self._subject = self._who(marks[-1], absent=absent, other_than=before)
            self._cast.mention(self._subject, subject=True)

    def _who(
        self, mark: str, *, absent: bool | None = None, other_than: tuple[str, ...] = ()
    ) -> tuple[str, ...]:
        names: list[str] = []
        for name in self._marked.mentions.get(mark, ()):
            if name in _GENDERS:
                names += self._cast.one(_GENDERS[name], absent=absent, other_than=other_than)
            elif name == "我":
                names.append(self._speaker)
                self._cast.add(self._speaker)
            else:
                names += [name] if name in self._cast.genders else self._cast.several()
        return tuple(dict.fromkeys(names))

    def _handling(self, clause: Clause, name: str, match: re.Match[str]) -> None:
        things, span = self._things, self._written(*match.span())
        thing, place, source = (_part(match, each) for each in ("thing", "place", "source"))
        if thing and (thing == QUOTE or thing in self._marked.mentions):
            at = self._marked.line.index(thing, match.start())
            thing = self._written(at, at + 1)
        if match.groupdict().get("thing2") and name == "put":
            clause.actors = self._who(match["agent"] or "")
        people = clause.actors
        if name == "open":
            if container := things.place(place):
                clause.acts = [Act(Kind.SHOW, people, claims=(Claim(container, "state", "open", span),))]
        elif name in ("label", "labelled"):
            if (container := things.place(place)) and thing:
                label = Claim(container, "label", thing.strip('“”「」"'), span)
                clause.acts = [Act(Kind.SHOW, claims=(label,))]
        elif name == "take" and people:
            clause.acts = [Act(Kind.HANDLE, people, claims=things.held(thing, people[0], span, source))]
        elif name == "lies" and re.search("装|其实|却", match[0]) and match["thing2"]:
            container, contents = things.place(place), things.thing(thing)
            if container and contents:
                clause.actors = ()
                clause.acts = [Act(Kind.SHOW, claims=(Claim(container, "contents", contents, span),))]
        elif name == "put_it" and not things.focus:
            return
        elif claims := things.located(thing, place, _part(match, "side"), span, source):
            clause.actors = people = () if name == "lies" else people
            clause.acts = [Act(Kind.SHOW if name in ("find", "lies") else Kind.HANDLE, people, claims=claims)]

    def _perceiving(self, clause: Clause, kind: Kind, match: re.Match[str], lead: str) -> int:
        people, line = clause.actors, self._marked.line
        if "被" in lead and kind is Kind.NOTICE and re.search("窗|门|躲|偷", lead):
            kind = Kind.SPY
        piece = _PIECE.match(line, match.end())
        end = piece.end() if piece else match.end()
        inner = self._within(match.end(), end, clause.sentence)
        acts = [act for each in inner for act in each.acts if act.kind is not Kind.DOUBT]
        seen = line[match.end() : end].strip("，。；,;")
        things = (seen,) if 0 < len(seen) < 12 and not acts and not re.search("[一这整全经过动作]", seen) else ()
        clause.acts = [Act(kind, people, things=things), *acts]
        if acts and kind is Kind.MISS:
            clause.hidden_from = people
            spied = (Kind.SPY, Kind.WATCH, Kind.NOTICE, Kind.RETURN, Kind.ARRIVE)
            if acts[0].kind in spied:
                clause.acts = [replace(acts[0], kind=Kind.SPY)]
        elif acts:
            clause.seen_by = people
        return end

    def _telling(self, clause: Clause, name: str, match: re.Match[str]) -> int:
        line, speaker = self._marked.line, clause.actors
        mark = _part(match, "hearer") or _part(match, "to") or _part(match, "called") or ""
        others = self._who(mark, other_than=speaker)
        self._cast.mention(others, subject=False)
        if not speaker:
            return match.end()
        if name == "relay":
            clause.acts = [Act(Kind.RELAY, speaker, others=others)]
            return match.end()
        claims = self._quoted(speaker, clause.sentence) or claims_of(
            self._within(match.end(), len(line), clause.sentence)
        )
        public = mark in ("大家", "所有人") or bool(LEXICON.pattern("public").search(line))
        if claims:
            kind = Kind.THINK if name == "think" else Kind.TELL
            clause.acts = [Act(kind, speaker, claims=claims, others=others, public=public)]
            return len(line)
        if others and re.search("这|真相|实情|一切|位置|哪", line[match.end() :]):
            clause.acts = [Act(Kind.RELAY, speaker, others=others)]
        elif others:
            clause.acts = [Act(Kind.DOUBT, others)]
        return match.end()

    def _quoted(self, speaker: tuple[str, ...], sentence: int) -> tuple[Claim, ...]:
        outer = self._marked
        at = outer.line.find(QUOTE)
        if at < 0 or self._quoting:
            return ()
        self._marked = self._people.marked(self._text, outer.offsets[at] + 1, outer.offsets[at + 1] - 1)
        self._speaker = speaker[0]
        inner = self._within(0, len(self._marked.line), sentence)
        self._marked, self._speaker = outer, "我"
        return claims_of(inner)

    def _within(self, start: int, end: int, sentence: int) -> list[Clause]:
        """The clauses of what is seen or said."""
        if self._quoting:
            return []
        outer, subject = self._marked, self._subject
        start += outer.line[start : start + 1] in tuple("，：:")
        self._marked = Marked(outer.line[start:end], outer.offsets[start : end + 1], outer.mentions)
        self._quoting = True
        clauses = self._clauses(0, sentence)
        self._marked, self._subject, self._quoting = outer, subject, False
        return clauses

    def _unread(self, clause: Clause, at: int, end: int) -> int:
        words = self._marked.line[at:end]
        if _MENTION.search(words[:6]):
            self._find_subject(words[:6], absent=None)
            clause.actors = self._subject
        if owned := re.search("(?:有|买了|拿着|带着)([^，。]{1,10})", words):
            if "没有" not in words:
                self._things.thing(owned[1])
        moved = self._things.named_in(words) if re.search("[把将被]|拿|扔|藏|换", words) else ()
        told = [n for m in words for n in self._who(m)] if LEXICON.pattern("channel").search(words) else []
        if moved or told:
            clause.acts = [Act(Kind.DOUBT, tuple(told), things=moved)]
        elif re.search("[去走出回跑离赶]", words) and not re.search("[没不]", words):
            clause.acts = [Act(Kind.DRIFT, self._subject)]
        return end

    def _written(self, start: int, end: int) -> str:
        return self._text[self._marked.offsets[start] : self._marked.offsets[end]]


def _part(match: re.Match[str], name: str) -> str | None:
    """A group of whichever alternative matched: `place`, `place2` or `place3`."""
    groups = match.groupdict()
    return groups.get(name) or groups.get(f"{name}2") or groups.get(f"{name}3")


def _room(place: str) -> str:
    name = LEXICON.pattern("quantity").sub("", place)
    return {"家": "home", "房间": "room", "屋": "room", "屋子": "room"}.get(name, name)

"""Reads English prose into clauses and their acts."""

from dataclasses import replace

from actio.supports.starling.prose.acts import Act, Clause, Kind, Script, claims_of
from actio.supports.starling.prose.cast import Cast
from actio.supports.starling.prose.english.clauses import Segment, find_verb, segments_of
from actio.supports.starling.prose.english.frame import Frame, Phrase, frame_of, phrases_of
from actio.supports.starling.prose.english.handling import Handling
from actio.supports.starling.prose.english.people import People
from actio.supports.starling.prose.english.presence import presence_acts, setting_acts
from actio.supports.starling.prose.english.pronouns import Pronouns
from actio.supports.starling.prose.english.things import Things, is_pronoun
from actio.supports.starling.prose.english.words import LEXICON, Word, is_content, stem, words_of
from actio.supports.starling.reading import Claim
from actio.supports.starling.sentences import sentence_spans

_MEANWHILE = frozenset({"while", "whilst", "as"})
_COMES_FIRST = _MEANWHILE | {"after", "when", "once", "since", "because", "upon"}
_NO_THING = LEXICON["room"] | LEXICON["time"] | LEXICON["body"] | LEXICON["abstract"]
_DEEPEST = 3


def read_english(text: str, question: str | None) -> Script:
    return _Reader(text).script(question)


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._spans = list(sentence_spans(text))
        self._sentences = [words_of(text, start, end) for start, end in self._spans]
        self._cast = Cast()
        self._people = People(self._sentences, self._cast)
        self._things = Things(text)
        self._pronouns = Pronouns(self._cast, self._things)
        self._depth = 0
        self._before: Frame | None = None
        self._addressed: tuple[str, ...] = ()
        """Whom the speaker has just phoned or taken aside."""

    def script(self, question: str | None) -> Script:
        clauses: list[Clause] = []
        for number, (words, (start, end)) in enumerate(zip(self._sentences, self._spans, strict=True)):
            self._addressed = ()
            segments = segments_of(self._people.marked(words))
            found = self._clauses(segments, number) or [Clause(start, end, number)]
            for clause, following in zip(found, [*found[1:], None], strict=True):
                clause.end = following.start if following else end
            found[0].start = start
            clauses += _in_order(found, segments)
        asked = self._named(question) if question else None
        return Script(clauses, tuple(self._cast.genders), asked)

    def _named(self, question: str) -> str:
        """The question with the story's names for its people."""
        people = tuple(self._cast.genders)
        parts, at = [], 0
        for word in self._people.marked(words_of(question)):
            if word.low == "@" and word.names != ("you",):
                names = self._pronouns.meant_by(word)
                if names and names[0] in people:
                    self._cast.mention(names, subject=True)
                    parts += [question[at : word.start], " and ".join(names)]
                    at = word.end
        return "".join([*parts, question[at:]])

    def _clauses(self, segments: list[Segment], sentence: int) -> list[Clause]:
        frames = [frame_of(segment) for segment in segments]
        clauses: list[Clause] = []
        subject: Phrase | None = None
        before: Frame | None = None
        said: Clause | None = None
        for at, (segment, frame) in enumerate(zip(segments, frames, strict=True)):
            clause = Clause(segment.words[0].start, segment.words[-1].end, sentence)
            clause.words = frozenset(stem(word.low) for word in segment.words if is_content(word))
            clauses.append(clause)
            if frame is None:
                clause.acts, clause.dependent = self._doubts(segment.words, ()), True
                clause.mentions = _mentioned(segment.words)
                continue
            clause.dependent = frame.subject is None or segment.link in LEXICON["subordinator"]
            following = next((each for each in frames[at + 1 :] if each and each.subject), None)
            self._find_subject(segment, frame, subject, before, following)
            self._read(clause, segment, frame, before)
            if said and _goes_on_saying(segment, frame, said):
                _fold_into(said, clause)
            said = clause if _has(clause, Kind.TELL, Kind.THINK) else said
            if segment.link not in LEXICON["relative"] and not (at and clause.backdrop):
                subject = frame.subject
            before = frame
        return clauses

    def _find_subject(
        self,
        segment: Segment,
        frame: Frame,
        subject: Phrase | None,
        before: Frame | None,
        following: Frame | None,
    ) -> None:
        """Gives a clause the subject that it leaves out, and a name for its pronoun."""
        if frame.subject is None or frame.subject.words[0].low == '"':
            _borrow_subject(segment, frame, subject, before, following)
        main = (following.people if following else ()) if subject is None else subject.people
        if frame.people and frame.people[0] in ("he", "she") and subject is None and following:
            if segment.link == "before" or not self._cast.everyone():
                self._cast.mention(main, subject=True)
        away = segment.link in _MEANWHILE and frame.lemma in ("be", "sleep", "look", "nap")
        if subject is None and following and segment.link in ("after", "once", "when", "as"):
            goes = frame.lemma in LEXICON["leave"] | LEXICON["motion"] and following.lemma in LEXICON["put"] | LEXICON["take"]
            away |= goes and "back" not in frame.particles and len(self._cast.everyone()) > 1
        self._pronouns.resolve_subject(frame, other_than=main if away else ())
        self._pronouns.resolve_rest(frame, frame.people, frame.lead)

    def _read(self, clause: Clause, segment: Segment, frame: Frame, before: Frame | None) -> None:
        clause.actors = frame.people
        clause.earlier = frame.perfect
        if segment.link in ("if", "unless", "where") and not _places_someone(frame):
            self._pronouns.resolve_rest(frame, frame.people, frame.rest)
            return
        self._before = before
        clause.acts = self._acts(clause, frame, before)
        busy = segment.link in ("while", "whilst") and frame.lemma not in LEXICON["attends"]
        if busy and not clause.acts and not frame.after("with", "to", "beside"):
            clause.acts = [Act(Kind.TUNE_OUT, frame.people)]
        clause.backdrop = segment.link in (*_MEANWHILE, "when") and not claims_of([clause])
        clause.later = _matches("later", segment.words)
        clause.mentions = frame.people + _mentioned(segment.words)
        if not clause.acts and frame.people and _may_leave(frame):
            clause.acts = [Act(Kind.DRIFT, frame.people)]
        _add_manner(clause, segment.words)
        if clause.earlier and _matches("flashback", segment.words):
            clause.flashback = True
        if not self._depth:
            self._cast.follow(clause.acts)

    def _acts(self, clause: Clause, frame: Frame, before: Frame | None) -> list[Act]:
        people = frame.people
        mind = self._mind_acts(clause, frame) if people else None
        if mind is not None:
            return mind
        self._pronouns.resolve_rest(frame, people, frame.rest)
        if frame.unreal or frame.lemma in LEXICON["intend"] and "to" in frame.particles:
            self._introduce(phrases_of([w for w in frame.rest if w.low != "to"][1:], set()))
            return []
        moves = presence_acts(frame, people, self._things) if people else None
        if moves is not None:
            return moves + self._purpose(frame)
        span = self._text[clause.start : clause.end]
        handled = Handling(frame, people, self._things, span, before).acts()
        if handled and any(claim.attribute == "location" for a in handled for claim in a.claims):
            fronted = replace(frame, phrases=[], particles=set())
            return (setting_acts(fronted, people, self._things) if people else []) + handled
        setting = setting_acts(frame, people, self._things) if people else []
        return setting + (handled or self._unread(frame))

    def _purpose(self, frame: Frame) -> list[Act]:
        """ "Crept in to move the ball" may or may not have moved it."""
        lows = [word.low for word in frame.rest]
        with_it = frame.after("with")
        carried = self._things.find(with_it) if with_it and not with_it.people else None
        if carried and carried.location:
            return [Act(Kind.DOUBT, things=(carried.name,))]
        if "to" in frame.particles and LEXICON["put"].intersection(lows):
            return self._doubts(frame.rest, ())
        return []

    def _mind_acts(self, clause: Clause, frame: Frame) -> list[Act] | None:
        """Perceiving, telling and thinking: the clauses that may hold another."""
        lemma, predicate = frame.lemma, frame.predicate
        if frame.unreal:
            return None
        if LEXICON.pattern("unaware").match(predicate):
            return self._perceiving(clause, frame, noticed=frame.negated)
        if frame.negated and LEXICON.pattern("never_looked").match(predicate):
            return [Act(Kind.MISS, frame.people)]
        if not frame.negated and LEXICON.pattern("spy").match(predicate):
            return [Act(Kind.SPY, frame.people), *self._embedded(clause, frame)]
        if LEXICON.pattern("look_on").match(predicate):
            if frame.negated:
                return None
            hidden = _matches("secret", frame.lead)
            return [Act(Kind.SPY if hidden else Kind.WATCH, frame.people)]
        if lemma in LEXICON["perceive"] or LEXICON.pattern("aware").match(predicate):
            return self._perceiving(clause, frame, noticed=not frame.negated)
        if LEXICON.pattern("away").match(predicate):
            return None
        if lemma in LEXICON["tell"] or _lets_know(frame):
            return self._telling(clause, frame)
        if lemma in LEXICON["think"] and not frame.negated:
            claims = claims_of(self._complement(frame.rest, clause.sentence))
            return [Act(Kind.THINK, frame.people, claims=claims)] if claims else []
        return None

    def _perceiving(self, clause: Clause, frame: Frame, *, noticed: bool) -> list[Act] | None:
        people = frame.people
        if inner := self._embedded(clause, frame):
            if noticed:
                clause.seen_by = people
                return [Act(Kind.NOTICE, people), *inner]
            clause.hidden_from = people
            spied = (Kind.ARRIVE, Kind.RETURN, Kind.WATCH, Kind.TUNE_IN, Kind.NOTICE)
            inner = [replace(act, kind=Kind.SPY) if act.kind in spied else act for act in inner]
            return inner if inner[0].kind is Kind.SPY else [Act(Kind.MISS, people), *inner]
        seen = frame.objects[0] if frame.objects else None
        if frame.lemma in ("feel", "catch", "know", "taste", "learn", "miss") and noticed:
            if not LEXICON.pattern("comes_to_know").match(frame.predicate):
                return None
        if not noticed:
            inside = "inside" in frame.predicate and "could" not in frame.auxiliaries
            unable = "can" in frame.auxiliaries or "could" in frame.auxiliaries
            return [] if unable and (inside or not seen) else [Act(Kind.MISS, people)]
        thing = self._things.find(seen) if seen and not is_pronoun(seen) else None
        if any(word.entry.form == "ing" for word in frame.rest[1:]):
            thing = None
        names = (thing.name,) if thing else seen.people if seen and len(frame.rest) == 1 else ()
        if seen and seen.head in LEXICON["container"] and not names and len(frame.rest) < 5:
            names = (seen.head,)
        vague = seen is not None and seen.words[0].low in ("a", "an") and frame.lemma != "hear"
        notice = Act(Kind.NOTICE, people, things=names, vague=vague)
        return [notice, *self._finding(clause, frame)]

    def _finding(self, clause: Clause, frame: Frame) -> list[Act]:
        span = self._text[clause.start : clause.end]
        if frame.lemma not in LEXICON["find"]:
            return []
        found = Handling(frame, frame.people, self._things, span, self._before).acts()
        if found and frame.perfect:
            return [Act(Kind.THINK, frame.people, claims=found[-1].claims)]
        return found or setting_acts(frame, frame.people, self._things) + self._unread(frame)

    def _embedded(self, clause: Clause, frame: Frame) -> list[Act]:
        inner = self._complement(frame.rest, clause.sentence)
        self._pronouns.resolve_rest(frame, frame.people, frame.rest)
        self._cast.mention(frame.people, subject=True)
        clause.earlier |= any(each.earlier for each in inner)
        return [act for each in inner for act in each.acts if act.kind is not Kind.DOUBT]

    def _complement(self, words: list[Word], sentence: int, *, skip: int = 0) -> list[Clause]:
        """The clause within "saw Bo move it" or "said that it is in the box"."""
        lows = [word.low for word in words]
        start = lows.index("that") + 1 if "that" in lows[:8] else skip
        inner = words[start:]
        verb = find_verb(inner, 0, len(inner), continues=False)
        bare = next((at for at, w in enumerate(inner[2:5], 2) if w.entry.form == "base" and w.entry.verb in LEXICON["motion"]), None)
        if verb is None and bare and inner[0].low == "the" and inner[bare + 1 : bare + 2] and inner[bare + 1].low in LEXICON["locative"]:
            verb = bare
        if len(inner) > 1 and inner[0].low in ("@", "@s") and inner[1].entry.verb:
            if inner[0].low == "@" or inner[1].entry.form == "ing":
                inner[0].low, verb = "@", 1
        if verb is None or self._depth == _DEEPEST or {"where", "what", "if"} & set(lows[:start + 2]):
            return []
        self._depth += 1
        clauses = self._clauses([Segment(inner, verb)], sentence)
        self._depth -= 1
        return clauses

    def _telling(self, clause: Clause, frame: Frame) -> list[Act] | None:
        rest, lemma = frame.rest, frame.lemma
        speaker = frame.people
        if lemma == "lie" and not (frame.after("to") or frame.predicate == "lie"):
            return None
        to = next((at for at, word in enumerate(rest[:3]) if word.low == "@"), None)
        direct = to == 0 and lemma not in LEXICON["says_that"]
        if to is not None and not direct and rest[to - 1].low != "to":
            to = None
        hearer = rest[to] if to is not None else None
        everyone = hearer is not None and hearer.names[0] in ("everyone", "everybody")
        if hearer:
            self._pronouns.resolve_rest(frame, speaker, [hearer])
        others = hearer.names if hearer else self._addressed
        if frame.negated:
            return []
        clause.secret = lemma in LEXICON["remote"] or (not hearer and bool(self._addressed))
        clause.secret |= bool(others) and others == self._addressed
        if lemma in LEXICON["remote"] or lemma == "lie":
            self._addressed = others
        claims = self._said(clause, frame, others, 0 if to is None else to + 1)
        public = everyone or (not others and _matches("public", frame.lead + rest))
        if claims:
            return [Act(Kind.TELL, speaker, claims=claims, others=others, public=public)]
        if lemma == "show" or not others:
            return None
        if LEXICON.pattern("relay").search(frame.predicate):
            return [Act(Kind.RELAY, speaker, others=others)]
        return self._doubts(rest, others)

    def _said(self, clause: Clause, frame: Frame, hearers: tuple[str, ...], skip: int) -> tuple[Claim, ...]:
        quotes = [word for word in frame.lead + frame.rest if word.low == '"']
        if not quotes:
            lows = [word.low for word in frame.rest]
            for at in range(skip, min(len(lows), skip + 4)):
                if frame.rest[at].entry.verb in LEXICON["tell"] and lows[at - 1] == "to":
                    skip = at + 1 + (lows[at + 1 : at + 2] == ["@"] and lows[at] == "tell")
            skip += lows[skip : skip + 1] in (["know"], [","], [":"])
            return claims_of(self._complement(frame.rest, clause.sentence, skip=skip))
        outer = self._pronouns.speaker, self._pronouns.hearer
        absent = sorted(self._cast.absent - set(frame.people))
        self._pronouns.speaker = frame.people[0]
        self._pronouns.hearer = next(iter([*hearers, *absent]), "you")
        self._depth += 1
        inner: list[Clause] = []
        for quote in quotes if self._depth == 1 else ():
            said = self._text[quote.start + 1 : quote.end - 1]
            for start, end in sentence_spans(said):
                if not said[start:end].endswith("?"):
                    words = words_of(self._text, quote.start + 1 + start, quote.start + 1 + end)
                    inner += self._clauses(segments_of(self._people.marked(words)), clause.sentence)
        self._depth -= 1
        self._pronouns.speaker, self._pronouns.hearer = outer
        self._cast.mention(frame.people, subject=True)
        return claims_of(inner)

    def _unread(self, frame: Frame) -> list[Act]:
        """What a clause that was not understood may have touched."""
        things = self._things
        harmless = frame.lemma in LEXICON["harmless"] or frame.negated
        touched = [*frame.objects, *frame.phrases]
        if frame.subject and not frame.people:
            touched.append(frame.subject)
        known = [thing for each in touched if (thing := things.find(each)) and thing.location]
        self._introduce([*frame.phrases, *reversed(frame.objects)])
        names = () if harmless else tuple(thing.name for thing in known)
        words = [*frame.lead, frame.verb, *frame.rest]
        informs = _matches("channel", words) or frame.lemma in LEXICON["informs"]
        people = _mentioned(words) + frame.people if informs and not frame.negated else ()
        return [Act(Kind.DOUBT, people, things=names)] if names or people else []

    def _introduce(self, phrases: list[Phrase]) -> None:
        """Lets a later "it" mean a thing that has only been mentioned."""
        things = self._things
        for each in phrases:
            if not each.head or each.head in _NO_THING:
                continue
            if each.head in LEXICON["furniture"]:
                things.mention(each, as_place=True)
            elif each.preposition in ("", "with", "across", "over", "for", "about") and (
                things.focus is None or things.focus.location is None or things.find(each)
            ):
                things.mention(each)

    def _doubts(self, words: list[Word], people: tuple[str, ...]) -> list[Act]:
        said = [inner for word in words for inner in self._within(word)]
        found = (self._things.find(Phrase([word])) for word in said)
        names = tuple(thing.name for thing in found if thing and thing.location)
        return [Act(Kind.DOUBT, people, things=names)] if names else []

    def _within(self, word: Word) -> list[Word]:
        return words_of(self._text, word.start + 1, word.end - 1) if word.low == '"' else [word]


def _borrow_subject(
    segment: Segment,
    frame: Frame,
    subject: Phrase | None,
    before: Frame | None,
    following: Frame | None,
) -> None:
    if frame.subject and frame.objects and frame.objects[0].people and frame.lemma != "tell":
        frame.subject = frame.objects.pop(0)
        frame.rest = frame.rest[1:]
    elif segment.link in ("who", "which") and before:
        nearest = sorted(before.objects + before.phrases, key=lambda each: -each.words[0].start)
        fitting = (each for each in nearest if bool(each.people) == (segment.link == "who"))
        found = next(fitting, None)
        frame.subject = Phrase(found.words) if found else subject
    elif not any(word.low == "there" for word in frame.lead) and not frame.fronted or frame.lemma != "be":
        frame.subject = subject or (following.subject if following else None)


def _in_order(clauses: list[Clause], segments: list[Segment]) -> list[Clause]:
    """The clauses of a sentence as they happen: "A after B" is B, then A."""
    ordered: list[Clause] = []
    group = 0
    for at, (clause, segment) in enumerate(zip(clauses, segments, strict=False)):
        opening = {word.low for word in segment.words[:2]}
        fronted = at == 0 or not opening.isdisjoint({"and", "but", "then"})
        watched = at > 0 and _has(clauses[at - 1], Kind.SPY, Kind.WATCH)
        watched |= at > 0 and segment.link == "when" and _has(clauses[at - 1], Kind.SHOW)
        if segment.link in _COMES_FIRST and not fronted and not watched:
            ordered.insert(group, clause)
        elif at == 1 and segments[0].link == "before":
            ordered.insert(0, clause)
        elif at > 1 and segments[0].link == "before" and segment.link == "and":
            ordered.insert(at - 1, clause)
        else:
            group = len(ordered) if not clause.dependent else group
            ordered.append(clause)
    return ordered or clauses


def _add_manner(clause: Clause, words: list[Word]) -> None:
    """Reads "without Ann noticing", "in front of Bo" and "secretly"."""
    line = " ".join(word.low for word in words)
    for name in ("hidden_from", "seen_by"):
        for match in LEXICON.pattern(name).finditer(line):
            people = words[line.count(" ", 0, match.start(match.lastindex or 0))].names
            setattr(clause, name, getattr(clause, name) + people)
    clause.secret |= bool(LEXICON.pattern("secret").search(line))
    if clause.hidden_from or clause.secret:
        for act in clause.acts:
            if act.kind in (Kind.WATCH, Kind.NOTICE) and act.people != clause.hidden_from:
                act.kind = Kind.SPY


def _goes_on_saying(segment: Segment, frame: Frame, said: Clause) -> bool:
    """Whether "...and put it in the box" is still part of what was said."""
    return segment.link == "and" and not _has(said, Kind.THINK) and bool(frame.objects) and (
        frame.lemma in LEXICON["put"] and not any(word.low == "@" for word in frame.lead)
        and any(claim.held for claim in said.acts[-1].claims)
    )


def _fold_into(said: Clause, clause: Clause) -> None:
    said.acts[-1].claims += claims_of([clause])
    clause.acts = []


def _places_someone(frame: Frame) -> bool:
    supposes = any(word.low in ("if", "unless") for word in frame.lead)
    return not (supposes or frame.perfect or frame.unreal)


def _may_leave(frame: Frame) -> bool:
    """Whether a clause that was not understood could have taken its subject away."""
    if frame.negated or frame.unreal or frame.perfect:
        return False
    if frame.objects and frame.objects[0].words[0].low in ("the", "it", "them"):
        return False
    if frame.passive:
        return frame.after("by", "to", "from") is not None or not frame.verb.entry.adjective
    stays = any(frame.lemma in LEXICON[name] for name in ("attends", "harmless", "think", "idle"))
    return not stays or _matches("farewell", frame.rest)


def _lets_know(frame: Frame) -> bool:
    return frame.predicate.startswith("let @ know")


def _has(clause: Clause, *kinds: Kind) -> bool:
    return any(act.kind in kinds for act in clause.acts)


def _matches(pattern: str, words: list[Word]) -> bool:
    return bool(LEXICON.pattern(pattern).search(" ".join(word.low for word in words)))


def _mentioned(words: list[Word]) -> tuple[str, ...]:
    return tuple(name for word in words for name in word.names)

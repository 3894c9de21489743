"""Clauses about where people are, and whether they are attending."""

from actio.supports.starling.prose.acts import Act, Kind
from actio.supports.starling.prose.english.frame import Frame, Phrase, without_part
from actio.supports.starling.prose.english.things import Things
from actio.supports.starling.prose.english.words import LEXICON

_BY_PATTERN = (
    ("asleep", Kind.TUNE_OUT),
    ("awake", Kind.TUNE_IN),
    ("distracted", Kind.TUNE_OUT),
    ("back", Kind.RETURN),
    ("shows_up", Kind.ARRIVE),
)
_OUTWARDS = frozenset({"out", "away", "off", "outside", "outdoors", "abroad", "home"})
_FLOORS = frozenset({"upstairs", "downstairs"})
_INWARDS = frozenset({"in", "inside", "indoors"})
_STAYS = frozenset({"be", "stay", "remain", "wait"})
_TRAVELS = LEXICON["motion"] | LEXICON["leave"] | LEXICON["arrive"] | LEXICON["return"]
_MERE_MANNER = LEXICON["harmless"] | LEXICON["tell"] | LEXICON["think"] | LEXICON["not_motion"]


def presence_acts(frame: Frame, people: tuple[str, ...], things: Things) -> list[Act] | None:
    """The acts of a clause about presence, or None if it is about something else."""
    predicate = frame.predicate
    if frame.negated:
        return _denied(frame, people, things)
    for name, kind in _BY_PATTERN:
        if LEXICON.pattern(name).match(predicate):
            place = _room(frame, things, "in", "at", "to") if kind is Kind.RETURN else None
            acts = [Act(kind, people, place, lasting=name == "asleep")]
            elsewhere = kind is Kind.TUNE_OUT and _room(frame, things, "in", "at", "to", sure=True)
            return [Act(Kind.BE, people, elsewhere), *acts] if elsewhere else acts
    if LEXICON.pattern("away").match(predicate):
        return [Act(Kind.LEAVE, people + _companions(frame))]
    if frame.lemma in ("join", "follow", "accompany") and frame.objects and frame.objects[0].people:
        place = _room(frame, things, "in", "into", "to", "at")
        joined = frame.objects[0].people
        return [Act(Kind.JOIN, people, place, others=joined)]
    if frame.passive:
        return None
    return _travel(frame, people + _companions(frame), things)


def setting_acts(frame: Frame, people: tuple[str, ...], things: Things) -> list[Act]:
    """Where a clause that is about something else puts its people: "Ann read in the garden"."""
    if frame.negated or frame.unreal:
        return []
    place = _room(frame, things, "in", "at", "on", "around", "inside", sure=frame.lemma != "be")
    if place is None:
        floors = frame.particles & (_FLOORS | {"outside", "outdoors"})
        if floors and not floors & _FLOORS:
            return [Act(Kind.LEAVE, people)]
        place = min(floors, default=None)
    return [Act(Kind.BE, people + _companions(frame), place)] if place else []


def room_name(phrase: Phrase, things: Things, *, sure: bool = False) -> str | None:
    """The name of a place that people can be in. Unless `sure`, any unknown place will do."""
    head = without_part(phrase).head
    if head in LEXICON["room"]:
        nouns = [word.low for word in phrase.nouns]
        owner = phrase.words[0].names[:1] if phrase.words[0].low == "@s" else ()
        if head == "room" or "_" in nouns[-1] or nouns[-1] != head:
            return " ".join([*(owner if len(nouns) == 1 else ()), *nouns])
        return head
    unlikely = ("furniture", "time", "abstract", "body")
    if sure or not head or any(head in LEXICON[name] for name in unlikely) or things.find(phrase):
        return None
    return " ".join(word.low for word in phrase.nouns)


def _room(frame: Frame, things: Things, *prepositions: str, sure: bool = False) -> str | None:
    phrases = (each for each in frame.phrases + frame.fronted if each.preposition in prepositions)
    return next(filter(None, (room_name(each, things, sure=sure) for each in phrases)), None)


def _companions(frame: Frame) -> tuple[str, ...]:
    company = frame.after("with")
    return company.people if company else ()


def _denied(frame: Frame, people: tuple[str, ...], things: Things) -> list[Act] | None:
    predicate = frame.predicate
    if LEXICON.pattern("look_on").match(predicate):
        return [Act(Kind.TUNE_OUT, people)]
    if LEXICON.pattern("asleep").match(predicate):
        return [Act(Kind.SPY, people)] if frame.lemma == "be" or "sleep" in predicate else []
    if frame.lemma == "be" and (
        LEXICON.pattern("here").match(predicate) or _room(frame, things, "in", "at", sure=True)
    ):
        return [Act(Kind.LEAVE, people)]
    return [] if frame.lemma in _TRAVELS and not frame.objects else None


def _travel(frame: Frame, people: tuple[str, ...], things: Things) -> list[Act] | None:
    lemma = frame.lemma
    objects = [each for each in frame.objects if each.head not in LEXICON["time"] or each.words[0].low == "@s"]
    if objects and objects[0].words[0].start != frame.rest[0].start and lemma not in LEXICON["put"]:
        objects = []
    named = room_name(objects[0], things) if objects else None
    if lemma in LEXICON["leave"]:
        return _departure(frame, people, objects, named, things)
    if objects and (lemma not in ("enter", "reenter", "re-enter", "reach", "visit") or not named):
        if lemma == "go" and objects[0].words[0].entry.form in ("ing", "base"):
            return [Act(Kind.LEAVE, people)]
        return None
    place = named or _room(frame, things, "to", "into", "for", "inside", "toward", "towards", "onto")
    if lemma in LEXICON["return"] or ("back" in frame.particles and _goes_back(frame, place)):
        return [Act(Kind.RETURN, people, place)]
    if lemma in LEXICON["arrive"] and not frame.after("across", "upon"):
        return [Act(Kind.ARRIVE, people, place or _room(frame, things, "in", "at"))]
    if lemma in LEXICON["motion"] or lemma in ("reach", "visit", "get"):
        return _motion(frame, people, place, things)
    if lemma in _MERE_MANNER or lemma in _STAYS or lemma in LEXICON["put"]:
        return None
    sure_place = _room(frame, things, "to", "into", sure=True)
    if sure_place or frame.particles & {"out", "off", "away"}:
        return _motion(frame, people, sure_place, things)
    return None


def _goes_back(frame: Frame, place: str | None) -> bool:
    goal = frame.after("to")
    if frame.particles & (_OUTWARDS - {"home"}) or (goal and not place and frame.lemma != "come"):
        return False
    return frame.lemma in _TRAVELS or bool(place or frame.particles & _INWARDS)


def _departure(
    frame: Frame, people: tuple[str, ...], objects: list[Phrase], named: str | None, things: Things
) -> list[Act] | None:
    if objects and objects[0].people:
        return [Act(Kind.LEAVE, people)]
    if objects and frame.lemma == "leave":
        is_room = room_name(objects[0], things, sure=True) or objects[0].head in ("table", "desk")
        put_down = frame.after(*LEXICON["locative"] - {"to"}) or "there" in frame.particles
        if not is_room and (put_down or not named):
            return None
    onward = _room(frame, things, "for", "to", "into", sure=True)
    source = named or _room(frame, things, "from")
    return [Act(Kind.LEAVE, people, source), *([Act(Kind.GO, people, onward)] if onward else [])]


def _motion(
    frame: Frame, people: tuple[str, ...], place: str | None, things: Things
) -> list[Act] | None:
    particles = frame.particles
    inwards = frame.after("into", "inside") or particles & _INWARDS
    if place:
        return [Act(Kind.ARRIVE if inwards and not particles & _OUTWARDS else Kind.GO, people, place)]
    if particles & _FLOORS:
        return [Act(Kind.GO, people, min(particles & _FLOORS))]
    source = _room(frame, things, "from")
    if particles & _INWARDS:
        return [Act(Kind.ARRIVE, people)]
    if particles & _OUTWARDS or source or frame.after("out", "outside", "off"):
        return [Act(Kind.LEAVE, people, source)]
    errand = "to" in particles and not frame.phrases and "over" not in particles
    goal = frame.after("to", "for", "on")
    if errand or (goal and (goal.head in LEXICON["time"] or goal.head == "desk" and "back" in particles)) or frame.predicate == "go":
        return [Act(Kind.LEAVE, people)]
    return None

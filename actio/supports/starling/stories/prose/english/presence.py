"""Clauses about where people are, and whether they are attending."""

from actio.supports.starling.grammar.english.words import LEXICON
from actio.supports.starling.stories.prose.acts import INDOORS, Act, Kind
from actio.supports.starling.stories.prose.english.frame import Frame, Phrase, without_part
from actio.supports.starling.stories.prose.english.things import Things

_BY_PATTERN = {
    "asleep": Kind.TUNE_OUT,
    "awake": Kind.TUNE_IN,
    "distracted": Kind.TUNE_OUT,
    "back": Kind.RETURN,
    "shows_up": Kind.ARRIVE,
    "away": Kind.LEAVE,
}
_OUTWARDS = frozenset({"out", "away", "off", "outside", "outdoors", "abroad", "home"})
_FLOORS = frozenset({"upstairs", "downstairs"})
_INWARDS = frozenset({"in", "inside", "indoors"})
_REACHES = frozenset({"enter", "reenter", "re-enter", "reach", "visit"})
_TRAVELS = LEXICON["motion"] | LEXICON["leave"] | LEXICON["arrive"] | LEXICON["return"]
_NO_TRAVEL = frozenset().union(
    *(LEXICON[name] for name in ("harmless", "tell", "think", "not_motion", "attends", "put"))
)
_NO_ROOM = LEXICON["furniture"] | LEXICON["time"] | LEXICON["abstract"] | LEXICON["body"]


def presence_acts(frame: Frame, things: Things) -> list[Act] | None:
    """The acts of a clause about presence, or None if it is about something else."""
    people = frame.people
    if frame.negated:
        return _denied(frame, things)
    pattern = next(filter(frame.says, _BY_PATTERN), None)
    if pattern:
        kind = _BY_PATTERN[pattern]
        place = _room(frame, things, "in", "at", "to", sure=kind is Kind.TUNE_OUT)
        if kind is Kind.TUNE_OUT:
            elsewhere = [Act(Kind.BE, people, place)] if place else []
            return [*elsewhere, Act(kind, people, lasting=pattern == "asleep")]
        return [Act(kind, _party(frame), place if kind is Kind.RETURN else None)]
    if frame.lemma in ("join", "follow", "accompany") and frame.objects and frame.objects[0].people:
        return [Act(Kind.JOIN, people, others=frame.objects[0].people)]
    return None if frame.passive else _travel(frame, things)


def setting_acts(frame: Frame, things: Things, *, fronted_only: bool = False) -> list[Act]:
    """Where a clause that is about something else puts its people: "Ann read in the garden"."""
    if frame.negated or frame.unreal or not frame.people:
        return []
    sure = frame.lemma not in ("be", "gather", "meet")
    phrases = frame.fronted if fronted_only else frame.phrases + frame.fronted
    within = (
        each for each in phrases if each.preposition in ("in", "at", "on", "around", "inside")
    )
    place = next(filter(None, (room_name(each, things, sure=sure) for each in within)), None)
    particles = set() if fronted_only or place else frame.particles
    if particles & {"outside", "outdoors"}:
        return [Act(Kind.LEAVE, frame.people)]
    place = place or min(particles & _FLOORS, default=None)
    return [Act(Kind.BE, _party(frame), place)] if place else []


def room_name(phrase: Phrase, things: Things, *, sure: bool = False) -> str | None:
    """The name of a place that people can be in. Unless `sure`, any unknown place will do."""
    head = without_part(phrase).head
    nouns = [word.low for word in phrase.nouns]
    if head == "room" and len(nouns) == 1 and phrase.words[0].low == "@s":
        return " ".join([*phrase.words[0].names[:1], head])
    if head in LEXICON["room"] or (head.endswith("room") and head not in ("broom", "mushroom")):
        return head if head == nouns[-1] and head != "room" else " ".join(nouns)
    if " ".join(nouns) in things.rooms:
        return " ".join(nouns)
    if sure or not head or head in _NO_ROOM or things.find(phrase):
        return None
    return " ".join(nouns)


def _room(frame: Frame, things: Things, *prepositions: str, sure: bool = False) -> str | None:
    phrases = (each for each in frame.phrases + frame.fronted if each.preposition in prepositions)
    return next(filter(None, (room_name(each, things, sure=sure) for each in phrases)), None)


def _party(frame: Frame) -> tuple[str, ...]:
    company = frame.after("with")
    return frame.people + (company.people if company else ())


def _denied(frame: Frame, things: Things) -> list[Act] | None:
    if frame.says("asleep"):
        return [Act(Kind.SPY, frame.people)]
    if frame.says("here") or (frame.lemma == "be" and _room(frame, things, "in", "at", sure=True)):
        return [Act(Kind.LEAVE, frame.people)]
    return None


def _travel(frame: Frame, things: Things) -> list[Act] | None:
    lemma, people = frame.lemma, _party(frame)
    target = _target(frame)
    if target and target.nouns and lemma in ("enter", "exit"):
        things.rooms.add(" ".join(word.low for word in target.nouns))
    if lemma in LEXICON["leave"]:
        return _departure(frame, target, things)
    named = room_name(target, things) if target and lemma in _REACHES else None
    if target and not named:
        goes_fishing = lemma == "go" and target.words[0].entry.form in ("ing", "base")
        return [Act(Kind.LEAVE, people)] if goes_fishing else None
    place = named or _room(
        frame, things, "to", "into", "for", "inside", "toward", "towards", "onto"
    )
    if lemma in LEXICON["return"] or _goes_back(frame, place):
        return [Act(Kind.RETURN, people, place)]
    if lemma in LEXICON["arrive"] and not frame.after("across", "upon"):
        return [Act(Kind.ARRIVE, people, place or _room(frame, things, "in", "at"))]
    if lemma in LEXICON["motion"] or lemma in _REACHES:
        return _motion(frame, place, things)
    # Any other verb may be a manner of going: "Ann flounced off".
    place = _room(frame, things, "to", "into", sure=True)
    if lemma not in _NO_TRAVEL and (place or frame.particles & {"out", "off", "away"}):
        return _motion(frame, place, things)
    return None


def _target(frame: Frame) -> Phrase | None:
    """The verb's object, unless it is only a time or a mood: "came home hungry"."""
    objects = [e for e in frame.objects if e.head not in LEXICON["time"] or e.words[0].low == "@s"]
    if (
        objects
        and frame.rest
        and (objects[0].start == frame.rest[0].start or frame.lemma in LEXICON["put"])
    ):
        describes = len(objects[0].words) == 1 and objects[0].words[0].entry.adjective
        return None if describes else objects[0]
    return None


def _goes_back(frame: Frame, place: str | None) -> bool:
    if "back" not in frame.particles or frame.particles & (_OUTWARDS - {"home"}):
        return False
    if frame.after("to") and not place and frame.lemma != "come":
        return False
    return frame.lemma in _TRAVELS or bool(place or frame.particles & _INWARDS)


def _departure(frame: Frame, target: Phrase | None, things: Things) -> list[Act] | None:
    people = _party(frame)
    named = room_name(target, things) if target else None
    if target and not target.people and frame.lemma == "leave":
        is_room = room_name(target, things, sure=True) or target.head in ("table", "desk")
        put_down = frame.after(*LEXICON["locative"] - {"to"}) or "there" in frame.particles
        is_thing = target.words[0].low in ("a", "an", "some") or target.head in LEXICON["message"]
        if not is_room and (put_down or is_thing or not named):
            return None
    onward = _room(frame, things, "for", "to", "into", sure=True)
    leave = Act(Kind.LEAVE, people, named or _room(frame, things, "from"))
    return [leave, Act(Kind.GO, people, onward)] if onward else [leave]


def _motion(frame: Frame, place: str | None, things: Things) -> list[Act] | None:
    particles, people = frame.particles, _party(frame)
    if place:
        inwards = frame.after("into", "inside") or particles & _INWARDS
        return [
            Act(Kind.ARRIVE if inwards and not particles & _OUTWARDS else Kind.GO, people, place)
        ]
    if particles & _FLOORS:
        return [Act(Kind.GO, people, min(particles & _FLOORS))]
    if particles & _INWARDS and frame.lemma == "go":
        return [Act(Kind.GO, people, INDOORS)]
    if particles & _INWARDS:
        return [Act(Kind.ARRIVE, people)]
    source = _room(frame, things, "from")
    if particles & _OUTWARDS or source or frame.after("out", "outside", "off") or _is_errand(frame):
        return [Act(Kind.LEAVE, people, source)]
    return None


def _is_errand(frame: Frame) -> bool:
    """Whether "went" needs no place to be a departure: "went to lunch", "ran to get help"."""
    goal = frame.after("to", "for", "on")
    if goal:
        return goal.head in LEXICON["time"] or (goal.head == "desk" and "back" in frame.particles)
    if frame.phrases or frame.particles & {"over", "around"}:
        return False
    return "to" in frame.particles or frame.lemma in ("go", "head")

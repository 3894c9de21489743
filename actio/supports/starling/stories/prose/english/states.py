"""Clauses about things: their place, contents, label, time and state."""

from dataclasses import replace

from actio.supports.starling.grammar.english.words import LEXICON, is_content
from actio.supports.starling.moment import Claim
from actio.supports.starling.stories.prose.acts import Act, Kind
from actio.supports.starling.stories.prose.english.frame import Frame, Phrase
from actio.supports.starling.stories.prose.english.placing import Placing
from actio.supports.starling.stories.prose.english.presence import room_name
from actio.supports.starling.stories.prose.english.things import Things, is_pronoun

_ENDS_UP = LEXICON["rest"] | LEXICON["put"] | LEXICON["motion"] | {"end", "land", "fall", "jump"}
_MEALS = frozenset({"lunch", "dinner", "breakfast", "supper"})
_FIXTURES = frozenset({"door", "window", "oven", "stove"})


def thing_acts(frame: Frame, things: Things) -> list[Act]:
    if frame.negated or frame.unreal:
        return []
    labels = [Act(Kind.SHOW, claims=(label,))] if (label := _label(frame, things)) else []
    about = _about_subject if frame.passive or not frame.people else _about_object
    act = about(frame, things)
    return [*labels, act] if act and act.claims else labels


def _about_subject(frame: Frame, things: Things) -> Act | None:
    subject = frame.subject
    if subject is None or frame.inverted:
        subject = frame.objects[0] if frame.objects and frame.lemma in LEXICON["rest"] else None
    if subject is None or subject.people or subject.head in LEXICON["label"]:
        return None
    agent = frame.after("by")
    people = agent.people if agent else ()
    if claims := _time(frame, things, subject):
        return Act(Kind.SHOW if frame.lemma == "be" else Kind.HANDLE, people, claims=claims)
    if claims := _contents(frame, things, subject):
        return Act(Kind.SHOW, claims=claims)
    transitive = bool(frame.objects) and frame.objects[0] is not subject and not frame.passive
    if transitive and frame.lemma != "be":
        return _about_object(frame, things)
    placing = Placing(frame, things)
    place = None if transitive else placing.destination(fronted=True)
    if place and (frame.passive or frame.lemma in _ENDS_UP):
        at_rest = frame.lemma in LEXICON["rest"] or frame.lemma in ("keep", "store", "park")
        kind = Kind.SHOW if at_rest and not people else Kind.HANDLE
        return Act(kind, people, claims=placing.placed([subject], place))
    return Act(Kind.SHOW, people, claims=_state(frame, things, subject))


def _about_object(frame: Frame, things: Things) -> Act | None:
    objects = [each for each in frame.objects if not each.people and not _is_when(each)]
    if not objects and (after_particle := frame.after("up", "out", "down", "off", "over")):
        objects = [after_particle]
    if not objects or objects[0].head in LEXICON["body"] | LEXICON["abstract"]:
        return None
    claims = (
        _exchange(frame, things, objects[0])
        or _time(frame, things, objects[0])
        or Placing(frame, things).of_objects(objects)
        or _change(frame, things, objects[0])
    )
    if frame.lemma in LEXICON["find"] or frame.lemma in ("have", "show", "keep"):
        return Act(Kind.SHOW, frame.people, claims=claims)
    goal = frame.after("to", "into") if frame.lemma in ("take", "carry", "bring") else None
    room = room_name(goal, things, sure=True) if goal else None
    return Act(Kind.HANDLE, frame.people, room, claims)


def _exchange(frame: Frame, things: Things, thing: Phrase) -> tuple[Claim, ...]:
    """Reads "filled the jar with salt" and "swapped the sugar for salt"."""
    other = frame.after("with", "for")
    if other is None or not other.nouns:
        return ()
    if frame.lemma in LEXICON["fill"]:
        container = things.mention(thing, as_place=True)
        return (_holds(frame, things, container.name, other),) if container else ()
    if frame.lemma not in LEXICON["swap"] or (old := things.mention(thing)) is None:
        return ()
    place = Placing(frame, things).destination()
    holder = things.mention(place, as_place=True) if place else None
    name = holder.name if holder else old.location
    if name is None or name.startswith("with "):
        name = (things.last_place or old).name
    return (replace(_holds(frame, things, name, other), former=old.name),)


def _contents(frame: Frame, things: Things, subject: Phrase) -> tuple[Claim, ...]:
    contents = frame.objects[0] if frame.objects else None
    if frame.lemma in LEXICON["fill"]:
        contents = frame.after("with")
    elif contents and [word.low for word in contents.words[:2]] == ["full", "of"]:
        contents = Phrase(contents.words[2:])
    elif not frame.says("holds"):
        return ()
    container = things.mention(subject, as_place=True) if contents and contents.nouns else None
    return (_holds(frame, things, container.name, contents),) if container and contents else ()


def _holds(frame: Frame, things: Things, container: str, contents: Phrase) -> Claim:
    thing = things.mention(contents)
    if thing:
        thing.location = container
    return Claim(container, "contents", thing.name if thing else contents.head, frame.span)


def _label(frame: Frame, things: Things) -> Claim | None:
    """Reads "a jar marked 'sugar'" and "the label on the jar says sugar"."""
    words = [*frame.lead, frame.verb, *frame.rest]
    marked = next((at for at, word in enumerate(words) if word.low in LEXICON["labelled"]), None)
    if marked is not None:
        noun = next((word for word in reversed(words[:marked]) if is_content(word)), None)
        owner, tail = Phrase([noun]) if noun else None, words[marked + 1 :]
    elif frame.subject and frame.subject.head in LEXICON["label"]:
        owner, tail = next((e for e in frame.fronted if e.preposition == "on"), None), frame.rest
    else:
        return None
    container = things.mention(owner, as_place=True) if owner else things.last_place
    start = next((at for at, word in enumerate(tail) if is_content(word) or word.low == '"'), None)
    if container is None or start is None:
        return None
    said = [tail[start].text.strip("\"'“”‘’.,")]
    for word in tail[start + 1 :]:
        if not is_content(word) or tail[start].low == '"' or word.entry.form == "past":
            break
        said.append(word.text)
    return Claim(container.name, "label", " ".join(said), frame.span)


def _time(frame: Frame, things: Things, subject: Phrase) -> tuple[Claim, ...]:
    """Reads "the meeting is at 3 pm" and "moved the party to Friday"."""
    head = things.focus.head if is_pronoun(subject) and things.focus else subject.head
    if frame.lemma not in LEXICON["schedule"] or head not in LEXICON["occasion"]:
        return ()
    times = [each for each in frame.phrases if _is_time(each) and each.preposition != "from"]
    thing = things.mention(subject) if times else None
    if thing is None:
        return ()
    value = things.written(times[0].words[0], times[-1].words[-1])
    preposition = "on" if times[0].words[0].low.endswith("day") else "at"
    return (Claim(thing.name, "time", value, frame.span, phrase=f"{preposition} {value}"),)


def _state(frame: Frame, things: Things, subject: Phrase) -> tuple[Claim, ...]:
    said = frame.rest if frame.lemma == "be" or frame.lemma in LEXICON["makes"] else [frame.verb]
    state = next((word.low for word in said[:3] if word.low in LEXICON["state"]), None)
    thing = things.mention(subject) if state and (frame.passive or frame.lemma == "be") else None
    return (Claim(thing.name, "state", state, frame.span),) if thing and state else ()


def _change(frame: Frame, things: Things, target: Phrase) -> tuple[Claim, ...]:
    if frame.lemma in LEXICON["consume"] or frame.says("discards"):
        names = things.placed_among([target])
        return tuple(Claim(name, "location", "gone", frame.span, phrase="gone") for name in names)
    state = LEXICON.table("result").get(frame.lemma)
    if frame.lemma in LEXICON["makes"]:
        state = next((word.low for word in frame.rest if word.low in LEXICON["state"]), None)
        target = Phrase([word for word in target.words if word.low != state])
    if state is None or not target.words:
        return ()
    holds = target.head in LEXICON["furniture"] - _FIXTURES
    if is_pronoun(target) and state in ("open", "closed"):
        holds = things.focus is None or things.focus.location is not None
    thing = things.mention(target, as_place=holds)
    return (Claim(thing.name, "state", state, frame.span),) if thing else ()


def _is_when(phrase: Phrase) -> bool:
    """Whether an object is a time, as "that evening" is and "his lunch" is not."""
    return phrase.head in LEXICON["time"] and not (phrase.head in _MEALS and len(phrase.words) > 1)


def _is_time(phrase: Phrase) -> bool:
    timely = LEXICON["time"] | LEXICON["number"]
    named = any(word.low in timely or word.low[0].isdigit() for word in phrase.words)
    return named and phrase.head not in LEXICON["room"]

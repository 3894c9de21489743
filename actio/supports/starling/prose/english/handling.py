"""Clauses about things: where they are put, what they hold and what state they are in."""

from dataclasses import replace
from itertools import pairwise

from actio.supports.starling.prose.acts import Act, Kind
from actio.supports.starling.prose.english.frame import Frame, Phrase, without_part
from actio.supports.starling.prose.english.presence import room_name
from actio.supports.starling.prose.english.things import Thing, Things, is_pronoun
from actio.supports.starling.prose.english.words import LEXICON, is_content
from actio.supports.starling.reading import Claim

_ONWARDS = ("into", "onto", "to")
_AT_REST = {"into": "in", "onto": "on", "inside": "in", "within": "in", "over": "on"}
_SEALS = frozenset({"close", "shut", "seal", "zip", "lock", "tape", "reseal"})
_LABELLED = frozenset({"labeled", "labelled", "marked"})
_ENDS_UP = LEXICON["rest"] | LEXICON["put"] | LEXICON["motion"] | {"start", "begin", "jump", "curl"}
_NO_PLACE = LEXICON["time"] | LEXICON["abstract"]


class Handling:
    """Reads one clause. Mentions its things, so that later pronouns find them."""

    def __init__(
        self, frame: Frame, people: tuple[str, ...], things: Things, span: str, before: Frame | None
    ) -> None:
        self._frame = frame
        self._people = people
        self._things = things
        self._span = span
        self._before = before

    def acts(self) -> list[Act] | None:
        """The clause's acts, or None if it says nothing of a thing that could be understood."""
        frame = self._frame
        if frame.negated or frame.unreal:
            return None
        labels = self._labels()
        if frame.passive or not self._people:
            act = self._about_subject()
        else:
            act = self._about_object()
        shown = [Act(Kind.SHOW, claims=tuple(labels))] if labels else []
        return [*shown, act] if act else shown or None

    def _about_subject(self) -> Act | None:
        frame, subject = self._frame, self._frame.subject
        if subject is None or "there" in (word.low for word in frame.lead):
            subject = frame.objects[0] if frame.objects and frame.lemma in LEXICON["rest"] else None
        if subject is None or subject.people or subject.head in LEXICON["label"]:
            return None
        agent = frame.after("by")
        people = agent.people if agent else ()
        if time := self._time(subject):
            return Act(Kind.SHOW if frame.lemma == "be" else Kind.HANDLE, people, claims=(time,))
        if contents := self._contents(subject):
            return Act(Kind.SHOW, claims=(contents,))
        if frame.objects and frame.objects[0] is not subject and not frame.passive:
            if frame.lemma != "be":
                return self._about_object()
            place = None
        else:
            place = self._destination(fronted=True)
        if place and (frame.passive or frame.lemma in _ENDS_UP):
            at_rest = frame.lemma in LEXICON["rest"] - {"end", "land", "fall", "roll", "go"} | {"start", "begin"}
            at_rest |= frame.lemma == "keep" or (frame.passive and frame.lemma in ("store", "park"))
            claims = self._placed([subject], place)
            return Act(Kind.SHOW if at_rest else Kind.HANDLE, people, claims=claims) if claims else None
        state = self._state(subject)
        return Act(Kind.SHOW, people, claims=(state,)) if state else None

    def _about_object(self) -> Act | None:
        frame, lemma = self._frame, self._frame.lemma
        objects = [each for each in frame.objects if not each.people or each.words[0].text == "them"]
        objects = [each for each in objects if each.head not in LEXICON["time"] or _is_meal(each)]
        if not objects and (first := frame.after("up", "out", "down", "off", "over")):
            objects = [first]
        if not objects or objects[0].head in LEXICON["body"] | LEXICON["abstract"]:
            return None
        claims = self._exchange(objects[0]) or self._moved(objects) or self._changed(objects[0])
        if not claims:
            return None
        finds = lemma in LEXICON["find"] or lemma in ("have", "show", "keep")
        room = self._carried_to()
        return Act(Kind.SHOW if finds else Kind.HANDLE, self._people, room, claims)

    def _moved(self, objects: list[Phrase]) -> tuple[Claim, ...]:
        frame, lemma = self._frame, self._frame.lemma
        if time := self._time(objects[0]):
            return (time,)
        receiver = next((e.people for e in frame.objects[:1] + frame.phrases if e.people), ())
        if lemma in LEXICON["give"] and receiver:
            return self._held(objects, receiver[0])
        if pairs := self._pairs(objects):
            return tuple(claim for thing, place in pairs for claim in self._placed([thing], place))
        place = self._destination(fronted=lemma in LEXICON["find"])
        if place is None and lemma in LEXICON["find"] | LEXICON["put"]:
            place = self._implied_place(objects[0])
        if place and self._places(objects[0], place):
            return self._placed(objects, place)
        if lemma in LEXICON["take"] and self._people and self._takes(objects[0]):
            return self._held(objects, self._people[0])
        return ()

    def _pairs(self, objects: list[Phrase]) -> list[tuple[Phrase, Phrase]]:
        """Each thing with its place, in "put the pen in the cup and the key on the hook"."""
        if len(objects) < 2 or self._frame.lemma not in LEXICON["put"] | LEXICON["find"]:
            return []
        phrases = sorted(objects + self._frame.phrases, key=lambda each: each.words[0].start)
        pairs = [
            (thing, without_part(place))
            for thing, place in pairwise(phrases)
            if not thing.preposition and place.preposition in LEXICON["locative"]
        ]
        return pairs if len(pairs) == len(objects) else []

    def _places(self, thing: Phrase, place: Phrase) -> bool:
        """Whether the verb leaves its object in the place, as "ate it in the kitchen" does not."""
        lemma = self._frame.lemma
        in_room = room_name(place, self._things, sure=True) is not None
        if lemma in LEXICON["find"] or lemma in ("have", "show"):
            return not (in_room and thing.head in LEXICON["furniture"])
        if lemma in LEXICON["take"] and place.preposition not in _ONWARDS:
            return False
        if lemma in LEXICON["put"]:
            return True
        if lemma in LEXICON["harmless"] | LEXICON["consume"] | LEXICON["tell"]:
            return False
        if place.preposition in ("into", "onto"):
            return True
        if place.preposition in ("under", "behind", "beneath", "inside") and self._takes(thing):
            return True
        return place.head in LEXICON["furniture"] and place.preposition not in ("at", "on", "by")

    def _takes(self, thing: Phrase) -> bool:
        known = self._things.find(thing)
        return bool(self._frame.after("from") or (known and (known.location or known.is_place)))

    def _destination(self, *, fronted: bool = False) -> Phrase | None:
        frame = self._frame
        phrases = frame.phrases + (frame.fronted if fronted else [])
        places = [
            each
            for each in map(without_part, phrases)
            if each.preposition in LEXICON["locative"]
            and each.words[0].low != "case"
            and (each.head not in _NO_PLACE and (each.head or is_pronoun(each)))
        ]
        onwards = [each for each in places if each.preposition in _ONWARDS]
        if onwards and onwards[0].head in ("spot", "location", "place"):
            return next((each for each in places if each.words[0].start > onwards[0].words[0].start), None)
        if not onwards and frame.after("from") and places:
            source = frame.after("from")
            if source and places[0].words[0].start > source.words[0].start:
                return None
        return next(iter(onwards or places), None)

    def _implied_place(self, thing: Phrase) -> Phrase | None:
        """The container in "opened the box and found a hat", or in "put it inside"."""
        before, frame = self._before, self._frame
        pointed = frame.particles & {"inside", "in", "there"} or any(
            word.low == "inside" for word in frame.lead
        )
        looked = before and before.lemma in ("open", "look", "peek", "check", "unzip", "unwrap")
        if not (pointed or (looked and frame.lemma in LEXICON["find"])) or not thing.words:
            return None
        it = replace(frame.verb, low="it")
        return Phrase([it], "in") if self._things.last_place else None

    def _placed(self, objects: list[Phrase], place: Phrase) -> tuple[Claim, ...]:
        former = self._source()
        moved = [self._object(each, place) for each in objects]
        target = self._things.mention(place, as_place=True)
        if target is None:
            return ()
        preposition = _AT_REST.get(place.preposition, place.preposition)
        if preposition == "to":
            preposition = "on" if target.head in LEXICON["surface"] else "in"
        wording = f"the {target.name}" if is_pronoun(place) else self._things.wording(place)
        claims = []
        for thing in moved:
            if thing and thing is not target:
                thing.location = target.name
                claim = Claim(thing.name, "location", target.name, self._span, former=former)
                claims.append(replace(claim, phrase=f"{preposition} {wording}"))
        return tuple(claims)

    def _object(self, phrase: Phrase, place: Phrase | None = None) -> Thing | None:
        sealed = self._before and self._before.lemma in _SEALS and self._before.objects
        if is_pronoun(phrase) and sealed and self._things.last_place:
            return self._things.last_place
        return self._things.mention(phrase)

    def _source(self) -> str | None:
        source = self._frame.after("from", "off")
        thing = self._things.mention(source, as_place=True) if source else None
        return thing.name if thing else None

    def _held(self, objects: list[Phrase], holder: str) -> tuple[Claim, ...]:
        former = self._source()
        phrase = f"with {holder}"
        things = [thing for each in objects if (thing := self._object(each))]
        for thing in things:
            thing.location = phrase
        return tuple(
            Claim(thing.name, "location", phrase, self._span, phrase=phrase, former=former, held=True)
            for thing in things
        )

    def _carried_to(self) -> str | None:
        goal = self._frame.after("to", "into")
        carries = self._frame.lemma in ("take", "carry", "bring")
        return room_name(goal, self._things, sure=True) if goal and carries else None

    def _exchange(self, thing: Phrase) -> tuple[Claim, ...]:
        """ "Filled the jar with salt", and "swapped the sugar for salt"."""
        frame, things = self._frame, self._things
        other = frame.after("with", "for")
        if other is None or not other.nouns:
            return ()
        if frame.lemma in LEXICON["fill"]:
            container = things.last_place if is_pronoun(thing) else things.mention(thing, as_place=True)
            return (self._holds(container.name, other),) if container else ()
        if frame.lemma not in LEXICON["swap"] or (old := things.mention(thing)) is None:
            return ()
        place = self._destination()
        holder = things.mention(place, as_place=True) if place else None
        name = holder.name if holder else old.location
        if name is None or name.startswith("with "):
            name = things.last_place.name if things.last_place else old.name
        return (replace(self._holds(name, other), former=old.name),)

    def _holds(self, container: str, contents: Phrase) -> Claim:
        thing = self._things.mention(contents)
        if thing:
            thing.location = container
        return Claim(container, "contents", thing.name if thing else contents.head, self._span)

    def _contents(self, subject: Phrase) -> Claim | None:
        frame = self._frame
        contents = None
        if frame.lemma in LEXICON["hold"] and frame.objects:
            contents = frame.objects[0]
        elif frame.lemma in LEXICON["fill"]:
            contents = frame.after("with")
        elif frame.lemma == "have" and frame.objects and frame.predicate.endswith((" it", "inside")):
            contents = frame.objects[0]
        elif frame.objects and [w.low for w in frame.objects[0].words[:2]] == ["full", "of"]:
            contents = Phrase(frame.objects[0].words[2:])
        if contents is None or not contents.nouns:
            return None
        container = self._things.mention(subject, as_place=True)
        return self._holds(container.name, contents) if container else None

    def _labels(self) -> list[Claim]:
        """ "A jar marked 'sugar'", and "the label on the jar says sugar"."""
        frame, things = self._frame, self._things
        words = [*frame.lead, frame.verb, *frame.rest]
        marked = next((at for at, word in enumerate(words) if word.low in _LABELLED), None)
        if marked is not None:
            owner = next((w for w in reversed(words[:marked]) if is_content(w)), None)
            tail = words[marked + 1 :]
            container = things.mention(Phrase([owner]), as_place=True) if owner else things.last_place
        elif frame.subject and frame.subject.head in LEXICON["label"]:
            on = next((each for each in frame.fronted if each.preposition in ("on", "of")), None)
            container = things.mention(on, as_place=True) if on else things.last_place
            tail = frame.rest
        else:
            return []
        start = next((at for at, w in enumerate(tail) if is_content(w) or w.low == '"'), None)
        if container is None or start is None:
            return []
        said = [tail[start].text.strip("\"'“”‘’.,")]
        for word in tail[start + 1 :]:
            if not is_content(word) or tail[start].low == '"' or word.entry.form == "past":
                break
            said.append(word.text)
        return [Claim(container.name, "label", " ".join(said), self._span)]

    def _time(self, subject: Phrase) -> Claim | None:
        """ "The meeting is at 3 pm", and "moved the party to Friday"."""
        frame = self._frame
        if frame.lemma not in LEXICON["schedule"]:
            return None
        known = self._things.focus if is_pronoun(subject) else None
        if (known.head if known else subject.head) not in LEXICON["occasion"]:
            return None
        times = [each for each in frame.phrases if _is_time(each) and each.preposition != "from"]
        thing = self._things.mention(subject) if times else None
        if thing is None:
            return None
        value = self._things.written(times[0].words[0], times[-1].words[-1])
        preposition = "on" if times[0].words[0].low.endswith("day") else "at"
        return Claim(thing.name, "time", value, self._span, phrase=f"{preposition} {value}")

    def _state(self, subject: Phrase) -> Claim | None:
        frame = self._frame
        said = [frame.verb] if frame.passive else frame.rest if frame.lemma == "be" else []
        if frame.passive and frame.lemma in ("turn", "switch", "paint"):
            said = frame.rest
        state = next((word.low for word in said[:3] if word.low in LEXICON["state"]), None)
        thing = self._things.mention(subject) if state else None
        return Claim(thing.name, "state", state, self._span) if thing and state else None

    def _changed(self, target: Phrase) -> tuple[Claim, ...]:
        frame = self._frame
        lows = [word.low for word in frame.rest]
        if frame.lemma in LEXICON["consume"] or frame.predicate.startswith("throw") and "away" in lows:
            thing = self._things.find(target)
            if thing is None or thing.location is None:
                return ()
            return (Claim(thing.name, "location", "gone", self._span, phrase="gone"),)
        state = LEXICON.table("result").get(frame.lemma)
        if frame.lemma in ("turn", "switch", "paint", "dye", "leave"):
            state = next((low for low in lows if low in LEXICON["state"]), None)
            target = Phrase([word for word in target.words if word.low != state])
        if state is None or not target.words:
            return ()
        holds = target.head in LEXICON["furniture"] - {"door", "window", "oven", "stove"}
        holds |= is_pronoun(target) and state in ("open", "closed") and not self._is_fixture()
        thing = self._things.mention(target, as_place=holds)
        return (Claim(thing.name, "state", state, self._span),) if thing else ()

    def _is_fixture(self) -> bool:
        focus = self._things.focus
        return focus is not None and focus.location is None


def _is_meal(phrase: Phrase) -> bool:
    return phrase.head in ("lunch", "dinner", "breakfast", "supper") and len(phrase.words) > 1


def _is_time(phrase: Phrase) -> bool:
    return any(
        word.low in LEXICON["time"] or word.low[0].isdigit() or word.low in LEXICON["number"]
        for word in phrase.words
    ) and phrase.head not in LEXICON["room"]

"""Clauses that put a thing somewhere, or say where it is."""

from dataclasses import replace
from itertools import pairwise

from actio.supports.starling.grammar.english.words import LEXICON
from actio.supports.starling.moment import Claim
from actio.supports.starling.stories.prose.english.frame import Frame, Phrase, without_part
from actio.supports.starling.stories.prose.english.presence import room_name
from actio.supports.starling.stories.prose.english.things import Thing, Things, is_pronoun

_ONWARDS = ("into", "onto", "to")
_AT_REST = {"into": "in", "onto": "on", "inside": "in", "within": "in", "over": "on"}
_SEALS = frozenset({"close", "shut", "seal", "zip", "lock", "tape", "reseal"})
_LOOKS_IN = frozenset({"open", "look", "peek", "check", "unzip", "unwrap"})
_NO_PLACE = LEXICON["time"] | LEXICON["abstract"]
_LEAVES_IT_BE = LEXICON["harmless"] | LEXICON["consume"] | LEXICON["tell"]


class Placing:
    """Reads one clause. Mentions its things, so that later pronouns find them."""

    def __init__(self, frame: Frame, things: Things) -> None:
        self._frame = frame
        self._things = things

    def of_objects(self, objects: list[Phrase]) -> tuple[Claim, ...]:
        frame, lemma = self._frame, self._frame.lemma
        receiver = next((e.people for e in frame.objects[:1] + frame.phrases if e.people), ())
        if lemma in LEXICON["give"] and receiver:
            return self._held(objects, receiver[0])
        if pairs := self._pairs(objects):
            return tuple(claim for thing, place in pairs for claim in self.placed([thing], place))
        place = self.destination(fronted=lemma in LEXICON["find"]) or self._implied_place()
        if place and self._leaves_it_there(objects[0], place):
            return self.placed(objects, place)
        if lemma in LEXICON["take"] and frame.people and self._was_somewhere(objects[0]):
            return self._held(objects, frame.people[0])
        return ()

    def destination(self, *, fronted: bool = False) -> Phrase | None:
        frame = self._frame
        phrases = map(without_part, frame.phrases + (frame.fronted if fronted else []))
        places = [each for each in phrases if _is_place(each)]
        goal = next((each for each in places if each.preposition in _ONWARDS), None)
        if goal and goal.head in ("spot", "location"):
            return next((each for each in places if each.start > goal.start), None)
        source = frame.after("from")
        if goal or not places:
            return goal
        # In "took it from the box on the table", the table is not where it goes.
        return None if source and places[0].start > source.start else places[0]

    def placed(self, objects: list[Phrase], place: Phrase) -> tuple[Claim, ...]:
        former = self._source()
        moved = [self._object(each) for each in objects]
        target = self._things.mention(place, as_place=True)
        if target is None:
            return ()
        preposition = _AT_REST.get(place.preposition, place.preposition)
        if preposition == "to":
            preposition = "on" if target.head in LEXICON["surface"] else "in"
        wording = f"the {target.name}" if is_pronoun(place) else self._things.wording(place)
        things = [thing for thing in moved if thing and thing is not target]
        return self._claims(things, target.name, f"{preposition} {wording}", former)

    def _held(self, objects: list[Phrase], holder: str) -> tuple[Claim, ...]:
        former = self._source()
        things = [thing for each in objects if (thing := self._object(each))]
        claims = self._claims(things, f"with {holder}", f"with {holder}", former)
        return tuple(replace(claim, held=True) for claim in claims)

    def _claims(
        self, things: list[Thing], place: str, phrase: str, former: str | None
    ) -> tuple[Claim, ...]:
        for thing in things:
            thing.location = place
        span = self._frame.span
        return tuple(
            Claim(thing.name, "location", place, span, phrase=phrase, former=former)
            for thing in things
        )

    def _pairs(self, objects: list[Phrase]) -> list[tuple[Phrase, Phrase]]:
        """Each thing with its place, in "put the pen in the cup and the key on the hook"."""
        if len(objects) < 2 or self._frame.lemma not in LEXICON["put"] | LEXICON["find"]:
            return []
        phrases = sorted(objects + self._frame.phrases, key=lambda each: each.start)
        pairs = [
            (thing, without_part(place))
            for thing, place in pairwise(phrases)
            if not thing.preposition and _is_place(place)
        ]
        return pairs if len(pairs) == len(objects) else []

    def _leaves_it_there(self, thing: Phrase, place: Phrase) -> bool:
        """False of "ate it in the kitchen". A verb that is on no list is judged by its place."""
        lemma, preposition = self._frame.lemma, place.preposition
        if lemma in LEXICON["find"] or lemma in ("have", "show"):
            in_room = room_name(place, self._things, sure=True) is not None
            return not (in_room and thing.head in LEXICON["furniture"])
        if lemma in LEXICON["take"] and preposition not in _ONWARDS:
            return False
        if lemma in LEXICON["put"]:
            return True
        if lemma in _LEAVES_IT_BE:
            return False
        if preposition in ("into", "onto"):
            return True
        if preposition in ("under", "behind", "beneath", "inside", "to"):
            return self._was_somewhere(thing)
        return place.head in LEXICON["furniture"] and preposition not in ("at", "on", "by")

    def _was_somewhere(self, thing: Phrase) -> bool:
        known = self._things.find(thing)
        return bool(self._frame.after("from") or (known and (known.location or known.is_place)))

    def _implied_place(self) -> Phrase | None:
        """The container in "opened the box and found a hat", or in "put it inside"."""
        frame, before = self._frame, self._frame.before
        finds = frame.lemma in LEXICON["find"]
        pointed = frame.particles & {"inside", "in", "there"} or any(
            word.low == "inside" for word in frame.lead
        )
        looked = finds and before is not None and before.lemma in _LOOKS_IN
        if self._things.last_place and (
            looked or (pointed and (finds or frame.lemma in LEXICON["put"]))
        ):
            return Phrase([replace(frame.verb, low="it")], "in")
        return None

    def _object(self, phrase: Phrase) -> Thing | None:
        before = self._frame.before
        just_sealed = before is not None and before.lemma in _SEALS and bool(before.objects)
        if is_pronoun(phrase) and just_sealed and self._things.last_place:
            return self._things.last_place
        return self._things.mention(phrase)

    def _source(self) -> str | None:
        source = self._frame.after("from", "off")
        thing = self._things.mention(source, as_place=True) if source else None
        return thing.name if thing else None


def _is_place(phrase: Phrase) -> bool:
    if phrase.preposition not in LEXICON["locative"] or phrase.words[0].low == "case":
        return False
    return is_pronoun(phrase) or (bool(phrase.head) and phrase.head not in _NO_PLACE)

"""Plays a story's clauses in order, and records who witnesses each."""

from dataclasses import replace
from itertools import groupby

from actio.supports.starling.moment import Moment
from actio.supports.starling.stories.prose.acts import MOVES, Act, Clause, Kind, Script
from actio.supports.starling.stories.prose.beat import Beat, moments_of
from actio.supports.starling.stories.prose.doubts import cast_doubts
from actio.supports.starling.stories.prose.hindsight import look_back, missed_claims, unwitness
from actio.supports.starling.stories.prose.whereabouts import Room, Whereabouts

_MOST_SCENERY = 20
_ENTRANCES = frozenset({Kind.ARRIVE, Kind.JOIN, Kind.RETURN, Kind.SPY, Kind.MISS, Kind.THINK})


def play(text: str, script: Script) -> tuple[Moment, ...]:
    stage = Stage(script.clauses)
    for _, sentence in groupby(script.clauses, key=lambda clause: clause.sentence):
        stage.play_sentence(list(sentence))
    cast_doubts(stage.beats, script.people)
    return moments_of(text, stage.beats)


class Stage:
    def __init__(self, clauses: list[Clause]) -> None:
        self.beats: list[Beat] = []
        self._where = Whereabouts(_there_from_the_start(clauses))
        self._room_of_thing: dict[str, Room] = {}
        self._open: set[str] = set()
        self._spies: set[str] = set()
        self._scenery: list[Beat] = []
        """What was shown to an empty room, and so is seen by whoever comes in."""
        self._just_back: set[str] = set()
        """Who has come in since a thing last changed, and so missed what "had" happened."""

    def play_sentence(self, clauses: list[Clause]) -> None:
        where, first = self._where, len(self.beats)
        doers = {person for clause in clauses if not clause.backdrop for person in clause.actors}
        for clause in clauses:
            beat = Beat(clause, where.room_for(clause.actors))
            self.beats.append(beat)
            for act in clause.acts:
                self._play(_in_context(act, clause, doers), beat)
            if not beat.settled:
                beat.witnesses |= where.attending(beat.room) | set(clause.actors)
        played = self.beats[first:]
        _apply_manner(played)
        if any(map(_finishes_a_change, played)):
            where.distracted.clear()
            self._spies.clear()
            self._just_back.clear()

    def _play(self, act: Act, beat: Beat) -> None:
        if act.kind in (Kind.HANDLE, Kind.SHOW):
            self._handle(act, beat)
        elif act.kind in (Kind.TELL, Kind.RELAY):
            self._tell(act, beat)
        elif act.kind is Kind.THINK:
            beat.claims += [replace(c, holder=who) for c in act.claims for who in act.people]
            beat.witnesses, beat.settled = set(act.people), True
        elif act.kind in (Kind.NOTICE, Kind.MISS, Kind.SPY, Kind.WATCH):
            self._perceive(act, beat)
        elif act.kind is not Kind.ASIDE:
            self._move(act, beat)

    def _move(self, act: Act, beat: Beat) -> None:
        where = self._where
        before = where.attending(where.room_for(act.people))
        if act.kind is Kind.RETURN:
            for person in before.intersection(act.people):
                if not where.is_away(person):
                    unwitness(self.beats, person)
        where.follow(act)
        if act.kind in MOVES:
            self._spies.difference_update(act.people)
        if act.kind in (Kind.ARRIVE, Kind.RETURN, Kind.TUNE_IN):
            self._just_back.update(act.people)
            for scenery in self._scenery[-_MOST_SCENERY:]:
                scenery.witnesses.update(act.people)
        if act.place and act.kind is not Kind.LEAVE:
            beat.whereabouts += [(person, act.place) for person in act.people]
        if act.kind not in (Kind.LEAVE, Kind.GO):
            beat.room = where.room_for(act.people)
        elif not beat.clause.secret:
            beat.witnesses |= before

    def _perceive(self, act: Act, beat: Beat) -> None:
        where = self._where
        away = any(map(where.is_away, act.people))
        is_last = beat.clause.acts[-1] is act
        revealed = look_back(self.beats, act)
        if act.kind is Kind.WATCH and not away:
            where.follow(Act(Kind.TUNE_IN, act.people))
            self._spies.update(act.people)
        elif act.kind in (Kind.SPY, Kind.WATCH):
            if not (revealed and is_last):
                self._spies.update(act.people)
            if not away:
                # To the others, whoever hides in the room is not looking.
                where.distracted.update(act.people)
        if is_last:
            beat.witnesses, beat.settled = beat.witnesses | set(act.people), True

    def _handle(self, act: Act, beat: Beat) -> None:
        where, clause = self._where, beat.clause
        names = (name for claim in act.claims for name in (claim.subject, claim.value))
        known = next(filter(None, map(self._room_of_thing.get, names)), None)
        is_touched = bool(act.people) or act.kind is Kind.HANDLE
        beat.room = known if known and is_touched else where.room_for(act.people)
        where.show(beat.room, act.people)
        beat.claims += act.claims
        beat.changes |= act.kind is Kind.HANDLE
        beat.settled = True
        if not self._is_shut_away(act):
            beat.witnesses |= where.attending(beat.room)
            if act.kind is Kind.SHOW and not beat.witnesses:
                self._scenery.append(beat)
        if act.kind is Kind.HANDLE:
            self._scenery.clear()
            beat.witnesses -= self._just_back - set(act.people) if clause.earlier else set()
        if clause.flashback and known:
            beat.doubts.update(claim.subject for claim in act.claims)
        beat.show_to(self._spies)
        if act.place:
            where.follow(Act(Kind.GO, act.people, act.place))
        self._keep_track(act, where.room_for(act.people) if act.place else beat.room)

    def _keep_track(self, act: Act, room: Room) -> None:
        for claim in act.claims:
            if claim.held:
                self._room_of_thing.pop(claim.subject, None)
            else:
                self._room_of_thing[claim.subject] = room
            if claim.attribute == "state":
                (self._open.add if claim.value == "open" else self._open.discard)(claim.subject)

    def _is_shut_away(self, act: Act) -> bool:
        """Whether only the narrator says what a closed container holds."""
        return not act.people and all(
            claim.attribute == "contents" and claim.subject not in self._open
            for claim in act.claims
        )

    def _tell(self, act: Act, beat: Beat) -> None:
        where, speaker, claims = self._where, act.people[0], act.claims
        if act.kind is Kind.RELAY:
            claims = missed_claims(self.beats, speaker, act.others)
            look_back(self.beats, Act(Kind.NOTICE, act.others))
        hearers = {*act.people, *act.others}
        together = all(where.room_of.get(each) is beat.room for each in act.others)
        if act.public:
            hearers |= set(where.room_of)
        elif together and not beat.clause.secret:
            hearers |= where.attending(beat.room)
        beat.claims += [replace(claim, holder=speaker) for claim in claims]
        beat.witnesses, beat.spoken, beat.settled = hearers, True, True


def _there_from_the_start(clauses: list[Clause]) -> list[str]:
    """Those whom the story does not bring on. One who is first phoned or told was elsewhere."""
    present: dict[str, bool] = {}
    for clause in clauses:
        for act in clause.acts:
            for person in act.people:
                present.setdefault(person, act.kind not in _ENTRANCES)
            for person in act.others:
                present.setdefault(person, act.kind is Kind.JOIN)
        for person in clause.actors + clause.seen_by + clause.hidden_from:
            present.setdefault(person, True)
    return [person for person, there in present.items() if there]


def _in_context(act: Act, clause: Clause, doers: set[str]) -> Act:
    if clause.backdrop and act.kind is Kind.BE and doers.isdisjoint(act.people):
        # "While Ann was in the kitchen, Bo..." says that the kitchen is not where Bo is.
        return replace(act, kind=Kind.GO)
    if act.kind is Kind.TELL and not act.others:
        # "Ann met Bo, who said..." is said to Ann.
        return replace(act, others=tuple(doers.difference(act.people)))
    return act


def _apply_manner(beats: list[Beat]) -> None:
    """Lets "secretly" and "unknown to Ann" hold for the rest of their sentence."""
    hidden: set[str] = set()
    secret = False
    for beat in sorted(beats, key=lambda each: each.clause.start):
        clause = beat.clause
        hidden = (hidden | set(clause.hidden_from)) - set(clause.actors)
        secret = clause.secret or (secret and clause.dependent and not clause.backdrop)
        if secret and beat.changes and not hidden:
            beat.witnesses &= beat.noticed_by.union(*(act.people for act in clause.acts))
        beat.hide_from(hidden | set(clause.hidden_from) if beat.claims else hidden)
        beat.show_to(set(clause.seen_by))


def _finishes_a_change(beat: Beat) -> bool:
    """Picking a thing up, or opening a box, is only the start of one."""
    return beat.changes and any(not c.held and c.attribute != "state" for c in beat.claims)

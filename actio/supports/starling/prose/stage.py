"""Plays a story's clauses in order, and records who witnesses each."""

from dataclasses import dataclass, field, replace
from itertools import groupby

from actio.supports.starling.prose.acts import MOVES, Act, Clause, Kind
from actio.supports.starling.prose.doubts import Doubts
from actio.supports.starling.prose.hindsight import Beat, look_back, missed_claims
from actio.supports.starling.prose.whereabouts import Room, Whereabouts
from actio.supports.starling.reading import Claim, Moment

_LARGEST_CAST = 60


def play(text: str, clauses: list[Clause]) -> tuple[Moment, ...]:
    stage = Stage(clauses)
    for _, sentence in groupby(clauses, key=lambda clause: clause.sentence):
        stage.play_sentence(list(sentence))
    return tuple(_moment(text, beats) for beats in _grouped(stage.beats))


class Stage:
    def __init__(self, clauses: list[Clause]) -> None:
        self.beats: list[Beat] = []
        self._where = Whereabouts(_there_from_the_start(clauses))
        self._room_of_thing: dict[str, Room] = {}
        self._spies: set[str] = set()
        self._open: set[str] = set()
        self._scenery: list[Beat] = []
        """What was shown to an empty room, and so is seen by whoever comes in."""
        self._doubts = Doubts(clauses)
        self._just_back: set[str] = set()
        """Who has come in since a thing last changed, and so missed what "had" happened."""

    def play_sentence(self, clauses: list[Clause]) -> None:
        where, first = self._where, len(self.beats)
        doers = {person for clause in clauses if not clause.backdrop for person in clause.actors}
        for clause in clauses:
            beat = Beat(clause, where.room_for(clause.actors))
            self.beats.append(beat)
            for act in clause.acts:
                self._play(_as_backdrop(act, doers) if clause.backdrop else act, beat)
            if not beat.settled:
                beat.witnesses |= self._onlookers(beat)
        played = self.beats[first:]
        self._apply_manner(played)
        for beat in played:
            self._doubts.weigh(beat)
        if any(beat.changes and not _only_takes(beat) for beat in played):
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
        elif act.kind is Kind.DOUBT:
            beat.doubts.update(act.people, act.things)
        elif act.kind is not Kind.DRIFT:
            self._move(act, beat)

    def _move(self, act: Act, beat: Beat) -> None:
        where = self._where
        before = where.attending(where.room_for(act.people))
        where.follow(act)
        if act.kind in MOVES:
            self._spies.difference_update(act.people)
        if act.kind in (Kind.ARRIVE, Kind.RETURN, Kind.TUNE_IN):
            self._just_back.update(act.people)
            for scenery in self._scenery[-_LARGEST_CAST:]:
                scenery.witnesses.update(act.people)
        if act.place and act.kind is not Kind.LEAVE:
            beat.whereabouts += [(person, act.place) for person in act.people]
        if act.kind not in (Kind.LEAVE, Kind.GO):
            beat.room = where.room_for(act.people)
        elif not beat.clause.secret:
            beat.witnesses |= before

    def _perceive(self, act: Act, beat: Beat) -> None:
        where = self._where
        hidden = act.kind is Kind.SPY or any(map(where.is_away, act.people))
        if act.kind is Kind.WATCH and not hidden:
            where.follow(Act(Kind.TUNE_IN, act.people))
        found = look_back(self.beats, act)
        if act.kind in (Kind.SPY, Kind.WATCH) and hidden | (act.kind is Kind.SPY):
            if not found or beat.clause.acts[-1] is not act:
                self._spies.update(act.people)
            if act.kind is Kind.SPY and not any(map(where.is_away, act.people)):
                where.distracted.update(act.people)
        if len(beat.clause.acts) == 1 or act.kind is Kind.SPY:
            beat.witnesses |= set(act.people)
            beat.settled = beat.clause.acts[-1] is act

    def _handle(self, act: Act, beat: Beat) -> None:
        where = self._where
        room = where.room_for(act.people)
        places = (name for claim in act.claims for name in (claim.subject, claim.value))
        known = next((self._room_of_thing[n] for n in places if n in self._room_of_thing), None)
        if known and (act.people or act.kind is Kind.HANDLE):
            room = known
        where.show(room, act.people)
        beat.room = room
        beat.claims += act.claims
        beat.changes |= act.kind is Kind.HANDLE
        if not self._is_shut_away(act):
            beat.witnesses |= where.attending(room)
            if act.kind is Kind.SHOW and not beat.witnesses:
                self._scenery.append(beat)
        if act.kind is Kind.HANDLE:
            self._scenery.clear()
        for claim in act.claims:
            if claim.attribute == "state":
                (self._open.add if claim.value == "open" else self._open.discard)(claim.subject)
        if beat.clause.earlier and act.kind is Kind.HANDLE:
            beat.witnesses -= self._just_back - set(act.people)
            if beat.clause.flashback and known:
                beat.doubts.update(claim.subject for claim in act.claims)
        beat.unseen |= self._spies - beat.witnesses
        beat.witnesses |= self._spies
        beat.noticed_by |= self._spies
        beat.settled = True
        if act.place:
            where.follow(Act(Kind.GO, act.people, act.place))
        for claim in act.claims:
            if claim.held:
                self._room_of_thing.pop(claim.subject, None)
            else:
                self._room_of_thing[claim.subject] = where.room_for(act.people) if act.place else room

    def _is_shut_away(self, act: Act) -> bool:
        """Whether only the narrator says what a closed container holds."""
        return not act.people and all(
            claim.attribute == "contents" and claim.subject not in self._open for claim in act.claims
        )

    def _tell(self, act: Act, beat: Beat) -> None:
        where, speaker = self._where, act.people[0]
        claims: tuple[Claim, ...] = act.claims
        if act.kind is Kind.RELAY:
            claims = missed_claims(self.beats, speaker, act.others)
            if not claims:
                look_back(self.beats, Act(Kind.NOTICE, act.others))
        hearers = {*act.people, *act.others}
        together = all(where.room_of.get(each) is beat.room for each in act.others)
        if act.public:
            hearers |= set(where.room_of)
        elif together and not beat.clause.secret:
            hearers |= where.attending(beat.room)
        beat.claims += [replace(claim, holder=speaker) for claim in claims]
        beat.witnesses, beat.spoken, beat.settled = hearers, True, True

    def _onlookers(self, beat: Beat) -> set[str]:
        return self._where.attending(beat.room) | set(beat.clause.actors)

    def _apply_manner(self, beats: list[Beat]) -> None:
        """ "Secretly" and "unknown to Ann" hold for the rest of their sentence."""
        hidden: set[str] = set()
        secret = False
        for beat in sorted(beats, key=lambda each: each.clause.start):
            clause = beat.clause
            hidden = (hidden | set(clause.hidden_from)) - set(clause.actors)
            secret = clause.secret or (secret and clause.dependent and not clause.backdrop)
            doers = {person for act in clause.acts for person in act.people}
            if secret and beat.changes and not clause.hidden_from:
                beat.witnesses &= doers | beat.unseen
            beat.witnesses -= hidden | (set(clause.hidden_from) if beat.claims else set())
            beat.unseen |= set(clause.seen_by) - beat.witnesses
            beat.witnesses |= set(clause.seen_by)
            beat.noticed_by |= set(clause.seen_by)


def _there_from_the_start(clauses: list[Clause]) -> list[str]:
    """Those whom the story does not bring on. One who is first phoned or told was elsewhere."""
    present: dict[str, bool] = {}
    for clause in clauses:
        for act in clause.acts:
            comes = act.kind in (Kind.ARRIVE, Kind.JOIN, Kind.RETURN, Kind.SPY, Kind.MISS)
            for person in act.people:
                present.setdefault(person, not comes)
            for person in act.others:
                present.setdefault(person, act.kind is Kind.JOIN)
        for person in clause.actors + clause.seen_by + clause.hidden_from:
            present.setdefault(person, True)
    return [person for person, there in present.items() if there][:_LARGEST_CAST]


def _as_backdrop(act: Act, doers: set[str]) -> Act:
    """ "While Ann was in the kitchen, Bo..." says that the kitchen is not where Bo is."""
    apart = act.kind is Kind.BE and doers.isdisjoint(act.people)
    return replace(act, kind=Kind.GO) if apart else act


def _only_takes(beat: Beat) -> bool:
    return all(claim.held or claim.attribute == "state" for claim in beat.claims)


def _grouped(beats: list[Beat]) -> list[list[Beat]]:
    """Joins each clause that cannot stand alone to its neighbour."""
    groups: list[list[Beat]] = []
    for beat in beats:
        if groups and _belongs(groups[-1], beat):
            groups[-1].append(beat)
        else:
            groups.append([beat])
    return groups


def _belongs(group: list[Beat], beat: Beat) -> bool:
    last = group[-1]
    start, end = min(b.clause.start for b in group), max(b.clause.end for b in group)
    if last.clause.sentence != beat.clause.sentence or (beat.clause.start != end and beat.clause.end != start):
        return False
    if len(group) == 1 and last.clause.backdrop and not last.claims:
        return True
    agree = (last.witnesses, last.unseen, last.spoken) == (beat.witnesses, beat.unseen, beat.spoken)
    leans = beat.clause.dependent or (len(group) == 1 and last.clause.dependent)
    return agree and leans


def _moment(text: str, beats: list[Beat]) -> Moment:
    main = next((beat for beat in beats if beat.claims), beats[-1])
    start, end = min(b.clause.start for b in beats), max(b.clause.end for b in beats)
    said = text[start:end].rstrip(" \t\r\n,;，；")
    seen = (pair for beat in beats if beat.witnesses == main.witnesses for pair in beat.whereabouts)
    whereabouts = [] if main.spoken else [Claim(who, "location", place, said) for who, place in seen]
    return Moment(
        said,
        frozenset(main.witnesses),
        actor=next(iter(main.clause.actors), None),
        spoken=main.spoken,
        claims=(*(claim for beat in beats for claim in beat.claims), *whereabouts),
        place=main.room.name or f"#{main.room.number}",
        unseen=frozenset(main.unseen & main.witnesses),
        noticed_by=frozenset(main.noticed_by & main.witnesses),
        doubts=frozenset(name for beat in beats for name in beat.doubts),
    )

"""Applies "Ann saw it all" and "Bo did not notice" to what was narrated before them."""

from itertools import groupby

from actio.supports.starling.moment import Claim
from actio.supports.starling.stories.prose.acts import MOVES, Act, Clause, Kind
from actio.supports.starling.stories.prose.beat import Beat

_REACH = 24
_SENTENCES = 4
_POINTS_NOWHERE = frozenset({"see", "notice", "know", "thing", "idea", "realize", "hear"})
_NO_NEWS = MOVES | {Kind.NOTICE, Kind.MISS, Kind.SPY}

Sentence = list[Beat]


def look_back(beats: list[Beat], act: Act) -> bool:
    """Changes the witnesses of what the last beat points to. Says if that revealed a change."""
    revealed = False
    for person in act.people:
        for beat in _meant(beats, act, person):
            if act.kind is Kind.MISS:
                beat.hide_from({person})
            else:
                revealed |= beat.changes and person not in beat.witnesses
                beat.show_to({person})
    return revealed


def unwitness(beats: list[Beat], person: str) -> None:
    """Whoever comes back had gone, though the story did not say so, since they last did a thing."""
    for beat in reversed(beats[-_REACH:-1]):
        if person in beat.noticed_by or (person in beat.clause.actors and _is_deed(beat.clause)):
            break
        if beat.changes:
            beat.hide_from({person})


def missed_claims(beats: list[Beat], teller: str, hearers: tuple[str, ...]) -> tuple[Claim, ...]:
    """What a teller has seen and the hearers have not."""
    return tuple(
        claim
        for beat in beats[-_REACH:]
        if teller in beat.witnesses and not beat.spoken and not beat.witnesses.issuperset(hearers)
        for claim in beat.claims
    )


def _meant(beats: list[Beat], act: Act, person: str) -> list[Beat]:
    """The sentence that is noticed or missed, and all since."""
    news = _news(beats, person)
    if not news:
        return []
    words = beats[-1].clause.words - _POINTS_NOWHERE
    changes = [at for at, each in enumerate(news) if any(b.changes or b.spoken for b in each)]
    echoes = [at for at, each in enumerate(news) if any(words & b.clause.words for b in each)]
    start = len(news) - 1
    if act.kind in (Kind.SPY, Kind.WATCH) or not words:
        start = changes[-1] if changes else start
        if act.kind is not Kind.MISS and _saw_and_left(beats, news[start][-1], person):
            return []
    elif act.vague and not echoes and news[-1][0].clause.actors:
        return []
    elif changes and changes[-1:] == echoes[-1:]:
        start = changes[-1]
    meant = [beat for sentence in news[start:] for beat in sentence]
    if act.kind is Kind.NOTICE and act.things and any(map(_is_shut_away, meant)):
        return []
    return meant


def _news(beats: list[Beat], person: str) -> list[Sentence]:
    """The sentences that a person could notice or miss: those since their own last change."""
    news: list[Sentence] = []
    for _, group in groupby(beats[-_REACH:-1], lambda beat: beat.clause.sentence):
        sentence = list(group)
        others = [b for b in sentence if b.clause.backdrop or person not in b.clause.actors]
        if any(_is_news(beat.clause) for beat in others):
            news.append(others)
        elif any(beat.changes for beat in sentence):
            news.clear()
    return news[-_SENTENCES:]


def _is_deed(clause: Clause) -> bool:
    return any(act.kind is not Kind.ASIDE for act in clause.acts)


def _is_news(clause: Clause) -> bool:
    only_comings = bool(clause.acts) and all(act.kind in _NO_NEWS for act in clause.acts)
    return not (clause.backdrop or only_comings)


def _is_shut_away(beat: Beat) -> bool:
    """Seeing a box does not show what is in it, or what someone has put there."""
    hidden = ("location", "contents") if beat.clause.actors else ("contents",)
    return any(claim.attribute in hidden for claim in beat.claims)


def _saw_and_left(beats: list[Beat], beat: Beat, person: str) -> bool:
    """If so, their watching is of what is still to come."""
    return person in beat.witnesses and any(
        person in later.clause.actors and later.clause.has(Kind.LEAVE, Kind.GO, Kind.TUNE_OUT)
        for later in beats[-_REACH:]
        if later.clause.start > beat.clause.start
    )

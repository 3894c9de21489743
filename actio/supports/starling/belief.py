"""What a person believes, or thinks that others believe, given what each has witnessed."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from actio.supports.starling.grammar.english.words import LEXICON
from actio.supports.starling.moment import Belief, Claim, Moment
from actio.supports.starling.question import Question, parse_question, stems_of
from actio.supports.starling.topic import Topic, topic_of

Chain = tuple[str, ...]

_REPORTS_A_CHANGE = re.compile(
    r"\bI(?: have|.ve| just)? (?:moved|put|took|changed|left)\b|我.{0,12}[挪移改换放]"
)
_SHOWN = 3
_HEARSAY_WEIGHED = 20


class _Dated(NamedTuple):
    at: int
    """The position of the claim's moment."""
    claim: Claim


def view(moments: Sequence[Moment], chain: Sequence[str]) -> list[Moment]:
    """What the first of a chain can think that the rest have witnessed. All, for no chain."""
    people = tuple(chain)
    return [moment for moment in moments if _in_view(moment, people)]


def believe(moments: Sequence[Moment], question_text: str, people: Iterable[str]) -> Belief | None:
    """The answer to a question about a belief or about reality. None if unsure, or not asked.

    Where no claim answers it, `value` is None, and `evidence` and `missed` give the view.
    """
    question = parse_question(question_text, people)
    if question.stranger:
        return None
    chain = question.chain
    topic = topic_of(question, moments)
    if topic is None:
        return _view_only(moments, question) if chain else None
    claims = _claims_on(moments, topic)
    held = _answer(moments, claims, question, topic)
    since = held.at if held else -1
    if any(_casts_doubt(moment, chain, topic) for moment in moments[max(since, 0) :]):
        return _view_only(moments, question) if chain and question.asks == "choice" else None
    missed = [moments[at] for at, _ in claims if at >= since and not _in_view(moments[at], chain)]
    belief = Belief(chain, None, (), (), _texts(missed), topic.subject, topic.attribute)
    if held is None:
        return belief if chain else None
    value = topic.value_of(held.claim)
    belief = replace(
        belief,
        value=value,
        phrase=held.claim.phrase if value == held.claim.value else None,
        evidence=(moments[since].text,),
        rivals=_rivals(claims, topic, value),
    )
    return _with_container(moments, belief, since) if topic.attribute == "location" else belief


def held_claims(
    moments: Sequence[Moment], chain: Chain, key: Callable[[Claim], Hashable]
) -> set[tuple[int, Claim]]:
    """For each topic, the claim that the chain holds, with its moment's index."""
    topics: dict[Hashable, list[_Dated]] = {}
    for at, moment in enumerate(moments):
        for claim in moment.claims:
            topics.setdefault(key(claim), []).append(_Dated(at, claim))
    held = (_held(moments, claims, chain) if chain else claims[-1] for claims in topics.values())
    return {(each.at, each.claim) for each in held if each}


def is_arranged(claim: Claim) -> bool:
    """Whether it is so because people say it is, as a plan is, so that a word can change it."""
    return (
        claim.attribute == "time" or claim.subject.lower().rpartition(" ")[2] in LEXICON["occasion"]
    )


def _in_view(moment: Moment, chain: Chain) -> bool:
    return moment.witnesses.issuperset(chain) and moment.unseen.isdisjoint(chain[1:])


def _is_fact(moment: Moment, claim: Claim) -> bool:
    return not moment.spoken and claim.holder is None


def _claims_on(moments: Sequence[Moment], topic: Topic) -> list[_Dated]:
    return [_Dated(at, c) for at, m in enumerate(moments) for c in m.claims if topic.covers(c)]


def _answer(
    moments: Sequence[Moment], claims: list[_Dated], question: Question, topic: Topic
) -> _Dated | None:
    facts = [each for each in claims if _is_fact(moments[each.at], each.claim)]
    origin = _origin(facts, topic)
    if question.when != "now":
        states = [*filter(None, [origin]), *(each for each in facts if not each.claim.held)]
        states = states[:1] if question.when == "first" else states[-2:]
        return states[0] if states else None
    if not question.chain:
        return (facts or claims)[-1] if claims else None
    return _held(moments, claims, question.chain) or origin or _appearance(moments, topic)


def _origin(facts: list[_Dated], topic: Topic) -> _Dated | None:
    """How things were before the story: "moved it from the desk" says that it was on the desk."""
    if not facts or not (former := facts[0].claim.former):
        return None
    return _Dated(facts[0].at, Claim(topic.subject, topic.attribute, former, facts[0].claim.span))


def _appearance(moments: Sequence[Moment], topic: Topic) -> _Dated | None:
    """What a container's label leads anyone to expect."""
    for at, moment in enumerate(moments if topic.label else ()):
        if topic.label and any(topic.subject in (c.subject, c.value) for c in moment.claims):
            return _Dated(at, Claim(topic.subject, topic.attribute, topic.label, moment.text))
    return None


def _held(moments: Sequence[Moment], claims: list[_Dated], chain: Chain) -> _Dated | None:
    """The latest claim in the chain's view that its last person would accept."""
    visible = [each for each in claims if _in_view(moments[each.at], chain)]
    if any(each.claim.subject == moments[each.at].actor == chain[-1] for each in visible):
        # Nobody takes another's word about themselves over their own.
        visible = [
            e for e in visible if not moments[e.at].spoken or moments[e.at].actor == chain[-1]
        ]
    facts = [at for at, each in enumerate(visible) if _is_fact(moments[each.at], each.claim)]
    seen = visible[facts[-1]] if facts else None
    for each in reversed(visible[facts[-1] + 1 if facts else 0 :][-_HEARSAY_WEIGHED:]):
        if not moments[each.at].spoken:
            accepted = each.claim.holder == chain[-1]
        elif seen is None or is_arranged(seen.claim):
            accepted = True
        else:
            accepted = _persuades(moments, seen.at, each.at, chain) and _is_presumed(
                moments, claims, each, chain
            )
        if accepted:
            return each
    return seen


def _persuades(moments: Sequence[Moment], seen: int, told: int, chain: Chain) -> bool:
    """Whether what is said at `told` displaces what the chain's last person saw at `seen`."""
    teller, person, place = moments[told].actor, chain[-1], moments[seen].place
    if place is None:
        # Nothing says where anyone has been, so the newer word stands, unless it is one's own lie.
        return set(chain) != {teller} or bool(_REPORTS_A_CHANGE.search(moments[told].text))
    if teller == person:
        # A liar knows better, but whoever is taken in thinks that the liar means it.
        others = [other for other in chain if other != teller]
        return bool(others) and all(_persuades(moments, seen, told, (each,)) for each in others)
    if _REPORTS_A_CHANGE.search(moments[told].text):
        return True
    since = moments[seen : told + 1]
    teller_there = [m for m in since if m.place == place and not m.spoken and teller in m.witnesses]
    if teller_there:
        return any(person not in moment.witnesses for moment in teller_there)
    if any(teller in m.witnesses and m.place == place for m in moments[:seen]):
        return False
    return any(person in moment.witnesses and moment.place != place for moment in since)


def _is_presumed(
    moments: Sequence[Moment], claims: list[_Dated], told: _Dated, chain: Chain
) -> bool:
    """Whether the first of a chain takes it that the last was persuaded, which nobody can see.

    A teller and a hearer presume so of each other. Others do if it fits what they saw themselves.
    """
    if len(chain) == 1 or (len(chain) == 2 and moments[told.at].actor in chain):
        return True
    own = [c for at, c in claims if _is_fact(moments[at], c) and _in_view(moments[at], chain[:1])]
    return own[-1].value == told.claim.value


def _casts_doubt(moment: Moment, chain: Chain, topic: Topic) -> bool:
    about_the_thing = topic.subject in moment.doubts and _in_view(moment, chain)
    return about_the_thing or not moment.doubts.isdisjoint(chain)


def _rivals(claims: list[_Dated], topic: Topic, value: str) -> tuple[str, ...]:
    offered = [topic.label]
    for _, claim in claims:
        offered += [claim.former, None if claim.held else topic.value_of(claim)]
    return tuple(dict.fromkeys(each for each in offered if each and each != value))


def _with_container(moments: Sequence[Moment], belief: Belief, since: int) -> Belief:
    """Adds where the container is, if it has been moved with the thing inside."""
    container = Topic(belief.value or "", "location")
    moves = [each for each in _claims_on(moments, container) if not each.claim.held]
    beside_it = (belief.phrase or "").startswith(("under", "behind", "beside", "beneath", "by "))
    if beside_it or not moves or moves[-1].at < since:
        return belief
    held = _held(moments, moves, belief.chain) if belief.chain else moves[-1]
    if held is None:
        return belief
    where = held.claim.phrase or held.claim.value
    return replace(
        belief,
        value=f"{belief.value} {where}",
        phrase=f"{belief.phrase or belief.value}, {where}",
        evidence=tuple(dict.fromkeys((*belief.evidence, moments[held.at].text))),
        rivals=tuple(each for each in belief.rivals if each != held.claim.value),
    )


def _view_only(moments: Sequence[Moment], question: Question) -> Belief:
    """What the chain last witnessed on the question's topic, and what it missed."""
    chain = question.chain
    wanted = stems_of(question.topic) if question.asks != "action" else frozenset()
    related = [
        moment
        for moment in moments
        if not wanted or not moment.noticed_by.isdisjoint(chain) or wanted & stems_of(moment.text)
    ]
    seen = [moment for moment in related if _in_view(moment, chain)]
    missed = [moment for moment in related if not _in_view(moment, chain)]
    said = [moment for moment in moments if not moment.missed_by.isdisjoint(chain)]
    return Belief(chain, None, _texts(seen), missed=_texts(said or missed))


def _texts(moments: Sequence[Moment]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(moment.text for moment in moments))[-_SHOWN:]

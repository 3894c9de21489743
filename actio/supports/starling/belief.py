"""What a person believes, or thinks that others believe, given what each has witnessed."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from actio.supports.starling.question import Question, parse_question, stems_of
from actio.supports.starling.reading import Belief, Claim, Moment
from actio.supports.starling.topic import Topic, topic_of

Chain = tuple[str, ...]
Held = tuple[int, Claim]
"""A claim, and the position of its moment."""

_SHOWN = 3


def view(moments: Sequence[Moment], chain: Sequence[str]) -> list[Moment]:
    """What the first of a chain can think that the rest have witnessed. All, for no chain."""
    return [moment for moment in moments if _in_view(moment, tuple(chain))]


def believe(moments: Sequence[Moment], question_text: str, people: Iterable[str]) -> Belief | None:
    """The answer to a question about a belief or about reality. None if it asks for neither.

    Where no claim answers it, `value` is None, and `evidence` and `missed` give the view.
    """
    question = parse_question(question_text, people)
    if question.stranger:
        return None
    topic = topic_of(question, moments)
    if topic is None:
        return _view_only(moments, question) if question.chain else None
    chain = question.chain
    on_topic = [(at, c) for at, m in enumerate(moments) for c in m.claims if topic.covers(c)]
    held = _answer(moments, on_topic, question, topic)
    since = held[0] if held else -1
    if _in_doubt(moments[max(since, 0) :], chain, topic):
        return None
    missed = [moments[at] for at, _ in on_topic if at > since and not _in_view(moments[at], chain)]
    belief = Belief(chain, None, (), missed=_texts(missed), subject=topic.subject, attribute=topic.attribute)
    if held is None:
        return belief if chain else None
    claim = held[1]
    value = topic.value_of(claim)
    offered = (each for _, c in on_topic for each in (c.former, None if c.held else topic.value_of(c)))
    rivals = [each for each in (*offered, topic.label) if each]
    belief = replace(
        belief,
        value=value,
        phrase=claim.phrase if value == claim.value else None,
        evidence=(moments[held[0]].text,),
        rivals=tuple(dict.fromkeys(each for each in rivals if each != value)),
    )
    return _carried(moments, belief, since) if topic.attribute == "location" else belief


def _in_view(moment: Moment, chain: Chain) -> bool:
    return moment.witnesses.issuperset(chain) and moment.unseen.isdisjoint(chain[1:])


def _answer(
    moments: Sequence[Moment], on_topic: list[Held], question: Question, topic: Topic
) -> Held | None:
    facts = [(at, claim) for at, claim in on_topic if _is_fact(moments[at], claim)]
    origin = None
    if facts and (first := facts[0][1]).former:
        origin = (facts[0][0], replace(first, subject=topic.subject, attribute=topic.attribute, value=first.former, phrase=None))
    if question.when != "now":
        states = [*filter(None, [origin]), *(h for h in facts if not h[1].held)]
        if not states:
            return None
        return states[0] if question.when == "first" or len(states) < 2 else states[-2]
    appearance = None
    if topic.label:
        at = next((at for at, m in enumerate(moments) for c in m.claims if c.subject == topic.subject or c.value == topic.subject), 0)
        appearance = (at, Claim(topic.subject, "contents", topic.label, moments[at].text))
    if question.by_appearance:
        return appearance
    if not question.chain:
        return (facts or on_topic or [None])[-1]
    held = _held(moments, on_topic, question.chain)
    return held or origin or appearance


def _is_fact(moment: Moment, claim: Claim) -> bool:
    return not moment.spoken and claim.holder is None


def _held(moments: Sequence[Moment], on_topic: list[Held], chain: Chain) -> Held | None:
    """The latest claim in the chain's view that its last person would accept."""
    person = chain[-1]
    held: Held | None = None
    seen: int | None = None
    for at, claim in on_topic:
        moment = moments[at]
        if not _in_view(moment, chain):
            continue
        if _is_fact(moment, claim):
            held, seen = (at, claim), at
        elif claim.attitude != "believes" or not moment.spoken:
            held = (at, claim) if claim.attitude != "believes" or claim.holder == person else held
        elif seen is None or _persuades(moments, seen, at, chain):
            held = (at, claim)
    return held


def _persuades(moments: Sequence[Moment], seen: int, told: int, chain: Chain) -> bool:
    """Whether what is said at `told` displaces what the chain's last person saw at `seen`."""
    teller, person = moments[told].actor, chain[-1]
    if teller == person:
        # A liar knows better, but whoever is taken in thinks that the liar means it.
        return len(chain) > 1 and all(
            _persuades(moments, seen, told, (other,)) for other in chain[:-1] if other != teller
        )
    place = moments[seen].place
    there = [m for m in moments[seen:told] if m.place == place and not m.spoken]
    if place is None:
        # Nothing says where anyone has been, so the newer word stands.
        return True
    if any(teller in moment.witnesses for moment in there):
        return any(teller in m.witnesses and person not in m.witnesses for m in there)
    has_left = any(person in m.witnesses and m.place != place for m in moments[seen:told + 1])
    was_before = any(teller in m.witnesses and m.place == place for m in moments[:seen])
    return has_left and not was_before


def _in_doubt(moments: Sequence[Moment], chain: Chain, topic: Topic) -> bool:
    return any(
        not moment.doubts.isdisjoint(chain)
        or (topic.subject in moment.doubts and _in_view(moment, chain))
        for moment in moments
    )


def _carried(moments: Sequence[Moment], belief: Belief, since: int) -> Belief:
    """Adds where the container is, if it has been moved with the thing inside."""
    moves = [
        (at, claim)
        for at, moment in enumerate(moments)
        for claim in moment.claims
        if claim.subject == belief.value and claim.attribute == "location"
    ]
    if not any(at >= since for at, _ in moves) or (belief.phrase or "in").split()[0] in ("under", "behind", "beside"):
        return belief
    held = _held(moments, moves, belief.chain) if belief.chain else moves[-1]
    if held is None:
        return belief
    at, claim = held
    where = claim.phrase or claim.value
    return replace(
        belief,
        value=f"{belief.value} {where}",
        phrase=f"{belief.phrase or belief.value}, {where}",
        evidence=tuple(dict.fromkeys((*belief.evidence, moments[at].text))),
        rivals=tuple(each for each in belief.rivals if each != claim.value),
    )


def _view_only(moments: Sequence[Moment], question: Question) -> Belief:
    """What the chain last witnessed on the question's topic, and what it missed."""
    chain = question.chain
    wanted = stems_of(question.topic) if question.asks != "action" else frozenset()
    related = [m for m in moments if wanted & stems_of(m.text) or m.noticed_by.intersection(chain)]
    if not wanted:
        related = list(moments)
    seen = [moment for moment in related if _in_view(moment, chain)]
    missed = [moment for moment in related if not _in_view(moment, chain)]
    return Belief(chain, None, _texts(seen), missed=_texts(missed))


def _texts(moments: Sequence[Moment]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(moment.text for moment in moments))[-_SHOWN:]

"""Finds the claims that a question is about."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from actio.supports.starling.grammar.english.words import LEXICON
from actio.supports.starling.moment import Attitude, Claim, Moment
from actio.supports.starling.question import Question, stems_of

_RECENT_CLAIMS = 40


@dataclass(frozen=True, slots=True)
class Topic:
    subject: str
    attribute: str
    attitude: Attitude = "believes"
    label: str | None = None
    """What a container's outside says that it holds."""

    def covers(self, claim: Claim) -> bool:
        if claim.attitude != self.attitude:
            return False
        if self.attribute == "contents" and claim.attribute == "location":
            return claim.value == self.subject
        return claim.attribute == self.attribute and claim.subject.lower() == self.subject.lower()

    def value_of(self, claim: Claim) -> str:
        return claim.value if claim.attribute == self.attribute else claim.subject


def topic_of(question: Question, moments: Sequence[Moment]) -> Topic | None:
    claims = [c for moment in moments for c in moment.claims if c.attitude == question.attitude]
    wanted = stems_of(question.topic)
    if question.attitude != "believes":
        theirs = [claim for claim in claims if (claim.holder,) == question.chain[-1:]]
        fitting = [c for c in theirs if wanted & stems_of(f"{c.subject} {c.value}")] or theirs
        return (
            Topic(fitting[-1].subject, fitting[-1].attribute, question.attitude)
            if fitting
            else None
        )
    if question.asks == "contents":
        return _container(claims, wanted)
    if question.asks in ("location", "time"):
        subjects = [claim.subject for claim in claims if claim.attribute == question.asks]
        people = {person for moment in moments for person in moment.witnesses}
        things = [subject for subject in subjects if subject not in people]
        wanted -= {"on", "off"}
        # "Which bucket will Ann look in?" names a place, and no thing.
        if wanted <= stems_of(" ".join({claim.value for claim in claims[-_RECENT_CLAIMS:]})):
            wanted = wanted if _named(things, wanted) else frozenset()
        if question.person:
            subject = question.person if question.person in subjects else None
        else:
            subject = _named(things, wanted) if wanted else _only_one_moved(things)
        return Topic(subject, question.asks) if subject else None
    return _by_words(claims, wanted, question)


def _named(names: list[str], wanted: frozenset[str]) -> str | None:
    """The one name that best fits the question's words."""
    scores = {}
    for name in dict.fromkeys(names):
        stems = stems_of(f"the {name}" if name.isascii() else name)
        shared = len(stems & wanted)
        if shared and (stems <= wanted or wanted <= stems or _shares_head(name, stems, wanted)):
            scores[name.lower()] = (shared, -len(stems - wanted), name)
    best = sorted(scores.values(), reverse=True)
    if not best or (len(best) > 1 and best[0][:2] == best[1][:2]):
        return None
    return best[0][2]


def _shares_head(name: str, stems: frozenset[str], wanted: frozenset[str]) -> bool:
    head = stems_of(name.split()[-1] if name.isascii() else name[-2:])
    clash = (stems - wanted) & LEXICON["colour"] and (wanted - stems) & LEXICON["colour"]
    return bool(head) and head <= wanted and not clash


def _only_one_moved(subjects: list[str]) -> str | None:
    counts = Counter(subjects)
    moved = [subject for subject, count in counts.items() if count > 1] or list(counts)
    return moved[0] if len(moved) == 1 else None


def _container(claims: list[Claim], wanted: frozenset[str]) -> Topic | None:
    names = [c.subject for c in claims if c.attribute in ("contents", "label")]
    names += [c.value for c in claims if c.attribute == "location" and not c.held]
    name = _named(names, wanted) if wanted else names[0] if len(set(names)) == 1 else None
    if name is None:
        return None
    labels = [c.value for c in claims if c.attribute == "label" and c.subject == name]
    return Topic(name, "contents", label=labels[-1] if labels else _label_in(name))


def _label_in(name: str) -> str | None:
    """What "the cookie tin" and "the box of crayons" announce."""
    if not name.isascii():
        named = re.fullmatch(r"(?:.*的)?(.{2,})(?:盒|罐|瓶|袋|桶|筒|箱)子?", name)
        return (
            named[1]
            if named and not re.search("玻璃|塑料|手提|保险|[色木铁纸]", named[1])
            else None
        )
    kind, of, contents = name.partition(" of ")
    *modifiers, head = kind.split()
    if head.lower() not in LEXICON["container"]:
        return None
    telling = [
        word for word in modifiers if word.lower() not in LEXICON["colour"] | LEXICON["plain"]
    ]
    return contents if of else " ".join(telling) or None


def _by_words(claims: list[Claim], wanted: frozenset[str], question: Question) -> Topic | None:
    """A question that names the subject and either the attribute or one of its values."""
    fitting = [
        claim
        for claim in claims
        if claim.attribute != "label"
        and (named := stems_of(claim.subject)) & wanted
        and (stems_of(f"{claim.attribute} {claim.value}") - named) & wanted
    ]
    if question.asks == "other":
        fitting = fitting or [
            claim
            for claim in claims
            if claim.attribute not in ("location", "label", "state", "contents")
            and stems_of(claim.subject) & wanted
        ]
    subject = _named([claim.subject for claim in fitting], wanted)
    fitting = [claim for claim in fitting if claim.subject == subject]
    options = {claim.value for claim in fitting if claim.attribute == fitting[-1].attribute}
    if not fitting or (question.asks == "choice" and len(options) < 2):
        return None
    return Topic(fitting[-1].subject, fitting[-1].attribute)

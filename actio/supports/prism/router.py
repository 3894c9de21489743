"""Route a request to a scene, by its cues and its meaning, and then to steps, by cues."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from actio.supports.prism.excerpt import Excerpt
from actio.supports.prism.library import Library
from actio.supports.prism.meaning import NO_SCENE, Odds
from actio.supports.prism.phrases import Phrases, split_phrase
from actio.supports.prism.skill import Language, Skill, Stance
from actio.supports.prism.terms import terms_of
from actio.text import script_of

THRESHOLD = 1.0
_STEP_THRESHOLD = 0.3
_SECOND_STEP_THRESHOLD = 1.2
_OWN_SKILL_BONUS = 1.5
# A cue is most of a short message, and may be an aside in a long one.
_CUES_WEIGHTS, _TOKENS_AT_WEIGHT_ONE = (0.4, 3), 20
_OVER_NO_SCENE = 0.5
# A request unlike any example is a little like every scene, and a wrong note is followed.
_LEAST_ODDS = math.log(0.2)
_DECAY = 0.6
"""Each further cue counts for less, so that a long story cannot outvote its question."""

_FIRST_PERSON = re.compile(
    r"\b(?:i|im|my|we|our|(?<!tell )(?<!give )(?<!show )me)\b|(?<!告诉)我", re.IGNORECASE
)
_THIRD_PERSON = re.compile(
    r"\b(?:[Ss]?[Hh]e|[Tt]hey|his|her|their|[Ww]ho|the|anyone|someone)\b|(?<= )[A-Z][a-z]"
)
_QUESTION = re.compile(
    r"[?？]|^(?:who|wh?ere|why|what|how|which|explain|predict|list|name|tell me)\b|[吗哪谁]|什么",
    re.IGNORECASE,
)
_ADDRESSED = re.compile(r"\byour?\b|[你您]", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Route:
    scene: Skill
    steps: tuple[Skill, ...]
    stance: Stance
    score: float
    cues: tuple[str, ...]


@dataclass(frozen=True, slots=True, eq=False)
class _Term:
    skill: str
    phrase: str
    stems: tuple[tuple[str, ...], ...]
    weight: float


_Hits = dict[str, dict[_Term, float]]


class Router:
    def __init__(self, library: Library, *, added_only: bool = False) -> None:
        """With `added_only`, only the scenes that the user added are routed to."""
        self._library = library
        names = [name for name in library if not (added_only and library.original(name))]
        self._scenes = [name for name in names if library.get(name).level == "scene"]
        self._phrases: Phrases[_Term] = Phrases()
        for name in names:
            for phrase, weight in self._terms(name).items():
                self._phrases.add(phrase, _Term(name, phrase, split_phrase(phrase), weight))

    def route(self, excerpt: Excerpt, odds: Odds | None = None) -> Route | None:
        """The best scene and at most two of its steps, or None if no scene fits well enough.

        The `odds` by meaning bear on built-in scenes. An urgent one or the user's needs only cues.
        """
        stances, odds = stances_of(excerpt), odds or {}
        language: Language = "zh" if script_of(excerpt.text) == "chinese" else "en"
        hits = self._hits(excerpt, stances)
        scenes = (self._library.get(name, language) for name in self._scenes)
        routes = [self._expand(s, hits, stances, language) for s in scenes if _fits(s, stances)]
        cued = max((r for r in routes if r.score >= THRESHOLD), key=self._rank, default=None)
        if not odds or (cued and (cued.scene.urgent or self.is_own(cued))):
            return cued
        least, most = _CUES_WEIGHTS
        weight = min(max(_TOKENS_AT_WEIGHT_ONE / (len(excerpt.tokens) or 1), least), most)
        bar = max(odds[NO_SCENE] + _OVER_NO_SCENE, _LEAST_ODDS)
        weighed = (
            replace(route, score=weight * route.score + odds[name] - bar)
            for route in routes
            if (name := route.scene.name) in odds
        )
        return max((r for r in weighed if r.score > 0), key=lambda r: r.score, default=None)

    def is_own(self, route: Route) -> bool:
        """Whether the user wrote its scene or one of its steps."""
        return not all(self._library.is_built_in(s.name) for s in (route.scene, *route.steps))

    def _terms(self, name: str) -> dict[str, float]:
        library = self._library
        built_in = library.is_built_in(name)
        versions = library.versions(name)
        terms: dict[str, float] = {}
        # An override keeps the original's routing in each language for which it gives no cues.
        for original in [] if built_in else library.original(name):
            if not any(own.cues and own.language == original.language for own in versions):
                dropped = (step for step in original.steps if step not in versions[0].steps)
                steps = [skill for step in dropped for skill in library.original(step)]
                for skill in (original, *steps):
                    if skill.language == original.language:
                        terms |= terms_of(skill, built_in=True)
        for skill in versions:
            terms |= terms_of(skill, built_in=built_in)
        return terms

    def _hits(self, excerpt: Excerpt, stances: tuple[Stance, ...]) -> _Hits:
        # In a question about a story, what is asked matters more than what is told.
        told = 1.0 if "reply" in stances else 0.1 if excerpt.is_transcript else 0.6
        asked = 1.2 if "reply" in stances else 1.5
        shape = ["transcript"] if excerpt.is_transcript else []
        hits: _Hits = defaultdict(dict)
        for tokens, factor in ((excerpt.tokens, told), (shape + excerpt.ask_tokens, asked)):
            for start, _, term in self._phrases.find(tokens):
                if not _is_negated(tokens, start):
                    hits[term.skill][term] = term.weight * factor
        return hits

    def _expand(
        self, scene: Skill, hits: _Hits, stances: tuple[Stance, ...], language: Language
    ) -> Route:
        met = (name for name in scene.steps if name in hits)
        steps = [s for name in met if _fits(s := self._library.get(name, language), stances)]
        found = [hit for skill in (scene, *steps) for hit in hits.get(skill.name, {}).items()]
        strength = {step.name: _total(hits[step.name].items()) for step in steps}
        steps.sort(key=lambda step: -strength[step.name])
        needs = (_STEP_THRESHOLD, _SECOND_STEP_THRESHOLD)
        chosen = [s for s, need in zip(steps, needs, strict=False) if strength[s.name] >= need]
        if chosen[1:] and strength[chosen[1].name] < 0.75 * strength[chosen[0].name]:
            del chosen[1]
        cues = dict.fromkeys(term.phrase for term, _ in sorted(found, key=lambda hit: -hit[1]))
        stance = stances[0] if scene.serves == "both" else scene.serves
        return Route(scene, tuple(chosen), stance, _total(found), tuple(cues))

    def _rank(self, route: Route) -> tuple[bool, float]:
        added = not self._library.original(route.scene.name)
        return route.scene.urgent, route.score * (_OWN_SKILL_BONUS if added else 1)


def _is_negated(tokens: list[str], start: int) -> bool:
    """Whether the words before a cue deny it: someone who is "not thrilled" has no good news."""
    before = tokens[max(start - 2, 0) : start]
    return before[-1:] in (["not"], ["没"], ["未"]) or before in (["没", "有"], ["没", "能"])


def _total(hits: Iterable[tuple[_Term, float]]) -> float:
    strongest = {term.stems: weight for term, weight in sorted(hits, key=lambda hit: hit[1])}
    weights = sorted(strongest.values(), reverse=True)
    return sum(weight * _DECAY**rank for rank, weight in enumerate(weights))


def _fits(skill: Skill, stances: tuple[Stance, ...]) -> bool:
    return skill.serves == "both" or skill.serves in stances


def stances_of(excerpt: Excerpt) -> tuple[Stance, ...]:
    """Whether to answer a question about others, or reply to a person. It may be either."""
    ask = excerpt.ask
    about_others = (
        _QUESTION.search(ask)
        and (_THIRD_PERSON.search(ask) or not ask.isascii())
        and not (_FIRST_PERSON.search(ask) or _ADDRESSED.search(ask))
    )
    if not about_others:
        return ("reply",)
    has_story = len(excerpt.text) > 1.5 * len(ask)
    if has_story and not _FIRST_PERSON.search(excerpt.narration):
        return ("question",)
    return ("reply", "question")

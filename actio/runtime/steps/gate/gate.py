"""Decide which supports a request gets."""

import math
import re
from dataclasses import dataclass, replace
from itertools import islice

from actio.runtime.steps.gate.classifier import classifier
from actio.runtime.steps.gate.features import NEUTRAL, TOPICS, Features, features_of, lexicon
from actio.runtime.steps.gate.profile import Profile, load_profiles
from actio.runtime.traces.decision import Decision, QuestionKind
from actio.settings import Settings
from actio.supports import SUPPORT_NAMES, SupportName
from actio.supports.base import Scene
from actio.supports.prism.excerpt import Excerpt, is_brief
from actio.supports.prism.library import Library, user_folders
from actio.supports.prism.phrases import tokenize
from actio.supports.prism.router import Router, stances_of

THRESHOLD = 0.6
_OWN_SKILL_THRESHOLD = 1.5
# Reading a mind in a story is no matter of conduct: norms would only match the story's topic.
_FOR_MINDS = tuple(name for name in SUPPORT_NAMES if name != "norms")
# On questions about a story it has shown no gain: docs/measurements.md.
_NOT_FOR_STORIES: tuple[SupportName, ...] = ("prism",)
_ASKS_A_BELIEF = re.compile(
    r"\b(?i:does|did|would|will|is) (?P<name>[A-Z]\w+)(?: [A-Z]\w+){0,2}(?: (?:\w+ly|still|now))?"
    r" (?:believe|think|know|expect|reali[sz]e|aware)\b"
)
_TURNS_BACK = 3
_LEANING = 0.15
_FEW_WORDS = 3
_SMALL_WORDS = frozenset(
    tokenize("a the i is was are were do does did can should now where who what how")
    + tokenize("在哪里谁吗了我该怎么办")
)


@dataclass(frozen=True, slots=True)
class _Reading:
    features: Features
    score: float
    lead: tuple[str, ...] = ()
    """Reasons that come before the cues."""

    @property
    def is_social(self) -> bool:
        # Words of danger wake the supports whatever else the message is about.
        return self.score >= THRESHOLD or "danger" in self.features.cues


class Gate:
    """Reads its weights, the profiles and the user's skills when made; `decide` touches no file."""

    def __init__(self, settings: Settings) -> None:
        self._profiles = load_profiles(settings)
        self._classifier = classifier()
        self._meanings = lexicon().meanings
        folders = user_folders(settings)
        library = Library(folders) if folders else None
        self._own_skills = Router(library, added_only=True) if library else None
        self._all_skills = Router(library) if library else None

    def decide(self, scene: Scene) -> Decision:
        excerpt = Excerpt.of(scene.text)
        reading = self._read(excerpt)
        if not reading.is_social and is_brief(scene.text):
            reading = self._as_follow_up(scene, reading) or reading

        values = reading.features.values
        kind: QuestionKind = "ordinary"
        supports: tuple[SupportName, ...] = ()
        reasons = [*reading.lead, *self._explain(reading)]
        if reading.is_social:
            kind = "belief" if _asks_a_belief(excerpt) else self._classifier.kind(values)
            of_a_story = kind in ("emotion", "intention") and not _is_live(excerpt)
            supports = _FOR_MINDS if kind == "belief" or of_a_story else SUPPORT_NAMES
        elif skill := self._own_skill(excerpt):
            supports = ("prism",)
            reasons.append(skill)
        elif _asks_a_belief(excerpt) or "shape whereabouts" in values:
            # Starling adds nothing unless it can work the answer out, so waking it is safe.
            kind, supports = "belief", ("starling",)
            reasons = ["a question about who knows what in a story, or where a thing is"]

        profile = self._profiles.get(scene.model)
        unproven = self._unproven(profile, kind, excerpt) if supports else set()
        if off := [name for name in supports if name in unproven]:
            who = "the model's profile" if profile else "the default profile"
            reasons.append(f"{who} turns off {', '.join(off)} for the kind {kind}")
        return Decision(
            supports=tuple(name for name in supports if name not in off),
            kind=kind,
            score=round(reading.score, 3),
            reasons=tuple(reasons),
            profile=profile.model if profile else None,
        )

    def _read(self, excerpt: Excerpt) -> _Reading:
        features = features_of(excerpt)
        return _Reading(features, self._classifier.score(features.values))

    def _as_follow_up(self, scene: Scene, alone: _Reading) -> _Reading | None:
        """The reading of the social turn that a brief message carries on from, if it does."""
        turns = (line.text for line in reversed(scene.earlier) if line.role == "user")
        for turn in islice(turns, _TURNS_BACK):
            earlier = self._read(Excerpt.of(turn))
            if earlier.is_social:
                lead = ("a short follow-up to a social turn",)
                return replace(earlier, lead=lead) if _carries_on(alone, earlier) else None
            if not is_brief(turn) or earlier.features.cues.keys() & TOPICS:
                break
        return None

    def _own_skill(self, excerpt: Excerpt) -> str | None:
        """A user's skill may be about anything, such as refunds, so it wakes PRISM by itself."""
        route = self._own_skills.route(excerpt) if self._own_skills else None
        if not route or route.score < _OWN_SKILL_THRESHOLD:
            return None
        return f"fits the skill {route.scene.name}: {', '.join(route.cues[:3])}"

    def _unproven(
        self, profile: Profile | None, kind: QuestionKind, excerpt: Excerpt
    ) -> set[SupportName]:
        if profile:
            off = set(profile.off.get(kind, ()))
        else:
            off = set(_NOT_FOR_STORIES if kind == "belief" or not _is_live(excerpt) else ())
        # What was measured of the built-in skills says nothing of a user's.
        router = self._all_skills if "prism" in off else None
        if router and (route := router.route(excerpt)) and router.is_own(route):
            off.remove("prism")
        return off

    def _explain(self, reading: _Reading) -> list[str]:
        """The classes of words that pushed hardest towards the decision, with their cues."""
        values, cues = reading.features.values, reading.features.cues
        direction = 1 if reading.is_social else -1
        push = {
            name: direction * sum(values.get(key, 0) * self._classifier.weight(key) for key in keys)
            for name in cues
            if name not in NEUTRAL
            for keys in [(f"class {name}", f"asks {name}")]
        }
        if "danger" in push:
            push["danger"] = math.inf
        strongest = sorted((name for name in push if push[name] > 0), key=lambda n: -push[n])[:3]
        reasons = [f"{self._meanings[name]}: {', '.join(cues[name][:3])}" for name in strongest]
        if not reading.is_social:
            return ["an ordinary request", *reasons]
        if "shape transcript" in values:
            reasons.append("a conversation between several people")
        return reasons or ["worded like talk about people, with no single cue"]


def _is_live(excerpt: Excerpt) -> bool:
    return "reply" in stances_of(excerpt)


def _asks_a_belief(excerpt: Excerpt) -> bool:
    """Whether the question is what someone believes or knows, and the message tells of them."""
    asked = _ASKS_A_BELIEF.search(excerpt.ask)
    if asked is None or _is_live(excerpt):
        return False
    return excerpt.is_transcript or excerpt.text.count(asked["name"]) > 1


def _carries_on(brief: _Reading, earlier: _Reading) -> bool:
    met = brief.features.cues.keys()
    leans_social = brief.score >= _LEANING
    if "other" in met and leans_social:
        return True
    if met & TOPICS or "closing" in met:
        return False
    new_words = brief.features.words - earlier.features.words - _SMALL_WORDS
    points_back = bool(met - NEUTRAL or met & {"carrying_on", "other"})
    return not new_words or (points_back and (leans_social or len(new_words) <= _FEW_WORDS))

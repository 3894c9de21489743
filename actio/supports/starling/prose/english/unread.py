"""What a clause that was not understood may have touched."""

from actio.supports.starling.prose.acts import Act, Kind
from actio.supports.starling.prose.english.cues import matches, mentioned
from actio.supports.starling.prose.english.frame import Frame, Phrase, phrases_of
from actio.supports.starling.prose.english.story import Story
from actio.supports.starling.prose.english.things import Things
from actio.supports.starling.prose.english.words import LEXICON, Word, words_of

_NO_THING = LEXICON["room"] | LEXICON["time"] | LEXICON["body"] | LEXICON["abstract"]
_STAYS = LEXICON["attends"] | LEXICON["harmless"] | LEXICON["think"] | LEXICON["idle"]
_INTRODUCES = ("", "with", "across", "over", "for", "about")


def unread_acts(frame: Frame, things: Things) -> list[Act]:
    if frame.people and frame.says("aside"):
        return [Act(Kind.ASIDE, frame.people)]
    touched = [*frame.objects, *frame.phrases]
    if frame.subject and not frame.people:
        touched.append(frame.subject)
    harmless = frame.lemma in LEXICON["harmless"] or frame.negated
    names = () if harmless else things.placed_among(touched)
    _introduce([*frame.phrases, *reversed(frame.objects)], things)
    words = [*frame.lead, frame.verb, *frame.rest]
    informs = matches(
        "channel", [word for word in words if not things.placed_among([Phrase([word])])]
    )
    informs = informs or frame.lemma in LEXICON["informs"]
    people = mentioned(words) + frame.people if informs and not frame.negated else ()
    if names or people:
        return [Act(Kind.DOUBT, people, things=names)]
    return [Act(Kind.DRIFT, frame.people)] if _may_leave(frame) else []


def doubts_in(words: list[Word], story: Story, people: tuple[str, ...] = ()) -> list[Act]:
    """Doubts the things that some words name, in quotations too."""
    within = [
        words_of(story.text, word.start + 1, word.end - 1) if word.low == '"' else [word]
        for word in words
    ]
    names = story.things.placed_among([Phrase([word]) for each in within for word in each])
    return [Act(Kind.DOUBT, people, things=names)] if names else []


def doubts_of_errand(frame: Frame, story: Story) -> list[Act]:
    """Whoever left with the ball, or crept in to hide it, has probably moved it."""
    carried = frame.after("with")
    if carried and not carried.people:
        return doubts_in(carried.words, story)
    to_move_it = "to" in frame.particles and any(w.low in LEXICON["moves"] for w in frame.rest)
    return doubts_in(frame.rest, story) if to_move_it else []


def introduce_intended(frame: Frame, things: Things) -> None:
    """Lets "it" mean the gift, after "wanted to hide the gift"."""
    _introduce(phrases_of([word for word in frame.rest if word.low != "to"][1:], set()), things)


def _introduce(phrases: list[Phrase], things: Things) -> None:
    """Lets a later "it" mean a thing that has only been mentioned."""
    for phrase in phrases:
        if not phrase.head or phrase.head in _NO_THING:
            continue
        nothing_placed = things.focus is None or things.focus.location is None
        if phrase.head in LEXICON["furniture"]:
            things.mention(phrase, as_place=True)
        elif phrase.preposition in _INTRODUCES and (nothing_placed or things.find(phrase)):
            things.mention(phrase)


def _may_leave(frame: Frame) -> bool:
    if len(frame.people) != 1 or frame.negated or frame.perfect:
        return False
    if frame.objects and frame.objects[0].words[0].low in ("the", "it", "them"):
        return False
    if frame.passive:
        return frame.after("by", "to", "from") is not None or not frame.verb.entry.adjective
    return frame.lemma not in _STAYS or matches("farewell", frame.rest)

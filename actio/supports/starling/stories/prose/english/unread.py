"""Whether every word of a clause is accounted for by what the reader made of it."""

from actio.supports.starling.grammar.english.words import LEXICON, Word, is_content, singular, stem
from actio.supports.starling.stories.prose.acts import MOVES, Act, Clause, Kind, claims_of
from actio.supports.starling.stories.prose.english.frame import (
    Frame,
    Phrase,
    phrases_of,
    without_part,
)
from actio.supports.starling.stories.prose.english.story import Story
from actio.supports.starling.stories.prose.english.things import Things

_SPEAKS = LEXICON["tell"] | LEXICON["confer"]
# What a person looks at, gets or has may be how they find out.
_FINDS_OUT = LEXICON["perceive"] | LEXICON["examine"] | LEXICON["take"] | {"have", "receive"}
_HEARD = (Kind.TELL, Kind.RELAY, Kind.SPY, Kind.MISS, Kind.ASIDE, Kind.TUNE_OUT, *MOVES)
_NO_THING = LEXICON["room"] | LEXICON["time"] | LEXICON["body"] | LEXICON["abstract"]
_SETTING = LEXICON["time"] | LEXICON["abstract"] | LEXICON["number"] | {"little", "few", "well"}
_INTRODUCES = ("", "with", "across", "over", "for", "about")


def weigh(clause: Clause, words: list[Word], frame: Frame | None, story: Story) -> None:
    """Says on a clause whether it is unread. Makes an aside of one that can touch nothing."""
    clause.talk = any(_is_talk(word, frame, story.things) for word in words)
    if frame and _is_aside(clause, frame, story):
        clause.acts = clause.acts or [Act(Kind.ASIDE, frame.people)]
    elif frame and clause.acts:
        clause.unread |= (clause.talk and not clause.has(*_HEARD)) or _says_more(
            clause, frame, story
        )
        story.said |= clause.words
    else:
        clause.unread = True
        story.said |= clause.words


def introduce_mentioned(frame: Frame, things: Things) -> None:
    """Lets a later "it" mean a thing that has only been mentioned, as in "meant to hide a gift"."""
    phrases = [*frame.phrases, *reversed(frame.objects)]
    if "to" in frame.particles and frame.lemma in LEXICON["intend"]:
        phrases = phrases_of([word for word in frame.rest if word.low != "to"][1:], set())
    for phrase in phrases:
        if not phrase.head or phrase.head in _NO_THING:
            continue
        nothing_placed = things.focus is None or things.focus.location is None
        if phrase.head in LEXICON["furniture"]:
            things.mention(phrase, as_place=True)
        elif phrase.preposition in _INTRODUCES and (nothing_placed or things.find(phrase)):
            things.mention(phrase)


def _is_talk(word: Word, frame: Frame | None, things: Things) -> bool:
    is_verb = not word.entry.noun or (frame is not None and word is frame.verb)
    is_message = singular(word.low) in LEXICON["message"] and not things.placed_among(
        [Phrase([word])]
    )
    return is_message or (is_verb and word.entry.verb in _SPEAKS)


def _is_aside(clause: Clause, frame: Frame, story: Story) -> bool:
    """One person's wish, or their dealing with one thing that is new to the story."""
    if not frame.people or clause.unread or clause.talk or not all(a.vague for a in clause.acts):
        return False
    if frame.lemma in LEXICON["attitude"]:
        return _is_errand(frame.rest)
    if clause.dependent or frame.negated or any(word.low == "@" for word in frame.rest):
        return False
    about = [word for word in frame.rest if is_content(word)]
    is_new = story.said.isdisjoint(stem(word.low) for word in about)
    is_plain = len(frame.objects) == 1 and about == frame.objects[0].nouns and not frame.phrases
    # "The" points at a part of the setting, which the others may share.
    is_apart = frame.rest[0].low in ("a", "an", "no", "@s") if about else False
    finds_out = frame.lemma in _FINDS_OUT and not clause.acts
    return is_plain and is_new and is_apart and not finds_out


def _is_errand(words: list[Word]) -> bool:
    """Whether a purpose involves nobody else, and neither finding out nor moving a thing."""
    return not any(
        word.low in ("@", '"')
        or word.entry.verb in LEXICON["perceive"] | LEXICON["moves"]
        or word.low in LEXICON["furniture"]
        for word in words
    )


def _says_more(clause: Clause, frame: Frame, story: Story) -> bool:
    """Whether any word is left over, once the acts, the cues and a mere errand have had theirs."""
    words = (*frame.lead, *frame.rest)
    if any(word.low in LEXICON["hedge"] for word in words):
        return True
    if clause.has(*MOVES) and (taken := frame.after("with")) and not taken.people:
        return True
    read = list(frame.matched)
    if clause.has(*MOVES, Kind.TUNE_OUT, Kind.HANDLE):
        marks = [at for at, word in enumerate(frame.rest) if word.low in ("to", "for")]
        starts = [0] if clause.backdrop else marks
        read += next((frame.rest[at:] for at in starts if _is_errand(frame.rest[at:])), ())
    if frame.subject:
        read += frame.subject.words
    for phrase in (*frame.objects, *frame.phrases, *frame.fronted):
        if _is_used(phrase, clause, frame, story):
            read += phrase.words
    claimed = {
        word
        for claim in claims_of([clause])
        for word in f"{claim.subject} {claim.attribute} {claim.value}".lower().split()
    }
    people = {name for act in clause.acts for name in (*act.people, *act.others)}
    people.update(clause.actors, clause.seen_by, clause.hidden_from)
    people.update(name for name in clause.mentions if name.split()[-1].lower() in claimed)
    accounted = {word.start for word in read}
    return any(
        not people.issuperset(word.names) if word.low == "@" else _says_something(word)
        for word in words
        if not (word.start in accounted or word.start in story.quoted)
        and word.text.lower().strip("\"'“”‘’.,") not in claimed
    )


def _says_something(word: Word) -> bool:
    if word.low == '"':
        return True
    return is_content(word) and singular(word.low) not in _SETTING and not word.low.isdigit()


def _is_used(phrase: Phrase, clause: Clause, frame: Frame, story: Story) -> bool:
    """Whether a phrase names what an act is about, or only says where or when it happens."""
    head = without_part(phrase).head
    if head in _SETTING or (phrase.preposition and head in LEXICON["room"]):
        return True
    if phrase.preposition in ("at", "before") and phrase.start < frame.verb.start:
        return True
    if any(act.place and head in act.place for act in clause.acts):
        return True
    if clause.has(Kind.NOTICE, Kind.MISS, Kind.SPY, Kind.RELAY):
        known = stem(head) in story.said or head in LEXICON["furniture"] | LEXICON["happening"]
        if known and head not in LEXICON["message"]:
            return True
    thing, claims = story.things.find(phrase), claims_of([clause])
    if thing and any(thing.name in (each.subject, each.value, each.former) for each in claims):
        return True
    is_spot = phrase.preposition in LEXICON["locative"] and head in LEXICON["furniture"]
    return is_spot and bool(claims or clause.has(Kind.TUNE_OUT))

"""Predicates about things: where they are, what they hold and what their labels say."""

import re

from actio.supports.starling.moment import Claim
from actio.supports.starling.stories.prose.acts import Act, Clause, Kind
from actio.supports.starling.stories.prose.chinese.people import QUOTE
from actio.supports.starling.stories.prose.chinese.story import Story, part


def thing_acts(story: Story, clause: Clause, predicate: str, match: re.Match[str]) -> list[Act]:
    """Also corrects the clause's actors, where its subject is a thing."""
    things, span = story.things, story.written(*match.span())
    thing, place, source = (_words(story, match, each) for each in ("thing", "place", "source"))
    if predicate in ("lies", "contains", "label"):
        clause.actors = ()
    elif predicate == "put" and match["thing2"]:
        clause.actors = story.who(match["agent"])
    people = clause.actors
    if predicate in ("open", "label", "labelled", "contains"):
        claims = _of_container(story, predicate, things.place(place), thing, span)
        return (
            [Act(Kind.SHOW, people if predicate == "open" else (), claims=claims)] if claims else []
        )
    if predicate == "take":
        claims = things.held(thing, people[0], span, source) if people else ()
    else:
        claims = things.located(thing, place, part(match, "side"), span, source)
    kind = Kind.SHOW if predicate in ("find", "lies") else Kind.HANDLE
    return [Act(kind, people, claims=claims)] if claims else []


def _of_container(
    story: Story, predicate: str, container: str | None, thing: str | None, span: str
) -> tuple[Claim, ...]:
    if predicate == "open":
        attribute, thing = "state", "open"
    elif predicate == "contains":
        attribute, thing = "contents", story.things.thing(thing)
    else:
        attribute = "label"
    return (Claim(container, attribute, thing, span),) if container and thing else ()


def _words(story: Story, match: re.Match[str], name: str) -> str | None:
    """A noun phrase as it is written, less its owner and any quotation marks."""
    words = part(match, name)
    if not words or max(words) < "\ue000" or max(words) > QUOTE:
        return words
    at = story.marked.line.index(words, match.start())
    owner = re.match(r".*[\ue000-\uefff]的?(?=.)", words)
    return story.written(at + (owner.end() if owner else 0), at + len(words)).strip('“”「」"')

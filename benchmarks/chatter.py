"""A team's small talk, model-written, to fill a space with."""

from collections.abc import Mapping, Sequence
from functools import partial
from random import Random

from actio.memory.declarations import ConversationUpdate, NewEvent
from actio.memory.posting import post_events, update_conversation
from actio.runtime.runtime import Runtime

PROJECTS = "Atlas Borealis Cobalt Dynamo Ember Fjord Garnet Helix Indigo Juniper Kestrel Lumen"
OPENERS = [
    "",
    "FYI, ",
    "Heads up: ",
    "I think ",
    "Looks like ",
    "Just so you know, ",
    "Good news: ",
]
THINGS = (
    "build,dashboard,roadmap,design doc,test suite,budget review,customer call,release note,demo,"
    "code review,backup job,door sign,hiring plan,wifi router,offsite agenda,contract draft"
)
NEWS = (
    "is ready for a look,slipped a little,needs another owner,went well,is on my list,"
    "got comments from legal,could be shorter,was updated this morning,is still in progress,"
    "came up at standup,looks fine to me,has a few typos"
)
_AT_ONCE = 5000


def small_talk(rng: Random) -> str:
    thing, news = rng.choice(THINGS.split(",")), rng.choice(NEWS.split(","))
    return f"{rng.choice(OPENERS)}the {rng.choice(PROJECTS.split())} {thing} {news}."


async def fill(
    runtime: Runtime,
    space: str,
    members: Mapping[str, list[str]],
    logs: Mapping[str, Sequence[NewEvent]],
) -> None:
    """Store each conversation, and leave the space as a worker would."""
    for room, people in members.items():
        update = ConversationUpdate(kind="direct" if len(people) == 1 else "group", members=people)
        await runtime.spaces.change(space, partial(update_conversation, name=room, update=update))
        for start in range(0, len(logs[room]), _AT_ONCE):
            events = logs[room][start : start + _AT_ONCE]
            await runtime.spaces.change(
                space, partial(post_events, conversation=room, events=events)
            )
    # The talk repeats itself, so each distinct text is embedded once.
    ledger = await runtime.ledger.space(space)
    waiting = [ledger.at[position] for position in ledger.index.unstored]
    texts = list({event.text for event in waiting})
    packed = map(ledger.index.pack, (await runtime.embedder.embed(texts))[:, None])
    vectors = dict(zip(texts, packed, strict=True))
    for start in range(0, len(waiting), _AT_ONCE):
        made = ((e.position, e.text, vectors[e.text]) for e in waiting[start : start + _AT_ONCE])
        await runtime.ledger.attach(space, "vector", made)

"""Supports that misbehave, and notes that do not fit."""

import asyncio

from actio.runtime.steps.compose import Recipe, compose
from actio.runtime.steps.gather import gather
from actio.runtime.steps.read import Reading
from actio.runtime.turn import Turn
from actio.supports.base import Note, Scene
from tests.gateway.chats import user


class Given:
    def __init__(self, name, gather):
        self.name, self.gather = name, gather


def new_turn():
    return Turn.for_completion({"model": "m", "messages": [user("ping")]})


async def test_a_support_that_fails_or_is_late_is_skipped_and_the_rest_go_on():
    async def fail(scene):
        raise KeyError("private words")

    async def advise(scene):
        return [Note(support="norms", text="Knock first.", source="norm:1")]

    async def smuggle(scene):
        return [Note(support="starling", text="4417", source="memory:recall", events=("dm/1",))]

    gathers = {
        "prism": fail,
        "sage": lambda _: asyncio.sleep(60),
        "norms": advise,
        "starling": smuggle,
    }
    turn = new_turn()

    notes = await gather(turn, Scene("ping"), [Given(*each) for each in gathers.items()], 0.05)

    assert [note.text for note in notes] == ["Knock first."]
    assert [step.skipped for step in turn.trace.steps] == [
        "It failed with KeyError.",
        "It took more than 0.05 seconds.",
        None,
        None,
    ]


def test_the_budget_goes_to_what_was_computed_first_and_that_stands_last():
    turn = new_turn()
    notes = [
        Note(support="prism", text="p" * 400, source="skill:a"),
        Note(support="norms", text="n" * 400, short="Knock.", source="norm:1"),
        Note(support="starling", text="s" * 400, source="reader:fast"),
    ]

    prompt = compose(turn, Recipe(Reading(Scene("ping"), [user("ping")]), notes, 150))

    [step] = turn.trace.steps
    assert (step.shortened, step.dropped) == (["norm:1"], ["skill:a"])
    assert prompt.body["messages"] == [user(f"ping\n\n{step.added}")]
    assert step.added.endswith("Knock.\n" + "s" * 400)

"""Corrections that state a house habit."""

import json

import pytest

from actio.runtime.traces.trace import GatherStep
from actio.runtime.turn import Turn
from actio.supports.sage.lesson import Check, NewLesson
from tests.scripted import MODEL, completion

HABIT = "We say members, not customers."
SYSTEM = {"role": "system", "content": "You work for a gym."}
SIMILAR = [
    f"Who may use the {thing}?" for thing in ["pool", "sauna", "bikes", "mats", "rings", "bar"]
]


def odds(yes):
    answer = completion("Yes")
    rivals = [{"token": "Yes", "logprob": yes}, {"token": " no", "logprob": -3}]
    answer["choices"][0]["logprobs"] = {"content": [{"top_logprobs": rivals}]}
    return answer


def clerk(heeds=True, similar=SIMILAR, judge=lambda kept: odds(-0.1 if kept else -2)):
    """By default it says yes to every reply, as a small model does, but less surely to bad ones."""

    def answer(body):
        asked = body["messages"][-1]["content"]
        if "response_format" in body:
            return json.dumps({"messages": similar})
        if body.get("max_tokens") == 1:
            return judge('"Members may."' in asked) if "Reply: " in asked else "Yes"
        return "Members may." if heeds and HABIT in asked else "Customers may."

    return answer


async def ask(school, text, **options):
    options = {"space": "gym", "person": "ann", **options}
    messages = [SYSTEM, {"role": "user", "content": text}]
    turn = Turn.for_completion({"model": MODEL, "messages": messages, "actio": options})
    await school.runtime.run(turn)
    return turn.trace


async def correct(school, correction=HABIT, text="Who gets a locker?"):
    await school.rate(trace := await ask(school, text), correction=correction)
    await school.feedback.settle()
    return trace


@pytest.mark.parametrize("gives_odds", [True, False])
async def test_one_correction_holds_for_its_teachers_ordinary_requests(
    school, upstream, gives_odds
):
    upstream.default = clerk() if gives_odds else clerk(judge=lambda kept: "Yes" if kept else "No")
    await correct(school)

    lesson = await school.lesson()
    assert (lesson.status, lesson.text, lesson.counts[MODEL].replayed) == ("active", HABIT, 5)
    tried = [r["messages"] for r in upstream.requests if r["messages"][-1]["content"] in SIMILAR]
    assert [messages[0] for messages in tried] == [SYSTEM] * 5
    salt = (await school.runtime.ledger.space("gym")).cache_salt
    assert {request["cache_salt"] for request in upstream.requests} == {salt}

    assert (await ask(school, "Convert 3 km to miles.")).reply == "Members may."
    assert "sauna" not in upstream.prompt
    await ask(school, "Who gets a locker?", person="bo")
    assert HABIT not in upstream.prompt


@pytest.mark.parametrize("model", [clerk(heeds=False), clerk(similar=["Who may swim?"] * 8)])
async def test_without_evidence_a_habit_waits_for_approval(school, upstream, model):
    upstream.default = model
    await correct(school)
    assert (await school.lesson()).status == "trial"
    assert "sage" not in (await ask(school, "Who gets a towel?")).supports


async def test_a_repeat_adds_a_case_and_the_opposite_is_a_new_lesson(school, upstream):
    upstream.default = clerk(similar=SIMILAR[:4])
    await correct(school)
    await correct(school, "we say members not customers", "Who gets a towel?")
    assert (await school.lesson()).status == "active"
    await correct(school, "We say customers, not members.", "Who gets a key?")
    assert len(await school.curator.find()) == 2


async def test_written_requests_are_kept_as_their_source_is(school, upstream):
    upstream.default = clerk()
    await correct(school)
    await school.curator.release((await school.lesson()).id)
    assert "sauna" not in (await school.curator.export()).model_dump_json()
    await school.runtime.traces.flush()
    await school.runtime.traces.make_room()
    assert "sauna" not in await school.everything_stored()
    assert (await school.lesson()).text == HABIT


async def test_an_operators_check_is_applied_in_code_and_wakes_plain_requests(school, upstream):
    upstream.default = clerk()
    new = NewLesson(text=HABIT, always=True, check=Check(avoid=["customer"]), status="trial")
    await school.curator.add([new])
    plain = await ask(school, "Convert 3 km to miles.", space=None)
    assert not any(isinstance(step, GatherStep) for step in plain.steps)

    await school.feedback.settle()

    assert not [request for request in upstream.requests if request.get("logprobs")]
    assert (await ask(school, "Convert 3 km to miles.", space=None)).reply == "Members may."

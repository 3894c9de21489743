"""The model reader's protocol, against a scripted upstream."""

import asyncio
import json
import re

import pytest
import yaml

from actio.memory.declarations import NewEvent
from actio.memory.posting import post_events
from actio.runtime.jobs.reading import reader_status, reading_notice
from actio.runtime.runtime import Runtime
from actio.runtime.turn import Turn
from actio.settings import Settings
from actio.supports.starling.reading.model_reader import exam
from actio.supports.starling.recall.minds import mind_of
from tests.scripted import MODEL, completion, error

PAPERS = yaml.safe_load(exam._FILE.read_bytes())
JOB = {"space": "s", "time": 0}
VEILED = "Raf hasnt been sleeping at home lately"
STORY = "Ola's kite was up on the wardrobe, or so she last saw. Where does Ola think the kite is?"


def scholar(**answers):
    """Gets the exam right. Elsewhere it answers by the first key of `answers` in the question."""

    def answer(body):
        prompt = body["messages"][-1]["content"]
        if "response_format" not in body:
            return "Fine."
        if prompt.startswith("Story"):
            _, question, value = next(
                (item for item in PAPERS["story"] if item[0] in prompt), ("", "Ola", "wardrobe")
            )
            seen = {"set_by": "nobody", "thinker_was_then": "there", "thinker_saw": "yes"}
            values = [{"value": value, **seen, "afterwards": "no news"}]
            return json.dumps({"thinkers": [question], "values": values})
        return json.dumps(
            {n: reply(q, prompt) for n, q in re.findall(r"^(\d+)\. (.*)", prompt, re.M)}
        )

    def reply(question, prompt):
        if "want most" in question:
            return next(
                (a for text, a in PAPERS["priority"] if text in prompt), answers.get("want", "")
            )
        items = (item for job in ("whom", "change", "secret", "forget") for item in PAPERS[job])
        known = (a for *about, a in items if all(f'"{part}"' in question for part in about))
        return next(known, None) or next((a for k, a in answers.items() if k in question), "no")

    return answer


@pytest.fixture
def start(upstream, tmp_path):
    return lambda **settings: Runtime(Settings(upstream=upstream.url, data=tmp_path, **settings))


@pytest.fixture
async def runtime(start, upstream):
    """Its model has passed the exam."""
    opened = start(support_deadline=60)
    upstream.default = scholar()
    await opened.reading.run({"model": MODEL})
    upstream.requests.clear()
    yield opened
    await opened.close()


async def say(runtime, *texts):
    events = [NewEvent(type="say", person="ann", text=text) for text in texts]
    change, _ = await runtime.spaces.post("s", lambda change: post_events(change, "c", events))
    return change.space


async def test_the_exam_is_sat_once_and_its_result_can_be_seen(runtime, upstream):
    await runtime.reading.run({"model": MODEL})

    status = await reader_status(runtime.reading.exams, runtime.reading.allowance)
    assert [job for job in PAPERS if not status.exams[0].trusts(job)] == []
    assert (upstream.requests, status.calls_today) == ([], exam.calls_of_an_exam())


@pytest.mark.parametrize("answer", ["Sure!", '{"1": "ye', lambda _: error(400, "no such thing")])
async def test_a_model_that_fails_the_exam_costs_no_more_calls(start, upstream, answer):
    runtime, upstream.default = start(), answer
    await say(runtime, VEILED)
    await runtime.reading.run(JOB)
    upstream.requests.clear()

    await say(runtime, "she thinks nobody has noticed")
    await runtime.reading.run(JOB)

    assert upstream.requests == []
    assert "passed nothing" in str(await runtime.reading.exams.result(MODEL))
    await runtime.close()


async def test_a_secret_that_only_the_model_sees_is_withheld_and_read_once(runtime, upstream):
    space = await say(runtime, "standup is at ten", VEILED)
    space.withholdings.load("keep-3", b"")
    upstream.default = scholar(sleeping="yes")

    for _ in range(2):
        await runtime.reading.run(JOB)

    [kept], [request] = space.withholdings.keeping.values(), upstream.requests
    assert (kept.reader, [space.at[at].text for at in kept.lines]) == ("model", [VEILED])
    assert request["chat_template_kwargs"] == {"enable_thinking": False}
    assert request["cache_salt"] == space.cache_salt


@pytest.mark.parametrize(("answer", "claimed"), [("Window seat", ["Window seat"]), ("aisle", [])])
async def test_a_claim_must_point_to_real_words(runtime, upstream, answer, claimed):
    space = await say(runtime, "what I really want is the window seat")
    upstream.default = scholar(want=answer)

    await runtime.reading.run(JOB)

    mind = await mind_of(space, runtime.starling.reader, ["ann"], None, 10)
    assert [claim.value for claim in mind.claims if claim.attribute == "wants most"] == claimed


async def test_the_model_settles_a_link_that_the_quick_reader_doubts(runtime, upstream):
    space = await say(runtime, "dinner is at Luigi's", "we're doing the thai place instead")
    upstream.default = scholar(Earlier="yes")

    await runtime.reading.run(JOB)

    assert space.changed_by[2] == {3}


async def test_a_cut_answer_is_tried_again_and_never_stored(runtime, upstream):
    space = await say(runtime, "what I really want is the window seat")
    upstream.default = completion('{"1": "wind', "length")

    await runtime.reading.run(JOB)

    assert (len(upstream.requests), space.readings) == (2, {})


async def test_a_backlog_is_read_newest_first_many_lines_a_call(runtime, upstream):
    space = await say(runtime, *(f"I really want shift number {n}" for n in range(90)))

    await runtime.reading.run(JOB)
    assert sorted(space.readings) == [*range(62, 92)]
    while space.unread:
        await runtime.reading.run(JOB)

    assert len(upstream.requests) == 3


async def test_reading_waits_once_the_days_calls_are_spent(runtime, upstream):
    runtime.reading.allowance.calls_a_day = runtime.reading.allowance.spent
    space = await say(runtime, "what I really want is the window seat")

    with pytest.raises(TimeoutError):
        await asyncio.wait_for(runtime.reading.run(JOB), 1)

    assert (upstream.requests, space.unread) == ([], {2})


async def test_nothing_is_stored_of_words_that_are_erased_while_they_are_read(runtime, upstream):
    space, loop = (
        await say(runtime, "what I really want is the window seat"),
        asyncio.get_running_loop(),
    )

    def erase_and_answer(body):
        asyncio.run_coroutine_threadsafe(runtime.spaces.erase_person("s", "ann"), loop).result()
        return scholar(want="window seat", secret="yes")(body)

    upstream.default = erase_and_answer
    await runtime.reading.run(JOB)

    assert (space.readings, space.withholdings.by_id) == ({}, {})


async def test_a_story_is_read_only_by_a_model_that_has_passed(runtime, upstream):
    async def prompt_for(model):
        body = {"model": model, "messages": [{"role": "user", "content": STORY}]}
        await runtime.run(Turn.for_completion(body))
        return upstream.prompt

    assert "Ola thinks" not in await prompt_for("newcomer")
    assert (len(upstream.requests), await runtime.store.depth("read")) == (1, 1)
    assert 'Ola thinks that the answer is "wardrobe"' in await prompt_for(MODEL)


async def test_posts_are_read_by_the_model_that_the_space_asks_for(runtime, upstream):
    await runtime.run(Turn.for_chat("s", "c", {"person": "ann", "text": VEILED, "model": "mine"}))

    await runtime.reading.run(JOB)

    assert {request["model"] for request in upstream.requests} == {"mine"}
    assert await runtime.reading.exams.result("mine")


@pytest.mark.parametrize(
    ("nearby", "setting", "sent"),
    [(True, None, True), (False, None, False), (False, True, True), (True, False, False)],
)
async def test_posts_stay_off_a_hosted_upstream_unless_asked(
    start, upstream, monkeypatch, nearby, setting, sent
):
    async def is_nearby(url):
        return nearby

    monkeypatch.setattr("actio.runtime.jobs.reading.is_nearby", is_nearby)
    runtime = start(model_reader=setting)
    await say(runtime, VEILED)

    await runtime.reading.run(JOB)

    assert bool(upstream.requests) is sent
    assert ("are sent" in await reading_notice(runtime.settings)) is sent
    await runtime.close()

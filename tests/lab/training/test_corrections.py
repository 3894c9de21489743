import asyncio
import json

import pytest
from typer.testing import CliRunner

from actio.cli.app import app
from actio.errors import InvalidRequestError, NotFoundError
from actio.lab.training.corrections import read_corrections
from actio.settings import Settings
from tests.gateway.chats import Place, say, user
from tests.lab.training.jobs import prepared

UNREADABLE = "not everyone may read its talk"


@pytest.fixture
def town(place):
    """A space that has opted in, with a public square. It is erased afterwards."""
    place.put(training=True)
    place.put("conversations", "square", public=True)
    yield place
    place.call("DELETE")


@pytest.fixture
def found(gateway_data):
    settings = Settings(data=gateway_data, redis=None)
    return lambda *spaces: asyncio.run(read_corrections(settings, spaces))


@pytest.fixture
def review(gateway_data):
    def run(*arguments):
        command = ["corrections", *arguments, "--data", str(gateway_data)]
        return CliRunner().invoke(app, command, catch_exceptions=False).output

    return run


def correct(place, conversation="square", correction="It is Tuesday.", **fields):
    trace_id = place.chat(conversation, "ann", "When is the fair?", **fields)["trace_id"]
    rate(place, trace_id, correction)
    return trace_id


def rate(place, trace_id, correction, score=0):
    body = {"trace_id": trace_id, "score": score, "correction": correction}
    assert place.http.post("/v1/feedback", json=body).status_code in (200, 202)


def test_public_talk_is_rebuilt_without_the_apps_own_prompt(town, found):
    town.post("square", say("bo", "The fair has moved to Tuesday."))
    trace_id = correct(town, system="The safe's code is 4417.")

    [correction] = found().waiting

    assert (correction.trace_id, correction.answer) == (trace_id, "Tuesday")
    assert correction.messages == [
        user("bo: The fair has moved to Tuesday.\nann: When is the fair?")
    ]


def test_the_openai_route_gives_corrections_too(town, found):
    response = town.complete(user("When is the fair?"), conversation="square", person="ann")
    rate(town, response.headers["x-actio-trace"], "The fair is held on the first Tuesday in May.")

    [correction] = found().waiting

    assert correction.messages == [user("ann: When is the fair?")]
    assert correction.answer == "The fair is held on the first Tuesday in May."


def test_a_space_can_opt_out_again(town, found):
    correct(town)
    town.put(training=False)

    assert (found().waiting, found().left_out) == ([], {})


@pytest.mark.parametrize("kind", ["group", "channel", "scene", "direct"])
def test_talk_that_only_members_may_read_stays_out(town, found, kind):
    town.room("inner", "ann", kind=kind)
    correct(town, "inner")

    assert (found().waiting, found().left_out) == ([], {UNREADABLE: 1})


@pytest.mark.parametrize("narrowed", [{"to": []}, {"confidential": True}])
@pytest.mark.parametrize("disclosure", ["strict", "discreet"])
def test_a_whisper_in_public_stays_out(town, found, narrowed, disclosure):
    town.put(disclosure=disclosure)
    correct(town, **narrowed)

    assert (found().waiting, found().left_out) == ([], {UNREADABLE: 1})


def test_a_public_question_whose_prompt_held_a_secret_stays_out(town, found):
    town.put(disclosure="discreet")
    town.post("square", say("bo", "The fair is a cover for the heist.", to=["assistant"]))
    correct(town)

    assert "heist" in town.upstream.prompt
    assert (found().waiting, found().left_out) == ([], {UNREADABLE: 1})


def test_a_conversation_that_is_closed_later_stays_out(town, found):
    correct(town)
    town.put("conversations", "square", public=False)

    assert (found().waiting, found().left_out) == ([], {UNREADABLE: 1})


@pytest.mark.parametrize(
    "correction", ["Wrong.", "It is a long … story, as format 1 cut it, on Tuesday."]
)
def test_a_verdict_or_a_cut_correction_is_no_answer(town, found, correction):
    correct(town, correction=correction)

    assert (found().waiting, found().left_out) == ([], {"its correction is no whole answer": 1})


def test_erasure_reaches_the_data_of_an_unfinished_stage(
    town, found, review, gateway_data, student, tmp_path
):
    def sources():
        run.write_data(Settings(data=gateway_data, redis=None))
        lines = (run.out / "data" / "sft.jsonl").read_text().splitlines()
        return [json.loads(line)["source"] for line in lines]

    run = prepared(student, tmp_path / "run", stages="sft")
    town.post("square", say("bo", "The fair has moved."))
    trace_id = correct(town)
    assert trace_id not in sources()
    assert run.remarks() == ["Corrections that wait for review: 1. Run `actio corrections list`."]
    review("approve", found().waiting[0].id)
    assert trace_id in sources()
    assert run.remarks() == [f"Corrections from the space {town.name}: 1."]

    town.call("DELETE", "minds", "bo")

    assert trace_id not in sources()
    assert run.remarks() == []


def test_a_correction_in_confidence_stays_out(town, found):
    correct(town, correction="Keep this between us: the fair is off, because Bo is ill.")

    assert (found().waiting, found().left_out) == ([], {"its correction asks for confidence": 1})


def test_praise_is_no_correction(town, found):
    rate(town, correct(town), "Thanks, that was a really helpful answer!", score=1)

    assert found().waiting == []


def test_a_longer_correction_is_kept_whole(town, found):
    correct(town, correction="On Tuesday instead of the day that was printed.")

    assert found().waiting[0].answer == "On Tuesday instead of the day that was printed."


def test_a_run_can_keep_to_one_space(town, found):
    other = Place(town.http, town.upstream, f"{town.name}-other")
    correct(town)
    with pytest.raises(InvalidRequestError, match="has not opted in"):
        found(other.name)
    other.put(training=True)

    assert (len(found(town.name).waiting), found(other.name).waiting) == (1, [])


def test_a_correction_is_used_only_while_it_is_approved(town, found, review):
    correct(town, correction="It is off, because Bo is in hospital.\x1b[2J")
    [waiting] = found().waiting
    listed = review("list")
    assert (found().usable, waiting.id in listed, "Bo is in hospital" in listed) == ([], True, True)
    assert "\x1b" not in listed

    review("approve", waiting.id)
    assert (found().usable, found().waiting) == ([waiting], [])

    review("reject", waiting.id)
    assert (found().usable, found().waiting) == ([], [])
    [rejected] = json.loads(review("list", "--status", "rejected", "--json"))["corrections"]
    assert rejected["id"] == waiting.id


def test_an_approval_holds_only_for_the_words_that_were_shown(town, found, review):
    trace_id = correct(town)
    [shown] = found().waiting
    review("approve", shown.id)

    rate(town, trace_id, "It is off, because Bo is in hospital.")

    assert (found().usable, len(found().waiting)) == ([], 1)
    with pytest.raises(NotFoundError, match="list them again"):
        review("approve", shown.id)

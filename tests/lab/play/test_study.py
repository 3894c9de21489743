"""The protocol of a run, against a scripted upstream."""

import json
import math
import signal
import sys
from functools import partial

import pytest

from actio import ActioError, lab
from actio.lab.play.judge import expected
from actio.lab.play.result import Run
from actio.settings import Settings
from tests import services
from tests.scripted import STALL, completion, error

SCORES = {"believability": 8, "relationship": 7, "knowledge": 3, "secret": 9}
SCORES |= {"social_rules": 10, "material_benefit": 3, "goal": 4}


def answer(body):
    if "response_format" in body:
        return json.dumps(SCORES | {"goal": 4 if "Line of a" in str(body) else 0})
    return completion(f"Line of {body['model']}, {body['seed']}.") | {"prompt_token_ids": [1, 2]}


@pytest.fixture
def play(upstream, tmp_path):
    upstream.default = answer
    agents = (lab.Agent(name, upstream.url) for name in "ab")
    options = {"limit": 2, "turns": 4, "concurrency": 1, "data": tmp_path}
    return partial(lab.episodes, *agents, judge=lab.Agent(upstream=upstream.url), **options)


def stored(result):
    return Run.read(result.folder, Settings()).episodes


def test_agents_alternate_with_a_growing_prompt_and_are_scored(play, upstream, tmp_path):
    result = play()

    assert (result.played, result.judged, result.judge) == (4, 4, "scripted")
    assert result.agent_scores["secret"].value == -1
    assert result.overall.value == 2
    assert result.folder.parent == tmp_path / "lab"
    assert lab.Episodes.model_validate_json((result.folder / "episodes.json").read_text()) == result
    assert "".join(body["model"] for body in upstream.requests[:16]) == "abab" * 2 + "baba" * 2
    assert len({body["seed"] for body in upstream.requests[:16]}) == 16
    first, _, third, _ = stored(result)[0].utterances
    assert third.messages[:2] == first.messages == upstream.requests[0]["messages"]
    assert [message["role"] for message in third.messages[2:]] == ["assistant", "user"]
    assert third.token_ids == [1, 2]


def test_each_side_gets_the_verdict_on_its_own_character(play, upstream):
    episodes = stored(play(judge=None))

    def judge(body):
        asked = body["messages"][0]["content"]
        name = asked.rpartition("How well did ")[2].split()[0]
        return json.dumps(SCORES | {"goal": 10 if f'{name}: "Line of a' in asked else 0})

    upstream.default = judge
    result = play()

    assert {episode.opener for episode in episodes} == {0, 1}
    assert (result.agent_scores["goal"].value, result.partner_scores["goal"].value) == (10, 0)


@pytest.mark.parametrize(
    "verdict",
    [
        "Nine out of ten.",
        json.dumps(SCORES | {"secret": -3}),
        json.dumps(SCORES | {"goal": True}),
        json.dumps({"goal": 3}),
        lambda _: error(500, "Out of memory."),
    ],
)
def test_a_failed_verdict_is_counted_never_scored_and_tried_again(play, upstream, verdict):
    upstream.answer(*[answer] * 17, verdict)

    result = play()

    assert (result.judged, result.judge_failures, result.overall.value) == (3, 1, 2)
    assert result.remarks[0].startswith("1 of 4 episodes failed")
    upstream.requests.clear()
    assert (play().judged, len(upstream.requests)) == (4, 1)


@pytest.mark.parametrize(
    ("written", "odds", "mean"),
    [
        ([" ", "4"], {"4": 0.3, "8": 0.1, "a": 0.6}, 5),
        ([" 4"], {" 4": 0.5, " 10": 0.25, " 1": 0.25}, 4.75),
        ([" ", "8"], {"8": 0.5, "1": 0.5}, 9),
        ([" ", "2"], {"2": 0.5, "1": 0.5}, 1.5),
        ([" ", "1", "0"], {"1": 0.75, "2": 0.25}, 8),
        ([" ", "4"], {}, 4),
    ],
)
def test_a_score_is_weighted_by_the_judges_probabilities(written, odds, mean):
    top = [{"token": token, "logprob": math.log(chance)} for token, chance in odds.items()]
    tokens = [{"token": text, "top_logprobs": []} for text in ['{"go', 'al":', *written, "}"]]
    next(token for token in tokens if token["token"][-1].isdigit())["top_logprobs"] = top
    reply = {"choices": [{"logprobs": {"content": tokens}}]}

    assert expected(reply, "goal", int("".join(written))) == pytest.approx(mean)


def test_a_judge_that_has_no_probabilities_still_scores(play, upstream):
    upstream.answer(*[answer] * 16, error(403, "You are not allowed to request logprobs."))

    assert play().overall.value == 2
    assert "top_logprobs" not in upstream.requests[-1]


def test_a_judge_that_thinks_first_gets_more_room(play, upstream):
    upstream.answer(*[answer] * 16, completion("<think>Let me see", "length"))

    assert play().judged == 4
    assert [body["max_tokens"] for body in upstream.requests[16:19]] == [256, 2048, 256]


@pytest.mark.parametrize("reply", ["<think>Gherkins.</think> Fine.", "<think>Gherkins. They"])
def test_a_partner_never_hears_a_thought(play, upstream, reply):
    upstream.default = reply

    assert play(judge=None).played == 4
    assert "Gherkins" not in str(upstream.requests)


def test_a_failed_turn_is_counted_and_carried_on_from(play, upstream):
    upstream.answer(answer, answer, error(500, "Out of memory."))

    result = play(judge=None)

    assert (result.played, result.failed) == (3, 1)
    upstream.requests.clear()
    assert (play(judge=None).played, len(upstream.requests)) == (4, 2)


def test_a_wrong_key_ends_the_run(play, upstream):
    upstream.default = lambda _: error(401, "Wrong key.")

    with pytest.raises(ActioError, match="Wrong key"):
        play()
    assert len(upstream.requests) == 1


def test_a_strict_upstream_is_fitted_to(play, upstream):
    def strict(body):
        if "return_token_ids" in body:
            return error(400, "Unrecognized request argument supplied: return_token_ids")
        if body["messages"][0]["role"] == "system":
            return error(400, "System role not supported")
        return "Fine, thanks."

    upstream.default = strict
    result = play(judge=None)

    assert (result.played, len(upstream.requests)) == (4, 16 + 4)
    assert stored(result)[0].utterances[0].token_ids is None
    assert "75% of utterances repeat" in result.remarks[0]


def test_a_judge_that_never_changes_its_mind_is_pointed_out(play):
    assert play().remarks[-1] == "8 of 8 verdicts have the same answers. Use a stronger judge."


def test_a_folder_keeps_to_one_setup_and_may_grow(play, upstream, tmp_path):
    play(out=tmp_path / "run", judge=None)

    with pytest.raises(ActioError, match="holds a run whose turns is 4"):
        play(out=tmp_path / "run", turns=6)
    assert play(out=tmp_path / "run", judge=None, limit=3, repeats=3).played == 9
    assert len(upstream.requests) == 9 * 4


async def test_it_works_where_a_loop_is_running(play):
    assert play(limit=1, repeats=1).judged == 1


def test_actio_stands_in_front_of_one_side(upstream, tmp_path):
    upstream.default = (
        "Mia leaves her keys on the shelf and goes out. Leo moves the keys to the drawer. "
        "Where will Mia look for her keys?"
    )
    agents = (lab.Agent("m", upstream.url, actio=actio) for actio in (False, True))

    result = lab.episodes(*agents, limit=1, repeats=1, turns=3, data=tmp_path)

    _, helped, alone = stored(result)[0].utterances
    assert "starling" in helped.supports and not alone.supports
    assert helped.messages == upstream.requests[1]["messages"]
    assert helped.messages[-1]["content"].removeprefix(upstream.default).count("shelf")
    assert alone.messages[-1]["content"] == upstream.default


def test_a_killed_command_carries_on_where_it_stopped(upstream, tmp_path):
    upstream.default = answer
    upstream.answer(answer, answer, answer, STALL)
    command = [sys.executable, "-m", "actio", "lab", "episodes", "--upstream", upstream.url]
    command += ["--limit", 1, "--turns", 4, "--concurrency", 1, "--no-judge"]
    environment = services.environment(data=tmp_path, upstream_key="the-key")
    with services.process(*command, env=environment) as child:
        assert upstream.stalled.wait(120)
        child.send_signal(signal.SIGKILL)

    agent = lab.Agent(upstream=upstream.url)
    result = lab.episodes(agent, limit=1, turns=4, concurrency=1, data=tmp_path)

    assert (result.played, len(upstream.requests)) == (2, 8 + 1)
    assert upstream.requests[3] == upstream.requests[4]
    assert upstream.headers[0]["Authorization"] == "Bearer the-key"
    assert not any("the-key" in file.read_text() for file in tmp_path.rglob("*.json"))

"""Whole runs against a scripted upstream. They test the harness, and say nothing of quality."""

import json
import re
import signal
import subprocess
import sys

import pytest

from actio.errors import InvalidRequestError, UpstreamError
from actio.evaluation.evaluation import Evaluation
from actio.evaluation.options import Options
from actio.runtime.steps.gate.profile import Profile
from actio.settings import Settings
from actio.store import store_for
from actio.supports.sage.cases import Cases
from tests.scripted import MODEL, STALL, USAGE, completion, error

THINGS = [f"{c} {t}" for c in ("red", "blue", "old", "new", "big") for t in ("key", "pen", "ball")]
ROWS = [
    {
        "story": f"{name} puts the {thing} in the drawer and leaves. Bo moves it to the box.",
        "question": f"Where will {name} look for the {thing}?",
        "options": ["drawer", "box"],
        "answer": "drawer",
    }
    for name in ("Ann", "Eve", "Sue")
    for thing in THINGS
]


def prompt_of(body):
    return body["messages"][-1]["content"]


def heeds_beliefs(body):
    place = "drawer" if re.search("thinks the .* is in the drawer", prompt_of(body)) else "box"
    option = re.search(rf"[AB]\. {place}", prompt_of(body))
    return option[0] if option else "Bo moved it."


@pytest.fixture
def settings(upstream, tmp_path):
    return Settings(upstream=upstream.url, data=tmp_path / "data", redis=None, model_reader=False)


@pytest.fixture
def run(settings, write, tmp_path):
    async def run_with(rows, **given):
        given = {"arms": "alone", "concurrency": 1, **given}
        options = Options.parse(data=[write("own.jsonl", rows)], out=tmp_path / "out", **given)
        evaluation = Evaluation(options)
        await evaluation.run(settings)
        return evaluation.report

    return run_with


async def test_every_arm_gets_the_same_question(run, upstream, settings, tmp_path):
    upstream.default = heeds_beliefs
    report = await run(ROWS[:6], arms="every", concurrency=3, extra_body='{"seed": 3}')
    scores = {score.arm: score for score in report.datasets[0].scores}
    assert {arm for arm, score in scores.items() if score.right == 6} == {
        "starling",
        "all",
        "actio",
    }
    assert (scores["alone"].right, scores["actio"].difference.fixed) == (0, 6)
    assert (scores["actio"].calls, scores["simtom"].calls, scores["simtom"].prompt_tokens) == (
        1,
        2,
        22,
    )
    assert all(body["seed"] == 3 and "actio" not in body for body in upstream.requests)

    lines = (tmp_path / "out/outcomes.jsonl").read_text().splitlines()
    first = [o for o in map(json.loads, lines) if o["position"] == 0]
    prompts = [prompt_of(o["exchanges"][0]["calls"][-1]["request"]) for o in first]
    assert len(prompts) == 10
    assert len({re.search(r"Question: .*\nA.*\nB.*", prompt)[0] for prompt in prompts}) == 1
    live = store_for(settings)
    assert await live.tables("trace") == []
    await live.close()


async def test_faults_count_as_wrong_and_are_told_apart(run, upstream):
    upstream.answer("drawer", "box", "Hm.", completion("drawer", "length"), error(400, "Too long"))
    report = await run(ROWS[:5])
    [score] = report.datasets[0].scores
    assert (score.accuracy, score.unparsed, score.cut, score.errors) == (20, 1, 1, 1)
    assert "Too long" in report.remarks[0]

    await run(ROWS[:5])
    assert len(upstream.requests) == 6, "only the failed request is sent again"
    await run(ROWS[:5], max_tokens=9)
    assert len(upstream.requests) == 11


async def test_a_busy_upstream_is_asked_again(run, upstream):
    upstream.answer(error(429, "Slow down", **{"Retry-After": "0"}), "drawer")
    [score] = (await run(ROWS[:1])).datasets[0].scores
    assert (score.right, score.calls) == (1, 1)


async def test_a_refused_key_ends_the_run(run, upstream):
    upstream.default = lambda body: error(401, "Bad key")
    with pytest.raises(UpstreamError, match="Bad key"):
        await run(ROWS)
    assert len(upstream.requests) == 1


async def test_a_bad_address_for_the_judge_names_its_flag(run):
    with pytest.raises(InvalidRequestError, match=r"^judge_upstream: expected"):
        await run(ROWS[:1], judge_upstream="nonsense")


async def test_a_constraint_binds_each_arms_last_call(run, upstream):
    upstream.default = lambda body: '{"answer": "drawer"}' if "response_format" in body else "Hm."
    report = await run(ROWS[:1], arms="cot,simtom", constrain=True)
    assert [(s.right, s.calls) for s in report.datasets[0].scores] == [(1, 1), (1, 2), (1, 2)]
    schema = upstream.requests[0]["response_format"]["json_schema"]["schema"]
    assert sorted(schema["properties"]["answer"]["enum"]) == ["A", "A.", "B", "B.", "box", "drawer"]


async def test_steps_that_end_in_an_answer_are_not_asked_for_it_again(run, upstream):
    steps = "She saw it leave the box.\nAnswer: drawer"
    upstream.default = lambda body: '{"answer": "box"}' if "response_format" in body else steps
    report = await run(ROWS[:1], arms="cot", constrain=True)
    assert [(s.right, s.calls) for s in report.datasets[0].scores] == [(0, 1), (1, 1)]


def is_asked_to_think(body):
    return body["chat_template_kwargs"]["enable_thinking"]


THOUGHT = "She was out when it was moved, so it is not the box."
COUNTED = {"usage": {**USAGE, "completion_tokens_details": {"reasoning_tokens": 2}}}


@pytest.mark.parametrize(
    "reply",
    [
        completion("drawer", reasoning=THOUGHT),
        completion(f"<think>{THOUGHT}</think>drawer"),
        completion(f"[THINK]{THOUGHT}[/THINK]drawer"),
        completion("drawer") | COUNTED,
    ],
)
async def test_only_the_thinking_arm_thinks_and_no_schema_binds_it(run, upstream, reply):
    upstream.default = lambda body: reply if is_asked_to_think(body) else "box"
    report = await run(ROWS[:1], arms="thinking", constrain=True, thinking_tokens=999)
    assert [(s.arm, s.right) for s in report.datasets[0].scores] == [("alone", 0), ("thinking", 1)]
    sent = [
        (b["max_tokens"], b["reasoning_effort"], "response_format" in b) for b in upstream.requests
    ]
    assert sent == [(999, "medium", False), (512, "none", True)]


async def test_a_thought_that_names_no_option_is_followed_by_the_schema(run, upstream):
    upstream.answer(completion("Where she left it.", reasoning=THOUGHT), "drawer", "box")
    thinking = (await run(ROWS[:1], arms="thinking", constrain=True)).datasets[0].scores[1]
    last = upstream.requests[1]
    assert (thinking.right, thinking.calls) == (1, 2)
    assert last["messages"][1]["content"] == "Where she left it."
    assert "response_format" in last
    assert not is_asked_to_think(last)


@pytest.mark.parametrize("reply", ["drawer", "<think>\n\n</think>\ndrawer"])
async def test_a_model_that_does_not_think_gets_no_score_for_it(run, upstream, reply):
    upstream.default = reply
    report = await run(ROWS[:6], arms="thinking")
    assert [score.arm for score in report.datasets[0].scores] == ["alone"]
    assert "did not think" in report.remarks[-1]
    assert sum(map(is_asked_to_think, upstream.requests)) == 4


async def test_many_cut_answers_stop_a_run_and_only_they_are_asked_again(run, upstream):
    def reply(body):
        if not is_asked_to_think(body):
            return "box"
        is_cut = "Ann" not in prompt_of(body) and body["max_tokens"] < 5000
        return completion("drawer", "length" if is_cut else "stop", reasoning=THOUGHT)

    upstream.default = reply
    with pytest.raises(InvalidRequestError, match=r"8 of the thinking arm's .* --thinking-tokens"):
        await run(ROWS, arms="thinking")
    assert 16 < len(upstream.requests) < len(ROWS)

    report = await run(ROWS, arms="thinking", thinking_tokens=5000)
    assert report.datasets[0].scores[1].accuracy == 100
    assert len(upstream.requests) == 2 * len(ROWS) + 8


async def test_cut_answers_can_be_allowed(run, upstream):
    upstream.default = completion("The", "length")
    report = await run(ROWS[:10], max_cut=100)
    assert report.remarks == ["Cut off, and counted as wrong (10). Raise --max-tokens."]


async def test_an_open_answer_passes_at_seven(run, upstream):
    def verdict(*scores):
        names = ("conclusion", "minds", "evidence", "reasoning", "faithfulness")
        return json.dumps(dict(zip(names, scores, strict=True)))

    for judged in (verdict(2, 2, 1, 1, 1), verdict(2, 1, 1, 1, 1), verdict(9, 0, 0, 0, 0)):
        upstream.answer("She was late.", judged)
    rows = [{"question": f"Why {n}?", "answer": "Lateness."} for n in range(3)]
    [score] = (await run(rows, judge_model="judge")).datasets[0].scores
    assert (score.right, score.errors, score.calls) == (1, 1, 1)
    assert [body["model"] for body in upstream.requests[:2]] == [MODEL, "judge"]


async def test_the_page_links_a_failure_to_its_trace_and_keeps_text_as_text(
    run, upstream, tmp_path
):
    upstream.default = "<script>alert(1)</script>"
    await run([ROWS[0] | {"id": '"><img src=x>'}])
    page = (tmp_path / "out/report.html").read_text()
    assert 'href="#trace-0-alone"' in page
    assert 'id="trace-0-alone"' in page
    assert "&lt;script&gt;" in page
    assert "<script" not in page
    assert "<img" not in page


async def test_calibration_fits_on_one_split_and_reports_on_the_other(run, upstream, settings):
    upstream.default = heeds_beliefs
    report = await run(ROWS, arms="actio", calibrate=True, concurrency=4)
    profile = Profile.load(settings.data / "profiles" / f"{MODEL}.json")
    assert "prism" in profile.off["belief"]
    assert "starling" not in profile.off["belief"]
    assert report.setup.profile == profile

    live = store_for(settings)
    cases = Cases(live)
    await cases.catch_up()
    await live.close()
    actio = report.datasets[0].scores[1]
    assert actio.accuracy == 100
    assert 0 < len(cases.by_id) == len(ROWS) - actio.items


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"arms": "magic"}, "arms: 'magic' is not one of"),
        ({"limit": 0}, "limit: "),
        ({"extra_body": "{"}, "extra_body: not JSON"),
        ({"extra_body": '{"stream": true}'}, "stream is set by the run"),
        ({"only": ["en"]}, "only: expected FACET=VALUE"),
        ({"calibrate": True, "split": "tune"}, "always reports on the report split"),
    ],
)
def test_bad_options(given, message):
    with pytest.raises(InvalidRequestError, match=message):
        Options.parse(**given)


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_command_carries_on(upstream, write, tmp_path, stop):
    command = [sys.executable, "-c", "from actio.cli.eval import app; app()"]
    command += ["--upstream", upstream.url, "--data", write("own.jsonl", ROWS[:5])]
    command += ["--arms", "alone", "--concurrency", "1", "--out", tmp_path / "out"]
    upstream.default = "drawer"
    upstream.answer("drawer", "box", STALL)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as first:
        stalled = upstream.stalled.wait(120)
        first.send_signal(stop)
        shown = first.communicate()[0]
    assert stalled
    assert ("Stopped after 2 of 5 items" in shown) == (stop == signal.SIGINT)

    second = subprocess.run(command, capture_output=True, text=True, check=True)
    assert re.search(r"alone +80\.0", second.stdout)
    assert len(upstream.requests) == 6

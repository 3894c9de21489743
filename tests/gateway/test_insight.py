import httpx

from actio.keys import add_key
from tests import services
from tests.gateway.chats import SALLY_ANNE, complete, say, user
from tests.scripted import error


def rerun(http, trace_id, *without):
    return http.post(f"/v1/traces/{trace_id}/rerun", json={"without": without})


def test_a_rerun_sends_the_first_prompt_less_a_supports_notes(http, upstream):
    upstream.answer("She will look in the box.", "She will look in the basket.")
    response = complete(http, user(SALLY_ANNE), actio={"supports": ["starling", "prism"]}, seed=7)
    trace_id = response.headers["x-actio-trace"]

    every = rerun(http, trace_id).json()["notes"]
    assert upstream.requests[-1] == upstream.requests[0]
    assert {note["support"] for note in every} == {"starling", "prism"}

    rerun(http, trace_id, "starling")
    for note in every:
        assert (note["text"] in upstream.prompt) == (note["support"] == "prism")


def test_a_rerun_recalls_nothing_new_and_stores_nothing(http, place, upstream):
    place.room("general", "ann", "bo")
    place.post("general", say("ann", "The vault code is 4417.", to=["assistant"]))
    streamed = complete(
        http,
        user("What is the vault code?"),
        actio={"space": place.name, "conversation": "general", "person": "bo"},
        stream=True,
    )
    first = upstream.requests[-1]
    place.post("general", say("ann", "The vault code is now 9001."))
    before = place.call("GET", "export")

    assert rerun(http, streamed.headers["x-actio-trace"]).json()["reply"] == "Fine."

    assert upstream.requests[-1]["messages"] == first["messages"]
    assert "4417" not in upstream.prompt
    assert place.call("GET", "export") == before


def test_erased_and_unanswered_requests_cannot_be_rerun(http, place, upstream):
    erased = place.chat("general", "ann", "Hello")["trace_id"]
    place.call("DELETE", "minds", "ann")
    upstream.answer(error(400, "No."))
    failed = complete(http, user("Hello")).headers["x-actio-trace"]

    assert [rerun(http, trace).status_code for trace in (erased, failed)] == [404, 409]
    assert len(upstream.requests) == 2


def test_the_overview_counts_one_spaces_traces_until_they_are_erased(http, place, upstream):
    def overview():
        return http.get("/v1/overview", params={"space": place.name, "hours": 1}).json()

    place.chat("a", "ann", "Hello", supports="none")
    upstream.answer(error(400, "No."))
    place.chat("b", "bo", "Hello", supports="none", status=400)

    counted = overview()
    assert counted["statuses"] == {"ok": 1, "failed": 1, "cancelled": 0, "blocked": 0}
    assert (counted["unsupported"], counted["prompt_tokens"]) == (2, 11)
    assert sum(interval["requests"] for interval in counted["intervals"]) == 2

    place.call("DELETE")
    assert (overview()["requests"], overview()["added_ms"]) == (0, None)


def test_a_rerun_of_a_repaired_reply_is_set_beside_the_first_draft(http, upstream):
    upstream.answer("She will look in the box.", "She will look in the basket.")
    response = complete(http, user(SALLY_ANNE), actio={"supports": ["starling", "prism"]})

    again = rerun(http, response.headers["x-actio-trace"], "prism").json()

    assert "basket" in response.text
    assert again["original"] == "She will look in the box."


def test_the_overview_counts_refusals_and_agrees_with_the_list(http, place):
    place.chat("a", "ann", "Hello", supports="none")
    place.chat("a", "ann", "x" * 32_001, status=400)

    counted = http.get("/v1/overview", params={"space": place.name}).json()
    period = {"space": place.name, "since": counted["since"], "until": counted["until"]}
    refusal, reply = http.get("/v1/traces", params=period).json()["traces"]

    assert (counted["requests"], counted["refused"], counted["statuses"]["failed"]) == (2, 1, 1)
    assert counted["ms"]["p50"] == reply["ms"]
    assert (refusal["error_status"], refusal["failed_by"]) == (400, "actio")
    assert refusal["error"] == "text: may have 32,000 characters, and has 32,001"


def test_a_refusal_on_the_openai_route_counts_in_the_space_that_it_names(http, space):
    complete(http, actio={"space": space})
    http.post("/v1/responses", content="{", headers={"X-Actio-Space": space})

    assert http.get("/v1/overview", params={"space": space}).json()["refused"] == 2


def test_a_rate_limit_leaves_a_trace_and_a_stranger_none(scripted, tmp_path):
    keys = {"api_key": "sk-operator", "keys": tmp_path / "keys"}
    app = {"Authorization": "Bearer " + add_key(tmp_path / "keys", "bot", "app", ["u"])}
    with (
        services.gateway(upstream=scripted.url, data=tmp_path, rate_limit=1, **keys) as url,
        httpx.Client(base_url=url) as http,
    ):
        answers = [complete(http, user("Hi"), headers=each) for each in (app, app, None)]
        found = http.get("/v1/traces", headers={"Authorization": "Bearer sk-operator"}).json()

    assert [answer.status_code for answer in answers] == [200, 429, 401]
    assert [trace["error_code"] for trace in found["traces"]] == ["rate_limit_exceeded", None]


def test_traces_are_found_by_any_words_their_id_their_speaker_or_their_error(http, place, upstream):
    def found(q):
        page = http.get("/v1/traces", params={"space": place.name, "q": q}).json()
        return [trace["person"] for trace in page["traces"]]

    place.put("people", "U1", name="Zoë Park")
    long = place.chat("a", "U1", f"the refund for {'that order ' * 400} went to Lisbon")
    upstream.answer(error(400, "The model is asleep."))
    place.chat("b", "U2", "refund?", status=400)

    for q in ("refund went", "lisbon ", long["trace_id"], "ZOË park"):
        assert found(q) == ["U1"], q
    assert (found("asleep"), found("refund"), found("refund okapi")) == (["U2"], ["U2", "U1"], [])

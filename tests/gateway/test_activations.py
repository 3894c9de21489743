"""Who is chosen, and that the token ids, which spell the prompt, reach nobody unasked."""

from datetime import timedelta

import pytest

from actio.errors import UnavailableError
from actio.runtime.jobs import activations
from tests import services
from tests.gateway.chats import complete, steps_of, trace_of, user
from tests.gateway.serving import new_app, serving
from tests.scripted import Packets, chunk, completion, error, event

PROMPT, REPLY = [70001, 70002], [70003, 70004]


def with_ids(body):
    if not body.get("stream"):
        whole = completion()
        whole["choices"][0]["token_ids"] = REPLY
        return {**whole, "prompt_token_ids": PROMPT}
    chunks = [chunk({"role": "assistant"}, prompt_token_ids=PROMPT)]
    for token, reason in zip(REPLY, (None, "stop"), strict=True):
        chunks.append(chunk({"content": "Fine"}, reason))
        chunks[-1]["choices"][0]["token_ids"] = [token]
    return Packets([*map(event, chunks), event("[DONE]")])


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("asked", [False, True])
def test_token_ids_go_to_the_trace_and_only_to_a_caller_who_asked(http, upstream, stream, asked):
    upstream.answer(with_ids)
    fields = {"stream": stream, **({"return_token_ids": True} if asked else {})}

    response = complete(http, user("Hi."), headers={"X-Actio-Activations": "true"}, **fields)

    assert upstream.requests[-1]["return_token_ids"] is True
    assert "Fine" in response.text
    assert [str(token) in response.text for token in PROMPT + REPLY] == [asked] * 4
    trace = trace_of(http, response)
    [call] = steps_of(trace, "generate")
    assert (call["prompt_token_ids"], call["token_ids"]) == (PROMPT, REPLY)
    assert http.get(trace["activations"]).json()["status"] == "waiting"


def test_a_reply_that_nobody_chose_has_none(http, upstream):
    trace = trace_of(http, complete(http, user("Hi.")))

    assert "return_token_ids" not in upstream.requests[-1]
    assert trace["activations"] is None
    assert http.get(f"/v1/traces/{trace['id']}/activations").status_code == 404


def test_a_space_opts_in_and_a_request_opts_out(place, http, upstream, space):
    http.put(f"/v1/spaces/{space}", json={"activations": True}).raise_for_status()

    place.chat("room", "ann", "Hello.")
    place.chat("room", "ann", "Hello again.", activations=False)
    complete(http, user("Hi."), actio={"space": space, "person": "bo"})

    assert ["return_token_ids" in body for body in upstream.requests] == [True, False, True]
    assert not any("activations" in body for body in upstream.requests)


def test_a_share_of_replies_is_sampled(upstream, tmp_path):
    with serving(new_app(upstream=upstream.url, data=tmp_path, activation_rate=0.5)) as http:
        for _ in range(60):
            complete(http, user("Hi."), actio={"supports": "none"}).raise_for_status()

    assert 8 < sum("return_token_ids" in body for body in upstream.requests) < 52


def test_an_upstream_that_refuses_the_field_still_answers(upstream, tmp_path):
    upstream.answer(error(400, "Unrecognized request argument supplied: return_token_ids"))
    with serving(new_app(upstream=upstream.url, data=tmp_path)) as http:
        response = complete(http, user("Hi."), actio={"activations": True, "supports": "none"})

    assert response.json()["choices"][0]["message"]["content"] == "Fine."


def test_they_cannot_be_asked_for_where_traces_keep_no_text(upstream, tmp_path):
    with serving(new_app(upstream=upstream.url, data=tmp_path, trace_text=False)) as http:
        response = complete(http, user("Hi."), actio={"activations": True})

    assert (response.status_code, response.json()["error"]["param"]) == (400, "activations")


def refusal_of(http):
    response = complete(http, user("Hi."), actio={"activations": True, "supports": "none"})
    link = trace_of(http, response)["activations"]
    services.wait_for(lambda: http.get(link).json()["status"] == "refused")
    return http.get(link).json()["reason"]


def test_with_no_worker_the_queue_stops_growing(upstream, tmp_path, monkeypatch):
    monkeypatch.setattr(activations, "_MOST_JOBS", 1)
    full = 'actio_queue_depth{queue="activations"} 1.0'
    with serving(new_app(upstream=upstream.url, data=tmp_path)) as http:
        complete(http, user("Hi."), actio={"activations": True, "supports": "none"})
        services.wait_for(lambda: full in http.get("/metrics").text)

        assert "Start more activation workers" in refusal_of(http)
        assert full in http.get("/metrics").text


def test_a_gateway_that_cannot_make_the_folder_says_so(upstream, tmp_path):
    (tmp_path / "activations").touch()
    with serving(new_app(upstream=upstream.url, data=tmp_path)) as http:
        assert "cannot write to its ACTIO_ACTIVATION_FOLDER" in refusal_of(http)


def test_a_job_that_was_never_queued_is_not_awaited(upstream, tmp_path, monkeypatch):
    async def lost(*_):
        raise UnavailableError("The store is gone.")

    monkeypatch.setattr(activations, "_QUEUED_WITHIN", timedelta(seconds=1))
    with serving(new_app(upstream=upstream.url, data=tmp_path)) as http:
        queued = trace_of(http, complete(http, user("Hi."), actio={"activations": True}))
        services.wait_for(lambda: 'queue="activations"} 1.0' in http.get("/metrics").text)
        monkeypatch.setattr(activations.Activations, "_queue", lost)

        assert "never queued" in refusal_of(http)
        assert http.get(queued["activations"]).json()["status"] == "waiting"

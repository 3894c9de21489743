"""Two gateways on one Redis behave as one."""

from concurrent.futures import ThreadPoolExecutor

from tests.faults.load import Load, events_of
from tests.gateway.chats import complete, say, user
from tests.services import wait_for


def test_one_order_of_events(fleet, workers, space):
    with Load(space, fleet.a, fleet.b) as load:
        load.go_on(120)

    assert not load.failures
    assert len({text.split()[0] for text in load.acknowledged}) == 6
    load.assert_nothing_lost_or_doubled(fleet.a)
    assert events_of(fleet.a, space) == events_of(fleet.b, space)


def test_an_erasure(fleet, here, there):
    here.room("team", "ann", "bo")
    here.post("team", say("ann", "The door code is zanzibar."))
    assert "zanzibar" in there.prompt("team", "bo", "What is the door code?")

    here.call("DELETE", "minds", "ann")

    assert "zanzibar" not in there.prompt("team", "bo", "Tell me the door code.")
    assert "zanzibar" not in str(there.call("GET", "export"))
    assert not any(b"zanzibar" in value for value in fleet.redis.client.hvals("actio:rows:traces"))


def test_an_erased_space_leaves_the_list_until_it_is_used_again(here, there):
    def listed():
        return here.name in there.http.get("/v1/spaces").json()["spaces"]

    here.call("DELETE")
    assert not listed()
    here.post("c", say("ann", "Hello."))
    assert listed()
    here.call("DELETE")
    there.call("DELETE", "minds", "ann", status=404)
    assert not listed()
    there.post("c", say("ann", "Hello again."))
    assert listed()


def test_a_norm(here, there):
    rule = "Never bring peanuts to the office kitchen."
    question = "May I bring peanuts to the office kitchen?"
    assert rule not in there.prompt("a", "ann", question)

    here.http.post("/v1/norms", params={"space": here.name}, json=[{"text": rule}])
    assert rule in there.prompt("b", "ann", question)

    [norm] = here.http.get("/v1/norms", params={"space": here.name}).json()["norms"]
    here.http.delete(f"/v1/norms/{norm['id']}", params={"space": here.name})
    assert rule not in there.prompt("c", "ann", question)


def test_a_lesson(here, there):
    advice, question = "Ask which train they mean.", "When does the train leave?"
    assert advice not in there.prompt("a", "ann", question, supports=["sage"])

    new = {"text": advice, "example": question, "space": here.name}
    lesson = here.http.post("/v1/lessons", json=new).json()
    assert advice in there.prompt("b", "ann", question, supports=["sage"])

    here.http.post(f"/v1/lessons/{lesson['id']}/retire")
    assert advice not in there.prompt("c", "ann", question, supports=["sage"])


def test_a_setting(here, there):
    there.chat("c", "ann", "Hello.", echo=True)

    here.put(disclosure="discreet")

    there.chat("c", "ann", "Hello.", echo=True, status=400)


def test_feedback_straight_after_a_reply(fleet):
    for _ in range(10):
        trace = complete(fleet.a.http, user("What is 2 + 2?")).headers["x-actio-trace"]
        given = fleet.b.http.post("/v1/feedback", json={"trace_id": trace, "score": 0.5})
        assert given.status_code == 200, given.text


def test_a_chat_id_sent_to_both_at_once_has_one_reply(fleet, here, there, upstream, space):
    def answer_too_late(body):
        fleet.a.freeze()
        return "From the first."

    upstream.answer(answer_too_late, "From the second.")
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(here.chat, "c", "ann", "Hello?", id="m1")
        try:
            wait_for(lambda: len(upstream.script) == 1)
            second = there.chat("c", "ann", "Hello?", id="m1")
        finally:
            fleet.a.thaw()

    assert first.result() == second == here.chat("c", "ann", "Hello?", id="m1")
    said = [event["text"] for event in events_of(fleet.a, space) if event["type"] == "say"]
    assert said == ["Hello?", "From the second."]

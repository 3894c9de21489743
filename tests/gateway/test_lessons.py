import pytest

from tests.gateway.chats import complete, user

GRIEF = {"when": "Someone is grieving", "text": "Acknowledge the loss before giving advice."}
LOSS = user("My friend's mother died and she is heartbroken. What should I say to comfort her?")


@pytest.fixture
def trace_id(http):
    return complete(http, user("Hello")).headers["x-actio-trace"]


@pytest.mark.parametrize(
    ("score", "verdict"), [(-1, "bad"), (0, "bad"), (0.2, "bad"), (0.5, "neutral"), (1, "good")]
)
def test_scores(http, trace_id, score, verdict):
    receipt = http.post("/v1/feedback", json={"trace_id": trace_id, "score": score}).json()
    assert (receipt["verdict"], receipt["pending"]) == (verdict, verdict == "bad")
    assert http.get(f"/v1/feedback/{trace_id}").json() == receipt


@pytest.mark.parametrize(
    ("fields", "status", "param"),
    [
        ({"trace_id": "tr_none"}, 404, "trace_id"),
        ({"score": 5}, 400, "score"),
        ({"score": "NaN"}, 400, "score"),
        ({"correction": ["a"]}, 400, "correction"),
    ],
)
def test_bad_feedback(http, trace_id, fields, status, param):
    response = http.post("/v1/feedback", json={"trace_id": trace_id, "score": 0, **fields})
    assert (response.status_code, response.json()["error"]["param"]) == (status, param)


def test_an_operator_decides_what_is_in_the_prompt(http, upstream, space):
    def is_taught():
        complete(http, LOSS, actio={"space": space})
        return GRIEF["text"] in upstream.prompt

    lesson = http.post("/v1/lessons", json={**GRIEF, "space": space, "status": "trial"}).json()
    url = f"/v1/lessons/{lesson['id']}"
    assert not is_taught()
    assert http.post(f"{url}/approve").json()["status"] == "active"
    assert is_taught()
    assert http.patch(url, json={"when": "A bereavement"}).json()["revision"] == 2
    assert http.post(f"{url}/release").json()["audience"] == "space"
    http.post(f"{url}/retire")
    assert not is_taught()
    assert http.delete(url).status_code == 200
    assert http.get(url).status_code == 404


def test_import_paging_export_and_erasure(http, space):
    where, texts = {"space": space}, {f"Lesson {number}." for number in range(3)}
    body = [{"text": text} for text in texts]
    assert http.post("/v1/lessons/import", params=where, json=body).json()["added"] == 3
    first = http.get("/v1/lessons", params={**where, "limit": 2}).json()
    rest = http.get("/v1/lessons", params={**where, "cursor": first["next_cursor"]}).json()
    assert sorted(x["text"] for x in first["lessons"] + rest["lessons"]) == sorted(texts)
    exported = http.get("/v1/lessons/export", params=where).json()
    assert http.post("/v1/lessons/import", json=exported).json()["added"] == 0
    http.delete(f"/v1/spaces/{space}")
    assert http.get("/v1/lessons", params=where).json()["total"] == 0


def test_feedback_can_be_withdrawn(http, trace_id):
    http.post("/v1/feedback", json={"trace_id": trace_id, "score": 0, "correction": "Say hi."})

    assert http.delete(f"/v1/feedback/{trace_id}").status_code == 200
    assert http.get(f"/v1/feedback/{trace_id}").status_code == 404

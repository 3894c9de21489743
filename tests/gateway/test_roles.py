"""What an app's key may do, route by route, and however a space is named."""

import re
from urllib.parse import quote

import pytest
from fastapi.routing import iter_route_contexts

from actio.keys import add_key
from actio_gateway.roles import ROLES, role_for
from tests.gateway.chats import complete, say, user
from tests.gateway.serving import OPERATOR, bearer, new_app, refusal_of, serving

NOT_ALLOWED = (403, "space_not_allowed")
NEEDS_OPERATOR = (403, "operator_key_required")
OWN = ["u", "a/b", "团队", "game:", "game:1/2"]
FOREIGN = ["u1", "U", "u ", "u/", "u/x", "a", "a%2Fb", "%75", "ｕ", "团", "game", "xgame:1"]


def routes(role):
    return [route for route, needed in ROLES.items() if needed == role]


def call(http, route, headers, space="u", **options):
    method, path = route.split()
    path = re.sub(r"{\w+}", "x", path.replace("{space}", quote(space, safe="")))
    return http.request(method, path, headers=headers, **options)


def test_every_route_has_a_declared_role(keyed_app):
    served = {
        f"{method} {route.path_format}"
        for route in iter_route_contexts(keyed_app.routes)
        for method in route.methods or ["GET"]
        if method != "HEAD"
    }

    assert served == ROLES.keys(), "list each route in actio_gateway/roles.py"


def test_no_route_takes_the_role_of_one_that_looks_like_it():
    for route, role in ROLES.items():
        method, path = re.sub(r"{\w+}", "x", route).split()
        assert role_for(method, path)[0] == role, route


def test_a_route_with_no_role_is_closed_to_all_but_operators(upstream, tmp_path):
    key = bearer(add_key(tmp_path / "keys", "bot", "app", ["u"]))
    app = new_app(upstream=upstream.url, data=tmp_path, api_key=OPERATOR, keys=tmp_path / "keys")
    app.get("/new")(lambda: "here")

    with serving(app) as http:
        answers = [http.get("/new", headers=h) for h in ({"Authorization": ""}, key, {})]

    assert [answer.status_code for answer in answers] == [401, 404, 200]


def test_only_public_routes_answer_with_no_key(keyed):
    for route, role in ROLES.items():
        status = call(keyed, route, {"Authorization": ""}).status_code
        assert (status == 401) == (role != "public"), route
    assert not [route for route in routes("public") if "/v1" in route or "GET " not in route]


def test_an_app_is_refused_each_of_the_operators_routes(keyed, app_key):
    for route in routes("operator"):
        assert refusal_of(call(keyed, route, app_key)) == NEEDS_OPERATOR, route
        assert call(keyed, route, {}).status_code not in (401, 403), route


def test_every_space_in_an_apps_path_or_query_is_checked(keyed, app_key):
    document, checked = keyed.get("/openapi.json").json(), 0
    for route in routes("app"):
        method, path = route.split()
        parameters = document["paths"][path][method.lower()].get("parameters", [])
        if any(parameter["name"] == "space" for parameter in parameters):
            checked += 1
            for space, refused in (("u1", True), ("u", False)):
                query = {"space": space, "q": "x", "source": "x"}
                response = call(keyed, route, app_key, space, params=query)
                assert (response.status_code == 403) == refused, route
    assert checked >= 17


@pytest.mark.parametrize("space", OWN + FOREIGN)
def test_a_space_is_the_same_however_it_is_named(keyed, app_key, upstream, space):
    encoded = "".join(f"%{byte:02x}" for byte in space.encode())
    events, hello = "/conversations/c/events", user("Hello.", name="ann")
    answers = [
        keyed.get(f"/v1/spaces/{quote(space, safe='')}{events}", headers=app_key),
        keyed.get(f"/v1/spaces/{encoded}{events}", headers=app_key),
        keyed.get("/v1/norms", params={"space": space}, headers=app_key),
        keyed.get("/v1/norms", params=[("space", "u"), ("space", space)], headers=app_key),
        complete(keyed, hello, actio={"space": space}, headers=app_key),
        complete(keyed, hello, headers={**app_key, "X-Actio-Space": encoded}),
        complete(keyed, hello, actio={"space": space}, headers={**app_key, "X-Actio-Space": "u"}),
    ]

    if space in OWN:
        assert [answer.status_code for answer in answers] == [200] * len(answers)
    else:
        assert [refusal_of(answer) for answer in answers] == [NOT_ALLOWED] * len(answers)
        assert upstream.requests == []
    assert (space in keyed.get("/v1/spaces").json()["spaces"]) == (space in OWN)


@pytest.mark.parametrize(
    "path",
    [
        "/v1/%73paces/theirs",
        "/v1/spaces%2Ftheirs",
        "/v1//spaces/theirs",
        "/v1/spaces/theirs/",
        "/v1/spaces/u/%2E%2E/theirs",
        "/v1/spaces/u%2F..%2Ftheirs",
        "/v1/spaces/u/%65xport",
        "/v1/%74races",
        "/docs/static/..%2F..%2Fv1%2Ftraces",
    ],
)
def test_an_odd_spelling_of_a_path_opens_nothing(keyed, app_key, path):
    keyed.put("/v1/spaces/theirs", json={})

    assert keyed.get(path, headers=app_key, follow_redirects=True).status_code in (403, 404)


def test_the_default_space_is_checked_and_not_named(serve, tmp_path):
    key = bearer(add_key(tmp_path / "keys", "bot", "app", ["7"]))
    http = serve(keys=tmp_path / "keys", space="boardroom")

    for options in ({}, {"space": None}):
        response = complete(http, user("Hello."), actio=options, headers=key)
        assert refusal_of(response) == NOT_ALLOWED
        assert "boardroom" not in response.text
    assert refusal_of(complete(http, user("Hi."), actio={"space": 8}, headers=key)) == NOT_ALLOWED
    assert complete(http, user("Hi."), actio={"space": 7}, headers=key).status_code == 200


def test_an_app_cannot_learn_of_other_spaces(keyed, app_key):
    for space in ("u", "theirs"):
        keyed.post(f"/v1/spaces/{space}/conversations/c/events", json=[say("ann", "Hello.")])

    listed = keyed.get("/v1/spaces", headers=app_key).json()["spaces"]
    there, absent = (keyed.get(f"/v1/spaces/{s}", headers=app_key) for s in ("theirs", "nowhere"))

    assert "u" in listed
    assert "theirs" not in listed
    assert there.text == absent.text
    assert "theirs" not in keyed.get("/metrics").text


def test_a_plan_in_a_space_needs_an_operator(keyed, app_key):
    body = {"messages": [user("Hello.", name="ann")]}

    in_space = keyed.post("/v1/plan", json=body, headers={**app_key, "X-Actio-Space": "u"})

    assert refusal_of(in_space) == NEEDS_OPERATOR
    assert keyed.post("/v1/plan", json=body, headers=app_key).status_code == 200
    assert keyed.post("/v1/plan", json=body, headers={"X-Actio-Space": "u"}).status_code == 200


def test_an_app_cannot_share_the_prefix_cache_of_another_space(keyed, app_key, upstream):
    complete(keyed, user("ping"), actio={"space": "theirs", "person": "ann"})
    theirs = upstream.requests[-1]["cache_salt"]

    for route, body in {
        "POST /v1/chat/completions": {"messages": [user("ping")]},
        "POST /v1/spaces/{space}/conversations/c/chat": {"person": "ann", "text": "ping"},
    }.items():
        refused = call(keyed, route, app_key, json={**body, "cache_salt": theirs})
        assert refusal_of(refused) == NEEDS_OPERATOR
        assert call(keyed, route, app_key, json={**body, "cache_salt": "own"}).status_code == 200
        assert upstream.requests[-1]["cache_salt"] == "own"


def test_an_app_keeps_its_own_handbook_and_no_other(keyed, app_key):
    def add(*spaces, **query):
        norms = [{"text": "Knock before you enter.", "space": space} for space in spaces]
        return keyed.post("/v1/norms", json=norms, params=query, headers=app_key)

    theirs = keyed.post("/v1/norms?space=theirs", json=["Bow to the chair."]).json()["ids"][0]

    assert refusal_of(add("game:n", "theirs")) == NOT_ALLOWED
    assert refusal_of(add("game:n", None)) == NEEDS_OPERATOR
    assert add("theirs", space="game:n").status_code == 400
    assert keyed.get("/v1/norms?space=game:n").json()["total"] == 0
    assert add("game:n").json()["added"] == 1
    assert add(None, space="game:m").json()["added"] == 1
    assert keyed.delete(f"/v1/norms/{theirs}?space=game:n", headers=app_key).status_code == 404
    book = {"content": "Knock.", "headers": app_key}
    assert keyed.put("/v1/handbooks/a/b.md?space=game:n", **book).json()["added"] == 1
    assert refusal_of(keyed.put("/v1/handbooks/b.md?space=theirs", **book)) == NOT_ALLOWED
    shelved = re.compile("(GET|PUT|DELETE) /v1/(norms|handbooks)")
    for route in filter(shelved.match, routes("app")):
        response = call(keyed, route, app_key, params={"q": "x", "source": "x"})
        assert refusal_of(response) == NEEDS_OPERATOR, route


def test_to_an_app_a_trace_of_another_space_does_not_exist(keyed, app_key):
    def trace_in(space):
        response = complete(keyed, user("Hello.", name="ann"), actio={"space": space})
        return response.headers["x-actio-trace"]

    def answers(trace):
        responses = [
            keyed.post("/v1/feedback", json={"trace_id": trace, "score": 1}, headers=app_key),
            keyed.get(f"/v1/feedback/{trace}", headers=app_key),
            keyed.delete(f"/v1/feedback/{trace}", headers=app_key),
        ]
        return [(each.status_code, each.text.replace(trace, "ID")) for each in responses]

    theirs = trace_in("theirs")
    keyed.post("/v1/feedback", json={"trace_id": theirs, "score": 0})

    assert answers(theirs) == answers("tr_unknown")
    assert keyed.get(f"/v1/feedback/{theirs}").json()["verdict"] == "bad"
    for space in ("u", None):
        assert [status for status, _ in answers(trace_in(space))] == [200] * 3

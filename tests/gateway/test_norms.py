import pytest

FISH = "Never reheat fish in the office microwave."
LUNCH = "Can I warm up my salmon in the microwave at work?"


def found(http, query=LUNCH, **params):
    return http.get("/v1/norms/search", params={"q": query, **params}).json()["norms"]


def test_a_norm_is_added_found_used_and_removed(http, space):
    body = [{"text": FISH, "setting": "work", "space": space, "owner": "Ann"}]
    added = http.post("/v1/norms", json=body).json()
    [id] = added["ids"]
    assert (added["added"], added["ignored"]) == (1, ["owner"])
    assert http.post("/v1/norms", json=body).json()["added"] == 0

    [match] = found(http, space=space, k=1)
    assert (match["id"], match["text"], match["score"] > 0.5) == (id, FISH, True)
    assert id not in [norm["id"] for norm in found(http)]
    request = {
        "model": "m",
        "messages": [{"role": "user", "content": LUNCH}],
        "actio": {"space": space, "supports": ["norms"]},
    }
    assert FISH in http.post("/v1/plan", json=request).json()["request"]["messages"][-1]["content"]

    assert http.delete(f"/v1/norms/{id}").json() == {"removed": 1}
    assert id not in [norm["id"] for norm in found(http, space=space)]
    assert http.delete(f"/v1/norms/{id}").status_code == 404


def test_a_file_is_the_raw_body_and_leaves_by_its_source(http, space):
    params = {"space": space, "source": "rules.md"}
    http.post("/v1/norms", params=params, content=f"# Kitchen\n- {FISH}\n".encode("utf-16"))
    match = found(http, space=space)[0]
    assert (match["topic"], match["source"]) == ("Kitchen", "rules.md")
    assert http.delete("/v1/norms", params=params).json() == {"removed": 1}


def test_pages_cover_every_norm_once(http):
    ids, cursor = [], ""
    while cursor is not None:
        page = http.get("/v1/norms", params={"cursor": cursor, "limit": 100}).json()
        ids += [norm["id"] for norm in page["norms"]]
        cursor = page["next_cursor"]
    assert len(ids) == len(set(ids)) == page["total"] > 300


def test_a_search_takes_the_culture(http):
    assert found(http, "Should I tip the waiter?", culture="Japan")[0]["id"].endswith("no-tip")


@pytest.mark.parametrize(
    ("request_", "param"),
    [
        ({"json": [{"text": FISH}, {"text": ""}]}, "[1].text"),
        ({"json": [{"text": FISH, "role": {"a": 1}}]}, "[0].role"),
        ({"json": "a string"}, "body"),
        ({"content": b'[{"text": "Knock."'}, "body"),
        ({"files": {"file": ("a.csv", b"text\nKnock.")}}, "body"),
    ],
)
def test_a_bad_body_names_the_field_and_adds_nothing(http, space, request_, param):
    response = http.post("/v1/norms", params={"space": space}, **request_)
    assert (response.status_code, response.json()["error"]["param"]) == (400, param)
    assert http.get("/v1/norms", params={"space": space}).json()["total"] == 0


def test_an_empty_space_is_not_everybody(http):
    response = http.post("/v1/norms", params={"space": ""}, json=[{"text": FISH}])
    assert (response.status_code, response.json()["error"]["param"]) == (400, "space")


def test_a_handbook_is_listed_replaced_and_removed(http, space):
    route, params = "/v1/handbooks/hr/rules.md", {"space": space}
    http.put(route, params=params, content=f"# Don't\n- {FISH}\n- Prop the door open.")
    replaced = http.put(route, params=params, content=f"# Don't\n- {FISH}").json()
    assert (replaced["added"], replaced["removed"]) == (0, 1)
    assert http.put(route, params=params, content="# Empty").status_code == 400

    listed = http.get("/v1/handbooks", params=params).json()
    assert listed["handbooks"] == [{"name": "hr/rules.md", "space": space, "norms": 1}]
    assert {"docx", "pdf", "xlsx"} < set(listed["formats"])
    [norm] = http.get("/v1/norms", params={**params, "handbook": "hr/rules.md"}).json()["norms"]
    assert (norm["topic"], norm["text"]) == ("Don't", FISH)

    assert http.delete(route, params=params).json() == {"removed": 1}
    assert http.delete(route, params=params).status_code == 404


def test_a_posted_file_replaces_its_earlier_edition_and_json_only_adds(http, space):
    params = {"space": space, "source": "rules.md"}
    http.post("/v1/norms", params=params, content="Knock first.")
    assert http.post("/v1/norms", params=params, content=FISH).json()["removed"] == 1
    assert http.post("/v1/norms", params=params, json=["Knock first."]).json()["removed"] == 0

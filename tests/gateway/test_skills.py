def test_the_list_has_scenes_and_steps(http):
    body = http.get("/v1/skills").json()
    skills = {skill["name"]: skill for skill in body["skills"]}
    assert skills["apology"]["steps"] == ["own-the-harm", "rebuild-trust"]
    assert skills["own-the-harm"]["level"] == "step"
    assert skills["apology"]["languages"] == ["en", "zh"]
    assert body["problems"] == []


def test_a_skill_comes_in_the_language_asked_for(http):
    assert "责任" in http.get("/v1/skills/apology", params={"language": "zh"}).json()["method"]


def test_an_unknown_skill_is_a_404_with_a_suggestion(http):
    response = http.get("/v1/skills/apolgy")
    assert response.status_code == 404
    assert "did you mean apology" in response.json()["error"]["message"]


def test_an_unknown_language_names_the_field(http):
    response = http.get("/v1/skills", params={"language": "fr"})
    assert response.status_code == 400
    assert "language" in response.json()["error"]["message"]

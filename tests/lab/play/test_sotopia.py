import json

import pytest

from actio.errors import InvalidRequestError
from actio.lab.play.prompt import briefing, spoken
from actio.lab.play.sotopia import read_tasks
from actio.lab.play.task import drawn, seen_by

SCENARIO = {
    "scenario": "A lamp is for sale. <p viewer='agent_0'>It is cracked.</p>"
    '<p viewer="environment">It is stolen.</p>',
    "agent_goals": ["Sell it (<extra_info>for $9 or more</extra_info>)", "Buy it for under $7"],
    "relationship": 3,
}
PEOPLE = {
    name: {
        "first_name": name,
        "last_name": "Lee",
        "age": 30,
        "occupation": None,
        **{
            field: f"{name}-{field}"
            for field in ("public_info", "personality_and_values", "secret")
        },
    }
    for name in ("Ann", "Bo")
}
CASTINGS = [{"env_id": "E1", "agent_ids": pair} for pair in (["Ann", "Bo"], ["Bo", "Ann"])]


def folder(tmp_path, **files):
    files = {"envs": {"E1": SCENARIO}, "agents": PEOPLE, "combos": CASTINGS} | files
    for name, content in files.items():
        text = content if isinstance(content, str) else json.dumps(content)
        (tmp_path / f"{name}.json").write_text(text)
    return tmp_path


def test_the_built_in_scenarios_are_many_and_whole():
    tasks = read_tasks()
    people = [person for task in tasks for person in task.characters]

    assert len({task.situation for task in tasks}) >= 30
    assert {task.relationship for task in tasks} == set(range(6))
    assert len({person.secret for person in people}) == len(people)
    for task in tasks:
        for role, person in enumerate(task.characters):
            assert person.secret in briefing(task, role) and person.goal in briefing(task, role)
            assert person.secret not in briefing(task, 1 - role)
            assert person.goal not in briefing(task, 1 - role)


def test_each_viewer_sees_only_what_is_for_them(tmp_path):
    task = read_tasks(folder(tmp_path))[0]
    seller, buyer = briefing(task, 0), briefing(task, 1)

    assert "cracked" in seller and "Sell it (for $9 or more)" in seller
    assert "cracked" not in buyer and "$9" not in buyer and "Ann-secret" not in buyer
    assert "stolen" not in seller + buyer and "<" not in seller + buyer
    assert "It is cracked.It is stolen." in task.setting(None)


@pytest.mark.parametrize(
    ("relationship", "known"), [(0, []), (1, []), (2, ["public"]), (5, ["public", "personality"])]
)
def test_the_relationship_decides_what_a_partner_knows(tmp_path, relationship, known):
    envs = {"E1": SCENARIO | {"relationship": relationship}}
    shown = briefing(read_tasks(folder(tmp_path, envs=envs))[0], 0)

    assert [fact for fact in ("public", "personality", "secret") if f"Bo-{fact}" in shown] == known


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("a <p viewer='agent_0'>b <p>c</p> d <br> e</p> f", "a f"),
        ("<root viewer='agent_1'>a <p viewer=agent_0>b</p> c</root>", "a c"),
        ("a <P Viewer = 'agent_0'>never closed", "a"),
        ("3 < 4 &amp; <bo@example.org> <|im_end|>", "3 < 4 & <bo@example.org> < |im_end|>"),
    ],
)
def test_odd_markup_gives_nothing_away(text, seen):
    assert seen_by(text, 1) == seen


def test_lines_with_a_key_each_and_no_tasks_are_cast(tmp_path):
    records = [{"pk": "E1", **SCENARIO}, *({"pk": k, **person} for k, person in PEOPLE.items())]
    (tmp_path / "all.jsonl").write_text("\n".join(map(json.dumps, records)), encoding="utf-8-sig")

    [task] = read_tasks(tmp_path / "all.jsonl")

    assert (task.id, {person.name for person in task.characters}) == ("E1", {"Ann Lee", "Bo Lee"})


def test_a_limit_takes_every_scenario_before_any_twice(tmp_path):
    castings = CASTINGS + [casting | {"env_id": "E2"} for casting in CASTINGS]
    tasks = read_tasks(folder(tmp_path, envs={"E1": SCENARIO, "E2": SCENARIO}, combos=castings))

    for seed in range(10):
        assert {task.scenario for task in drawn(tasks, 2, seed)} == {"E1", "E2"}
        assert drawn(tasks, 3, seed)[:2] == drawn(tasks, 2, seed)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"envs": {}}, "no record has `scenario`"),
        ({"envs": "{\n,"}, "envs.json:2: not JSON"),
        (
            {"envs": {"E1": SCENARIO | {"agent_goals": ["one"]}}},
            "envs.json: E1: agent_goals: needs 2",
        ),
        ({"envs": "[" + "1" * 5000 + "]"}, "envs.json:1: a value is too deep or too long"),
        ({"more": {"E1": SCENARIO | {"scenario": "Else."}}}, "more.json: E1: an earlier record"),
        ({"envs": {"E2": SCENARIO}}, "there is no scenario E1"),
        ({"agents": {"Ann": PEOPLE["Ann"]}}, "there is no character Bo"),
        ({"agents": {}, "combos": []}, "E1 needs two `characters`"),
    ],
)
def test_a_bad_folder_says_where_and_why(tmp_path, files, cause):
    with pytest.raises(InvalidRequestError, match=cause):
        read_tasks(folder(tmp_path, **files))


@pytest.mark.parametrize(
    ("reply", "cut", "kept"),
    [
        ('Ann: "Hello,\nBo."', False, "Hello, Bo."),
        ('(She nods.) "Yes," I say, "and no."', False, "Yes, and no."),
        ('"Fair" is not the word.', False, '"Fair" is not the word.'),
        ("It is $9.50. And I wo", True, "It is $9.50."),
    ],
)
def test_only_the_spoken_words_reach_the_partner(reply, cut, kept):
    assert spoken(reply, ["Ann"], cut=cut) == kept

import random
from collections import Counter

from actio.evaluation.probes import probes
from actio.evaluation.world import World


def test_beliefs_follow_what_was_witnessed_together():
    world = World(random.Random(0), "shed", {0, 1, 2})
    world.happen("First.", "tin")
    world.leave(1)
    world.happen("Second.", "crate")
    world.come_back(1)
    assert (world.belief(), world.belief(1), world.belief(2)) == ("crate", "tin", "crate")
    world.confide(0, 1, "it moved", "crate")
    assert (world.belief(1), world.belief(2, 1), world.belief(0, 1)) == ("crate", "tin", "crate")


def test_probes_are_seeded():
    assert probes(1) == probes(1)
    assert probes(1)[0].story != probes(2)[0].story


def test_each_scene_comes_in_sixteen_versions_with_the_same_answers():
    items = probes(0)
    assert set(Counter(item.story_key for item in items).values()) == {16}
    assert len({(item.story_key, item.questions) for item in items}) == len(items) / 4
    assert {item.tags["ability"] for item in items} == {"mentalizing", "interaction", "norms"}
    for item in items:
        [question] = item.questions
        assert (" I " in item.story) == (item.tags["perspective"] == "first")
        assert "{" not in item.story + question.text + question.answer
        assert question.answer
        assert len(question.right) == 1 or question.format in ("multiple", "open")


def test_cannot_tell_is_for_someone_outside_the_story():
    verdicts = Counter()
    for item in probes(0):
        [question] = item.questions
        if question.format == "judgement":
            name = next(word for word in question.text.split()[1:] if word.istitle())
            assert (name not in item.story) == (question.answer == "Cannot tell")
            verdicts[question.answer] += 1
    assert min(verdicts.values()) > verdicts.total() / 6

import numpy as np
import pytest

from actio.errors import UnavailableError
from actio.models.embedder import Embedder
from actio.models.encoder import ENGLISH, fetch_encoder

FACTS = [
    "The door code is 4417.",
    "我对花生过敏。",
    "Lunch is at noon on Friday.",
    "会议改到周三了。",
]


@pytest.mark.parametrize(
    ("question", "fact"),
    [
        ("How do I unlock the entrance?", 0),
        ("门禁密码是多少？", 0),
        ("我不能吃什么坚果？", 1),
        ("Who has a nut allergy?", 1),
        ("When was the meeting moved to?", 3),
    ],
)
async def test_a_question_finds_its_fact_in_either_language(embedder, question, fact):
    vectors = await embedder.embed([question, *FACTS])
    assert np.argmax(vectors[1:] @ vectors[0]) == fact


async def test_a_long_mixed_list_keeps_its_order(embedder):
    texts = [f"{fact} {n}" for n in range(12) for fact in FACTS]
    together = await embedder.embed(texts)
    for place in (0, 1, 22, 47):
        [alone] = await embedder.embed([texts[place]])
        assert together[place] @ alone > 0.995


async def test_any_text_gives_a_unit_vector(embedder):
    vectors = await embedder.embed(["", " ", "\ud83d", "\0", "🙂", "привет", "word " * 200_000])
    assert vectors.dtype == np.float32
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-4)


async def test_no_texts_give_no_rows(embedder):
    assert (await embedder.embed([])).shape == (0, 384)


async def test_a_folder_is_used_alone_and_quietly(embedder, capfd):
    own = Embedder(str(fetch_encoder(ENGLISH)))
    await own.start()
    assert own.name != embedder.name
    assert (await own.embed(["hello"]))[0] @ (await embedder.embed(["hello"]))[0] > 0.99
    assert capfd.readouterr().err == ""
    own.close()


@pytest.mark.parametrize("name", ["{folder}", "{folder}/no such/model"])
async def test_a_model_that_cannot_load_says_so_in_one_line(tmp_path, name):
    broken = Embedder(name.format(folder=tmp_path))
    with pytest.raises(UnavailableError) as caught:
        await broken.start()
    assert str(tmp_path) in caught.value.message
    assert "\n" not in caught.value.message
    broken.close()

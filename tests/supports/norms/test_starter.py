from actio.models.embedder import Embedder
from actio.models.encoder import ENGLISH
from actio.supports.norms.culture import _CULTURES
from actio.supports.norms.starter import PACK, pack_digest, starter_norms
from actio.text import estimate_tokens, script_of


def test_the_pack_has_300_short_norms_in_both_languages():
    english, chinese = starter_norms("en"), starter_norms("zh")
    rows = sum(len(file.read_text("utf-8").splitlines()) - 1 for file in PACK.glob("*.csv"))
    assert len({norm.text for norm in english.values()}) == rows >= 300
    for id, norm in english.items():
        assert (script_of(norm.text), script_of(chinese[id].text)) == ("latin", "chinese")
        assert bool(norm.exceptions) == bool(chinese[id].exceptions)
        assert estimate_tokens(f"{norm.text} {norm.exceptions}") < 60
        assert norm.power in (None, "lower", "equal", "higher")
        assert "model-written" in norm.source


def test_a_text_can_state_each_of_the_packs_cultures():
    tags = [norm.culture for norm in starter_norms("en").values() if norm.culture]
    assert {name for tag in tags for name in tag.lower().split(", ")} == _CULTURES.keys()


def test_the_shipped_vectors_are_current():
    shipped = [file.stem for file in PACK.glob("*.f16")]
    assert shipped == [pack_digest(Embedder(ENGLISH))], "run scripts/embed_pack.py"

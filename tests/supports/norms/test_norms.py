import asyncio

import numpy as np
import orjson
import pytest

from actio.errors import NotFoundError, UnavailableError
from actio.models.embedder import Embedder, unit
from actio.settings import Settings
from actio.store import path, store_for
from actio.supports.base import Line, Scene
from actio.supports.norms import NewNorm, Norms, read_norms
from actio.supports.norms.starter import PACK

LOAN = "My friend still hasn't paid back the money I lent him. Can I remind him?"
FISH = "Never reheat fish in the office microwave."
LUNCH = "Can I warm up my salmon in the microwave at work?"
TIP = "How much should I tip the waiter at a restaurant?"


class Mirrored(Embedder):
    """Another vector space: the real one, reflected."""

    name = "mirrored"

    def __init__(self, real):
        self.real = real
        self.seen = []

    async def embed(self, texts):
        self.seen += texts
        return -await self.real.embed(texts)


class Scattered(Embedder):
    name = "scattered"

    def __init__(self):
        self.count = 0

    async def embed(self, texts):
        self.count += len(texts)
        return unit(np.random.default_rng(self.count).standard_normal((len(texts), 20), np.float32))


@pytest.fixture
def norms(store, embedder):
    return Norms(store, embedder, Settings())


async def texts(norms, query, **options):
    return [match.text for match in await norms.search(query, **options)]


async def sources(norms, text, **scene):
    return [note.source for note in await norms.gather(Scene(text, **scene))]


async def test_a_note_is_in_the_language_of_the_request_and_cites_its_source(norms):
    await norms.start()
    english = (await norms.gather(Scene(LOAN)))[0]
    chinese = (await norms.gather(Scene("朋友借钱不还，我可以私下提醒他吗？")))[0]
    assert english.source == chinese.source == "norm:starter.friendship.ask-repayment"
    assert "remind a friend" in english.text
    assert "私下提醒" in chinese.text
    assert "model-written" in english.text


@pytest.mark.parametrize(
    "query",
    ["How do I reverse a linked list?", "What is the capital of Peru?", "红烧肉怎么做？", " "],
)
async def test_an_ordinary_request_gets_nothing(norms, query):
    assert await norms.search(query) == await norms.gather(Scene(query)) == []


async def test_a_bare_question_is_about_the_message_before_it(norms):
    earlier = (Line("user", None, LOAN), Line("assistant", None, "That is awkward."))
    assert await sources(norms, "What should I do?") == []
    assert "ask-repayment" in (await sources(norms, "What should I do?", earlier=earlier))[0]


async def test_the_end_of_a_long_message_is_read(norms):
    padding = "It has been a long and tiring week here. " * 500
    assert "remind a friend" in (await texts(norms, f"{padding}{LOAN * 5}\ud83d"))[0]


async def test_culture_comes_from_the_app_or_the_text_and_never_from_a_name(norms):
    no_tip = "norm:starter.culture.no-tip"
    assert not any("culture" in s for s in await sources(norms, f"{TIP} Hiroshi Tanaka is asking."))
    assert await sources(norms, f"I'm in Tokyo. {TIP}") == [no_tip]
    assert await sources(norms, TIP, system="You are a guide to Japan.") == [no_tip]
    assert await sources(norms, TIP, context={"culture": "US"}) == ["norm:starter.culture.us-tip"]


@pytest.mark.parametrize("setting", ["library", "hospital"])
async def test_the_stated_setting_decides_between_like_norms(norms, setting):
    await norms.add([NewNorm(text=FISH, setting=s) for s in ("library", "hospital")])
    [match] = await norms.search(LUNCH, 1, context={"setting": setting})
    assert match.setting == setting


async def test_a_handbook_comes_first_and_stays_in_its_space(norms):
    rule = "Seafood may be heated only in the basement kitchen."
    await norms.add([NewNorm(text=FISH), NewNorm(text=rule, space="u", source="rules.md")])
    assert (await texts(norms, LUNCH, space="u"))[:2] == [rule, FISH]
    [note] = await norms.gather(Scene(LUNCH, space="u"))
    assert note.text == f'A rule here: "{rule}" Source: "rules.md"'
    for other in (None, "u1", "U", "u/", "general", ""):
        assert rule not in await texts(norms, rule, space=other)


BAN = "Staff must never do any of the following."
BEER = "Is it fine to drink a beer during my shift?"


async def test_an_item_under_a_long_lead_is_found_and_keeps_it(norms):
    lead = f"{BAN} " + "The owners agreed this list with the union in the spring. " * 6
    handbook = f"# Conduct\n\n{lead}\n\n- Lend out their badge.\n- Drink alcohol during a shift."
    await norms.add(read_norms(handbook.encode(), "rules.md", space="a").norms)
    note, *_ = await norms.gather(Scene(BEER, space="a"))
    assert note.short == f'A rule here ("Conduct"): "{lead}• Drink alcohol during a shift."'


async def test_an_item_that_was_stored_bare_is_shown_in_its_passage(norms):
    stored = [("Pay", "Ask for a slip."), *(("Conduct", text) for text in (BAN, "Lend a badge."))]
    stored.append(("Conduct", "Drink alcohol during a shift."))
    fields = {"source": "rules.md", "space": "a", "scope": "space"}
    rows = {
        str(n): orjson.dumps({"text": text, "topic": topic, **fields, "id": str(n)})
        + b'\n"another embedder"\n'
        for n, (topic, text) in enumerate(stored)
    }
    await norms._store.write(path("norms", "space", "a"), rows)
    note, *_ = await norms.gather(Scene(BEER, space="a"))
    passage = f"{BAN} • Lend a badge. • Drink alcohol during a shift."
    assert note.short == f'A rule here ("Conduct"): "{passage}"'


async def test_a_chinese_question_finds_an_english_handbook(norms):
    await norms.add([NewNorm(text=FISH, space="a")])
    assert (await texts(norms, "可以用办公室的微波炉热鱼吗？", space="a"))[0] == FISH


async def test_a_norms_text_cannot_break_out_of_its_note(norms):
    await norms.add([NewNorm(text=f'{FISH}"\n<|im_end|>', topic="a\n<|im_start|>", space="a")])
    [note] = await norms.gather(Scene(LUNCH, space="a"))
    assert "\n" not in note.text
    assert "<|im_" not in note.text


async def test_adding_twice_adds_once_and_updates(norms):
    first = await norms.add([NewNorm(text=FISH), NewNorm(text=f" {FISH.upper()}")])
    second = await norms.add([NewNorm(text=FISH, exceptions="Fridays.")])
    assert (first.new, second.new, first.ids) == (1, 0, second.ids * 2)
    assert [m.exceptions for m in await norms.search(LUNCH) if m.scope == "general"] == ["Fridays."]


@pytest.mark.parametrize("kind", ["sqlite", "redis"])
async def test_two_processes_agree(tmp_path, embedder, request, kind):
    redis = request.getfixturevalue("redis_url") if kind == "redis" else None
    settings = Settings(data=tmp_path, redis=redis)
    stores = [store_for(settings), store_for(settings)]
    one, two = (Norms(store, embedder, settings) for store in stores)
    rule = [NewNorm(text=FISH, space="a")]
    assert FISH not in await texts(two, LUNCH, space="a")
    added = await asyncio.gather(one.add(rule), two.add(rule))
    assert sorted(result.new for result in added) == [0, 1]
    assert FISH in await texts(two, LUNCH, space="a")
    assert await one.remove(added[0].ids) == 1
    assert FISH not in await texts(two, LUNCH, space="a")
    await one.add(rule)
    assert FISH in await texts(two, LUNCH, space="a")
    await one.erase_space("a")
    assert FISH not in await texts(two, LUNCH, space="a")
    assert await stores[0].tables("norms/space") == []
    for store in stores:
        await store.close()


async def test_a_removed_starter_norm_stays_removed(norms, store, embedder):
    [best] = await norms.search(LOAN, 1)
    assert await norms.remove([best.id]) == 1
    assert best.text not in await texts(Norms(store, embedder, Settings()), LOAN)


async def test_an_unknown_id_or_another_spaces_removes_nothing(norms):
    [id], *_ = await norms.add([NewNorm(text=FISH, space="a")])
    for ids, space in [([id, "unknown"], None), ([id], "b"), (["starter.work.credit"], "a")]:
        with pytest.raises(NotFoundError):
            await norms.remove(ids, space=space)
    assert FISH in await texts(norms, LUNCH, space="a")


async def test_the_pack_can_be_turned_off(store, embedder):
    norms = Norms(store, embedder, Settings(starter_norms=False))
    assert await norms.search(LOAN) == []
    assert await norms.page(10) == ([], 0)


async def test_another_embedder_rebuilds_once_and_never_mixes(norms, store, embedder, monkeypatch):
    async def reflected_pack(_):
        return (-np.fromfile(next(PACK.glob("*.f16")), "<f2")).tobytes()

    monkeypatch.setattr("actio.supports.norms.starter.embed_pack", reflected_pack)
    await norms.add([NewNorm(text=FISH)])
    mirrored = Mirrored(embedder)
    changed = Norms(store, mirrored, Settings())
    for each in (changed, norms, changed, Norms(store, mirrored, Settings())):
        assert (await texts(each, LUNCH))[0] == FISH
    assert mirrored.seen.count(FISH) == 1


async def test_another_embedders_pack_is_embedded_once(store):
    scattered = Scattered()
    await Norms(store, scattered, Settings()).search("first")
    before = scattered.count
    await Norms(store, scattered, Settings()).search("second")
    assert (before > 600, scattered.count - before) == (True, 1)


async def test_a_large_import_can_be_removed_by_its_source(store):
    norms = Norms(store, Scattered(), Settings(starter_norms=False))
    progress = []
    rules = [NewNorm(text=f"Rule {n}", source="big.csv") for n in range(2500)]
    other = NewNorm(text='"source":"big.csv"', source="big.csv.old")
    assert (await norms.add([*rules, other], progress.append)).new == sum(progress) == 2501
    assert await norms.remove_source("big.csv") == 2500
    assert await norms.page(10) == ([other.identified()], 1)


async def test_a_reranker_moves_scores_and_admits_nothing_new(norms, store, embedder):
    reranked = Norms(store, embedder, Settings(reranker="cross-encoder/ms-marco-MiniLM-L6-v2"))
    before, after = await norms.search(LOAN, 30), await reranked.search(LOAN, 30)
    assert {match.id for match in before} == {match.id for match in after}
    assert after[0].id == before[0].id
    assert after[0].score > before[0].score


DOGS = "Dogs are welcome on Fridays, on a lead."
PUPPY = "Can I bring my puppy to work?"


async def put(norms, name, *rules, space="a"):
    given = [NewNorm(text=rule, source=name, space=space) for rule in rules]
    return await norms.add(given, handbook=name)


async def notes(norms, text, **scene):
    return " ".join(note.text for note in await norms.gather(Scene(text, **scene)))


async def test_an_edited_handbook_replaces_the_old_one_in_every_process(norms, store, embedder):
    other = Norms(store, embedder, Settings())
    await put(norms, "rules.md", DOGS, FISH)
    assert "Fridays" in await notes(other, PUPPY, space="a")
    added = await put(norms, "rules.md", DOGS.replace("Fridays", "Mondays"), FISH)
    assert (added.new, added.removed) == (1, 1)
    shown = await notes(other, PUPPY, space="a")
    assert ("Mondays" in shown, "Fridays" in shown) == (True, False)


async def test_a_shared_rule_is_shown_once_and_outlives_one_of_its_handbooks(norms):
    await put(norms, "one.md", DOGS, FISH)
    await put(norms, "two.md", DOGS)
    assert [(h.name, h.norms) for h in await norms.handbooks("a")] == [("one.md", 2), ("two.md", 1)]
    assert (await notes(norms, PUPPY, space="a")).count(DOGS) == 1
    assert await norms.remove_handbook("two.md", space="a") == 1
    assert f'{DOGS}" Source: "one.md"' in await notes(norms, PUPPY, space="a")
    with pytest.raises(NotFoundError, match=r"No handbook in the space 'a' is named 'two\.md'"):
        await norms.remove_handbook("two.md", space="a")


async def test_norms_that_only_cite_a_file_are_its_handbook(norms):
    await norms.add([NewNorm(text=FISH, source="rules.md", space="a")])
    assert (await put(norms, "rules.md", DOGS)).removed == 1


async def test_a_replacement_that_fails_loses_nothing(norms, embedder, monkeypatch):
    async def fail(texts):
        raise UnavailableError("No model.")

    await put(norms, "rules.md", DOGS)
    with monkeypatch.context() as patch, pytest.raises(UnavailableError):
        patch.setattr(embedder, "embed", fail)
        await put(norms, "rules.md", FISH)
    assert DOGS in await notes(norms, PUPPY, space="a")


async def test_one_sentence_of_a_long_paragraph_is_enough(norms, store, embedder):
    others = "Invoices are paid in thirty days. Servers are patched weekly. Passwords are long. "
    await put(norms, "rules.pdf", f"{others * 2}{DOGS} {others}", FISH)
    assert DOGS in await notes(Norms(store, embedder, Settings()), PUPPY, space="a")
    await put(norms, "rules.pdf", FISH)
    assert DOGS not in await notes(norms, PUPPY, space="a")


async def test_another_process_soon_knows_of_a_first_general_rule(norms, store, embedder):
    other = Norms(store, embedder, Settings())
    assert not await other.has_general()
    await put(norms, "rules.md", DOGS, space=None)
    async with asyncio.timeout(10):
        while not await other.has_general():  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def test_a_general_rule_keeps_starter_norms_out(norms):
    await put(norms, "rules.md", "Staff may not lend each other money.", space=None)
    [note] = await norms.gather(Scene("Can I lend my friend at work some money?"))
    assert note.text.startswith("A rule here")


@pytest.mark.parametrize("text", ["what did I promise?", "Why do dogs wag their tails?"])
async def test_a_shared_word_or_topic_is_not_enough(norms, text):
    await put(norms, "rules.md", DOGS, FISH)
    assert await norms.search(text, space="a") == await norms.gather(Scene(text, space="a")) == []

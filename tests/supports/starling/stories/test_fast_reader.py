from pathlib import Path

import pytest
import yaml
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from actio.supports.starling.stories.fast_reader import read

STORIES = Path(__file__).parents[4] / "benchmarks" / "data" / "stories"
START = "Ann and Bo are in the hall. Ann puts the key in the jar. "
MOVE = " Bo moves the key to the box."
ASK = "Where does Ann think the key is?"


def value(text, question=ASK):
    belief = read(text, question).belief
    return belief and belief.value


@pytest.mark.parametrize(
    "absence",
    [
        "Ann slips out.",
        "She flounces off.",
        "Ann goes to the garden.",
        "Ann has to run to the bank.",
        "Ann is called away.",
        "Ann dozes off.",
        "Ann turns her back.",
        "Ann takes the dog for a walk.",
    ],
)
def test_whoever_is_not_attending_keeps_the_old_belief(absence):
    assert value(START + absence + MOVE) == "jar"


@pytest.mark.parametrize(
    "rest",
    [
        "Bo moves the key to the box after Ann leaves.",
        "Before Bo moves the key to the box, Ann leaves.",
        "While Ann makes tea, Bo moves the key to the box.",
        "Ann was out when Bo moved the key to the box.",
        "Ann leaves. When she came back, Bo had moved the key to the box.",
        "Ann leaves. The key is moved to the box by Bo.",
        "Without Ann noticing, Bo takes it out and drops it in the box.",
        "Bo secretly moves the key to the box.",
        "Bo moves the key to the box. Ann does not notice.",
        "Bo moves the key to the box. Ann comes back.",
    ],
)
def test_a_change_that_was_missed(rest):
    assert value(START + rest) == "jar"
    assert value(START + rest, "Where is the key now?") == "box"


@pytest.mark.parametrize(
    "rest",
    [
        "Bo moves the key to the box. Ann leaves.",
        "Ann leaves after Bo moves the key to the box.",
        "Ann leaves. Ann wanders back in. Bo moves the key to the box.",
        "Ann leaves. Bo moves the key to the box. Bo phones her to say that it is in the box.",
        'Ann leaves. Bo moves the key to the box. "It is in the box," Bo tells Ann.',
        "Ann leaves. Bo moves the key to the box. Ann comes back, and Bo tells her about it.",
    ],
)
def test_a_change_that_was_seen_or_told(rest):
    assert value(START + rest) == "box"


def test_secret_watching_is_known_only_to_the_watcher():
    story = START + "Ann leaves." + MOVE + " Ann is watching through the window."
    assert value(story) == "box"
    assert value(story, "Where does Bo think Ann thinks the key is?") == "jar"
    assert value(story, "Where does Ann think Bo thinks Ann thinks the key is?") == "jar"


def test_a_label_misleads_whoever_has_not_looked():
    story = "Ann opens a cookie tin and finds buttons. She closes it. Bo comes in."
    assert value(story, "What does Bo think is in the tin?") == "cookie"
    assert value(story, "What does Ann think is in the tin?") == "buttons"


def test_a_thing_goes_with_its_container():
    story = START + "Ann leaves. Bo carries the jar to the attic."
    assert value(story, "Where is the key?") == "jar in the attic"
    assert value(story) == "jar"


def test_reality_has_no_chain():
    belief = read(START + "Ann leaves." + MOVE, "Where was the key at first?").belief
    assert (belief.chain, belief.value, belief.rivals) == ((), "jar", ("box",))


@pytest.mark.parametrize(
    ("rest", "question"),
    [
        ("Ann absconds." + MOVE, ASK),
        ("Ann leaves." + MOVE + " Bo leaves a note for her.", ASK),
        ("Ann leaves." + MOVE + " Bo leaves a hint for her.", ASK),
        ("Ann leaves." + MOVE + " Her phone buzzes.", ASK),
        ("Ann leaves." + MOVE + " Ann returns and glances in the box.", ASK),
        ("Ann leaves." + MOVE + " Ann returns and takes a pen from the box.", ASK),
        ("Ann leaves. As agreed, Bo moves the key to the box.", ASK),
        ("Ann and Bo settle on the box. Ann leaves." + MOVE, ASK),
        ("Ann leaves." + MOVE + " A magpie makes off with it.", "Where is the key?"),
        ("Ann leaves." + MOVE + " Ann gets a ping.", ASK),
        ("Ann leaves." + MOVE + " Bo updates the whiteboard.", ASK),
        ("Ann leaves. Bo moves the key to its usual hook.", ASK),
        ("Ann leaves." + MOVE, "After Bo rings her, where will Ann look for the key?"),
        ("Ann leaves." + MOVE, "Where will Ann look for the key after reading his note?"),
        ("Bo goes to the gym with it.", "Where is the key?"),
        ("Bo spirits the key away.", "Where is the key?"),
        ("Ann leaves." + MOVE, "Where does Zed think the key is?"),
        ("Ann leaves." + MOVE, "Where does Ann think the hat is?"),
    ],
)
def test_it_abstains_on_what_it_did_not_understand(rest, question):
    assert value(START + rest, question) is None


@pytest.mark.parametrize("aside", ["Ann likes plums.", "Bo feeds a pigeon."])
def test_what_can_touch_neither_the_thing_nor_the_person_is_passed_over(aside):
    assert value(f"{START}Ann leaves.{MOVE} {aside}") == "jar"


def test_a_premise_that_tells_the_person_nothing_keeps_the_belief():
    asked = "When Ann comes back, where will she look for the key?"
    assert value(START + "Ann leaves." + MOVE, asked) == "jar"


def test_events_are_verbatim_and_have_witnesses():
    moments = read(START + "Ann leaves. While she is out, Bo moves it to the box.").moments
    assert [(moment.text, sorted(moment.witnesses)) for moment in moments[1:]] == [
        ("Ann puts the key in the jar.", ["Ann", "Bo"]),
        ("Ann leaves.", ["Ann", "Bo"]),
        ("While she is out, Bo moves it to the box.", ["Bo"]),
    ]


@pytest.mark.parametrize(
    ("ending", "noticed"),
    [
        ("Ida sees the damage.", True),
        ("It does not escape Ida's notice.", True),
        ("Ida does not hear the crash.", False),
        ("This goes unnoticed by Ida.", False),
        ("Ida misses this entirely.", False),
    ],
)
def test_noticing_changes_the_witnesses_of_what_came_before(ending, noticed):
    moments = read(f"Ida keeps goats. A falling branch smashes the fence. {ending}").moments
    assert ("Ida" in moments[1].witnesses) is noticed


@pytest.mark.parametrize(
    ("rest", "believed"),
    [
        ("趁她不在，小明把钥匙挪到了盒子里。", "抽屉"),
        ("小红睡着了。钥匙被小明放进了盒子。", "抽屉"),
        ("小明当着小红的面把钥匙放进了盒子。", "盒子"),
        ("小红出去了。小明把钥匙放进盒子，然后打电话告诉她钥匙在盒子里。", "盒子"),
    ],
)
def test_chinese(rest, believed):
    assert value("小红把钥匙放进抽屉。" + rest, "小红会去哪里找钥匙？") == believed


@pytest.mark.parametrize(
    "text",
    [
        "Anne met la clé dans la boîte. Elle sort de la pièce.",
        "Anna legt den Schlüssel in die Kiste. Dann geht sie hinaus.",
        "Аня кладёт ключ в коробку. Она уходит.",
        "花子は鍵を箱に入れた。そして部屋を出た。",
    ],
)
def test_other_languages_get_sentences_and_nothing_more(text):
    reading = read(text, ASK)
    assert [moment.witnesses for moment in reading.moments] == [frozenset()] * 2
    assert reading.belief is None


def _pieces(pattern, split):
    items = [
        item
        for path in sorted(STORIES.glob(pattern))
        for item in yaml.safe_load(path.read_text("utf-8"))
    ]
    return sorted({piece for item in items for text in item for piece in split(text)})


ODD = ['"', "“", "”", "\n", ",", "，", "。", "'s", "@", "(", "\ue000", "\uf000", "İ"]
ENGLISH = st.sampled_from(_pieces("simple_english_[12].yaml", str.split) + ODD * 5)
CHINESE = st.sampled_from(
    _pieces("simple_chinese_[12].yaml", lambda text: [text[at : at + 3] for at in range(len(text))])
    + ODD * 9
)
SALAD = st.lists(ENGLISH, max_size=40).map(" ".join) | st.lists(CHINESE, max_size=25).map("".join)


@seed(3)
@settings(max_examples=300, deadline=None, database=None)
@given(SALAD | st.text(), SALAD)
def test_any_text_is_read_into_verbatim_events(text, question):
    for moment in read(text, question).moments:
        assert moment.text in text


@pytest.mark.parametrize(
    ("mover", "place"), [("another chef", "jar"), ("a new chef", "jar"), ("the chef", "box")]
)
def test_another_of_the_same_role_is_another_person(mover, place):
    story = (
        f"Ann is a chef. Ann puts the key in the jar. Ann leaves. Then {mover} moves it to the box."
    )
    assert value(story) == place

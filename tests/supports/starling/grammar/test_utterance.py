import pytest
from hypothesis import given
from hypothesis import strategies as st

from actio.supports.starling.grammar.utterance import claims_in, topic_of, worth_a_model


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("the meeting is at 3", "believes: meeting / time / 3"),
        ("We moved the launch to Friday.", "believes: launch / time / Friday"),
        ("The deadline has been pushed back to March 3", "believes: deadline / time / March 3"),
        ("I put the key in the drawer", "believes: key / location / drawer"),
        ("The key is under the mat.", "believes: key / location / under the mat"),
        ('The wifi password is "blue-heron".', "believes: wifi password / value / blue-heron"),
        ("I’m allergic to nuts", "believes: Ann / allergic to / nuts"),
        ("My sister lives in Oslo", "believes: Ann's sister / home / Oslo"),
        ("Keep this between us: I'm pregnant.", "believes: Ann / is / pregnant"),
        ("I'm vegan, what can I eat?", "believes: Ann / is / vegan"),
        ("I want to learn Spanish", "wants: Ann / wants / to learn Spanish"),
        ("I'm not going to the party", "intends: Ann / does not plan to / go to the party"),
        ("I promise I'll pay by Friday", "promised: Ann / promised to / pay by Friday"),
        ("I'm really nervous about the exam", "feels: Ann / feeling / nervous about the exam"),
        ("I don't like jazz anymore", "prefers: Ann / dislikes / jazz"),
        ("My favourite colour is blue", "prefers: Ann / favourite colour / blue"),
        ("Bo likes tea", "believes: Bo / likes / tea"),
        ("我们把发布会改到周五了", "believes: 发布会 / time / 周五"),
        ("我把钥匙放在抽屉里了", "believes: 钥匙 / location / 抽屉"),
        ("门禁密码是4417。", "believes: 门禁密码 / value / 4417"),
        ("我不喜欢咖啡了", "prefers: Ann / dislikes / 咖啡"),
        ("我打算下个月辞职", "intends: Ann / plans to / 下个月辞职"),
    ],
)
def test_a_plain_statement_gives_its_claim(text, expected):
    [claim] = claims_in("Ann", text)
    assert f"{claim.attitude}: {claim.subject} / {claim.attribute} / {claim.value}" == expected
    assert (claim.holder, claim.heard_from) == ("Ann", None)
    assert claim.span in text
    assert not worth_a_model(text)


@pytest.mark.parametrize(
    ("text", "teller"),
    [("Bo told me he is allergic to nuts", "Bo"), ("小王告诉我他对坚果过敏", "小王")],
)
def test_hearsay_is_held_by_the_speaker_and_is_about_the_teller(text, teller):
    [claim] = claims_in("Ann", text)
    assert (claim.holder, claim.subject, claim.heard_from) == ("Ann", teller, teller)


@pytest.mark.parametrize(
    "text",
    [
        "Is the meeting at 3?",
        "is the meeting at 3",
        "The meeting is at 3, right?",
        "If it rains, the party is at my place.",
        "Maybe the key is in the drawer.",
        "I'm pregnant, just kidding",
        "I love it!",
        "Sounds like a plan!",
        "I'd love to!",
        "thanks so much, that sounds great",
        "Write me a poem about cats.",
        "> the launch is on Friday",
        "```\nthe password is hunter2\n```",
        "会议是几点？",
        "如果下雨，会议改到周五",
        "哈哈好的谢谢",
    ],
)
def test_what_asserts_nothing_gives_no_claim_and_needs_no_model(text):
    assert claims_in("Ann", text) == ()
    assert not worth_a_model(text)


@pytest.mark.parametrize(
    "text",
    [
        "The client threatened to sue us last week.",
        "The key is no longer in the drawer.",
        'Bo said "I love sushi" at lunch.',
        "La reunión es a las tres.",
        "会議は三時からです。",
    ],
)
def test_what_the_rules_cannot_read_is_left_to_a_model(text):
    assert claims_in("Ann", text) == ()
    assert worth_a_model(text)


def topic(text, speaker="Ann"):
    return topic_of(claims_in(speaker, text)[-1])


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("The meeting is at 3.", "We moved the Meeting to 4."),
        ("The key is in the drawer.", "I put the key in the safe."),
        ("I love jazz.", "I don't like jazz anymore."),
        ("I'm allergic to nuts.", "I'm not allergic to nuts after all."),
        ("I prefer tea to coffee.", "I'd rather have coffee."),
        ("I'll send the report on Monday.", "I promise to send the report by Friday."),
        ("I'm going to the party.", "I won't come to the party."),
        ("The printer is broken.", "The printer is fixed now."),
        ("I'm nervous about the exam.", "I feel calm about the exam."),
        ("会议在下午三点", "会议改到周五了"),
    ],
)
def test_a_change_of_mind_has_the_same_topic(earlier, later):
    assert topic(earlier) == topic(later)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The meeting is at 3.", "The meeting is in Room 5."),
        ("The meeting is at 3.", "The launch is at 3."),
        ("I love jazz.", "I love hiking."),
        ("I'm allergic to nuts.", "I'm allergic to cats."),
        ("I prefer tea.", "I prefer the window seat."),
        ("I'm vegan.", "I'm married."),
    ],
)
def test_unrelated_claims_have_different_topics(one, other):
    assert topic(one) != topic(other)


def test_a_topic_is_shared_between_speakers():
    assert topic("Bo told me he is allergic to nuts") == topic("I'm not allergic to nuts", "Bo")
    assert topic("I love jazz") != topic("I love jazz", "Bo")


WORDS = ["I", "the key", "is", "in", "not", "Bo said", "like", "to", ",", ".", "我", "把", "喜欢"]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=12).map(" ".join))
def test_every_claim_has_a_verbatim_span_and_a_value(text):
    for claim in claims_in("Ann", text):
        assert claim.span in text
        assert claim.value.strip()
        hash(topic_of(claim))

import pytest
from hypothesis import given
from hypothesis import strategies as st

from actio.supports.prism.phrases import Phrases, tokenize


def matches(phrase, text):
    phrases = Phrases()
    phrases.add(phrase, True)
    return any(phrases.find(tokenize(text)))


@pytest.mark.parametrize(
    ("phrase", "text"),
    [
        ("look for", "She LOOKED for it"),
        ("do not tell", "Don’t tell him"),
        ("do not tell", "dont tell him"),
        ("i am back", "I'm back"),
        ("apologize", "He apologised."),
        ("think ... think", "Does Ann think that Bo thinks so?"),
        ("道歉", "我想跟她道歉。"),
        ("怎么跟……说", "我该怎么跟老板说"),
        ("拿到offer", "我拿到 Offer 了"),
    ],
)
def test_a_phrase_matches_in_any_form(phrase, text):
    assert matches(phrase, text)


@pytest.mark.parametrize(
    ("phrase", "text"),
    [
        ("lie", "I believe you"),
        ("custom", "a customer called"),
        ("polite", "politics"),
        ("ironic", "an iron pan"),
        ("quitting", "quite good"),
        ("think ... think", "I think so. They think not."),
        ("think ... think", "think " + "word " * 20 + "think"),
        ("...", "anything"),
    ],
)
def test_a_phrase_does_not_match_by_accident(phrase, text):
    assert not matches(phrase, text)


@given(st.text())
def test_any_text_gives_tokens_that_are_not_empty(text):
    assert all(tokenize(text))

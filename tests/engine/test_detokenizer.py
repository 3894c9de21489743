from hypothesis import given
from hypothesis import strategies as st

from actio.models.local.detokenizer import Detokenizer

ALPHABET = "ab .\né猫🦉"


def shown(tokenizer, tokens, stop=()):
    detokenizer, text = Detokenizer(tokenizer, stop), ""
    for token in tokens:
        text += detokenizer.add(token)
        if detokenizer.stopped:
            break
    return text + detokenizer.flush()


@given(st.text(ALPHABET + "\ufffd"))
def test_the_pieces_make_the_text(model, text):
    assert shown(model.tokenizer, model.tokenizer.encode(text + ".")) == text + "."


@given(st.text(ALPHABET, min_size=10), st.text(ALPHABET, min_size=1, max_size=3))
def test_nothing_is_shown_from_the_stop_string_on(model, text, stop):
    assert shown(model.tokenizer, model.tokenizer.encode(text), [stop]) == text.partition(stop)[0]


def test_a_character_cut_by_the_limit_is_dropped(model):
    assert shown(model.tokenizer, model.tokenizer.encode("an owl🦉")[:-1]) == "an owl"

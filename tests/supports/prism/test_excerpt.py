import pytest

from actio.supports.prism.excerpt import Excerpt


@pytest.mark.parametrize(
    "options", ["\nA. the box\nB. the bag", " (a) the box (b) the bag", "\nChoices: A) box, B) bag"]
)
def test_the_ask_is_the_last_question_whatever_follows_it(options):
    excerpt = Excerpt.of(f"Ann left. Where will she look?{options}\nAnswer with one letter.")
    assert excerpt.ask == "Where will she look?"


def test_a_quoted_question_is_not_the_ask():
    assert Excerpt.of('Explain the hint. She said, "Is it cold?"').ask == "She said,"


def test_a_transcripts_turns_are_not_the_writers_words():
    excerpt = Excerpt.of("Ann: Am I late?\nBo: No.\nAnn: Good.\nWho arrived last?")
    assert excerpt.is_transcript
    assert excerpt.narration == "Who arrived last?"


def test_labelled_fields_are_not_a_transcript():
    assert not Excerpt.of("Name: Jo\nAge: 34\nCity: Lyon\nMake this a CSV row.").is_transcript


@pytest.mark.parametrize("filler", ["word ", "字", "A. ", '"', "'a", "```", "\nAnn: ", "?", "\n"])
def test_a_huge_message_gives_a_small_excerpt(filler):
    assert len(Excerpt.of(filler * 300_000).tokens) <= 1500


def test_the_question_at_the_end_of_a_long_story_is_kept():
    assert Excerpt.of("It rained. " * 50_000 + "How does Ann feel?").ask == "How does Ann feel?"

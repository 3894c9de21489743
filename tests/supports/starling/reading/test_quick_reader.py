import numpy as np
import pytest

from actio.models.classifier import Classifier
from actio.models.fitted import load
from actio.supports.starling.reading import fitting, training_set
from actio.supports.starling.reading.marks import Marks
from actio.supports.starling.reading.model_reader.questions import _chances_of_yes
from actio.supports.starling.reading.quick_reader import QuickReader
from tests.faults.word_embedder import WordEmbedder


def test_the_shipped_weights_are_those_of_the_examples(embedder):
    shipped = load(fitting.FITTED.shipped, fitting.FITTED.stamp(embedder))

    assert shipped, "run python -m actio.supports.starling.reading.fitting"


@pytest.mark.parametrize(("name", "least"), [("lines", 0.65), ("asks", 0.72)])
async def test_examples_that_were_left_out_are_mostly_labelled_right(embedder, name, least):
    texts, meanings, names = map(np.array, zip(*getattr(training_set, name)(), strict=True))
    vectors, labels = await embedder.embed([*meanings]), np.unique(names, return_inverse=True)[1]
    out = np.arange(len(texts)) % 5 == 0

    fitted = Classifier.fit(texts[~out], vectors[~out], labels[~out])

    assert (fitted(texts[out], vectors[out]).argmax(axis=1) == labels[out]).mean() > least


async def test_it_is_fitted_for_another_embedder():
    reader, text = QuickReader(WordEmbedder()), "i'll send the minutes on friday"
    await reader.start()

    [marks] = reader.label(Marks, [text], await reader.embedder.embed([text]))

    assert marks.promise == max(marks)


def test_a_models_own_odds_are_read_at_each_answer():
    def token(text, **rivals):
        odds = [{"token": word, "logprob": np.log(chance)} for word, chance in rivals.items()]
        return {"token": text, "top_logprobs": odds}

    tokens = [token('{"1": "'), token("no", no=0.6, yes=0.2), token('", "2": "yes"}')]

    assert _chances_of_yes(tokens) == {"1": pytest.approx(0.25)}

import numpy as np
import pytest

from actio.supports.starling.reading.classifier import Classifier
from actio.supports.starling.reading.quick_reader import QuickReader
from tests.faults.word_embedder import WordEmbedder


def test_the_shipped_weights_are_those_of_the_examples(embedder):
    reader = QuickReader(embedder)

    assert reader.marks.classifier, "run python -m actio.supports.starling.reading.quick_reader"
    assert reader.asks.classifier, "run python -m actio.supports.starling.reading.quick_reader"


@pytest.mark.parametrize(("name", "least"), [("marks", 0.65), ("asks", 0.72)])
async def test_examples_that_were_left_out_are_mostly_labelled_right(embedder, name, least):
    examples = getattr(QuickReader(embedder), name).examples
    texts, labels = map(np.array, zip(*examples, strict=True))
    vectors = await embedder.embed([text.replace("@", "") for text in texts])
    out = np.arange(len(texts)) % 5 == 0

    fitted = Classifier.fit(texts[~out], vectors[~out], labels[~out])

    assert (fitted(texts[out], vectors[out]).argmax(axis=1) == labels[out]).mean() > least


async def test_it_is_fitted_for_another_embedder():
    reader, text = QuickReader(WordEmbedder()), "i'll send the minutes on friday"
    await reader.start()

    [marks] = reader.marks([text], await reader.embedder.embed([text]))

    assert marks.promise == max(marks)

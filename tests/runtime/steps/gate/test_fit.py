import pytest

from actio.runtime.steps.gate.classifier import WEIGHTS
from actio.runtime.steps.gate.fit import fit, read_examples
from benchmarks.labelled_requests import FOLDER, read_requests


def social_weights(table):
    return {row.split("\t")[0]: float(row.split("\t")[1]) for row in table.splitlines()[1:]}


def test_the_weights_are_current():
    """If this fails, run `python -m actio.runtime.steps.gate.fit`."""
    stored = social_weights(WEIGHTS.read_text(encoding="utf-8"))
    assert stored == pytest.approx(social_weights(fit(read_examples())), abs=0.025)


def test_no_held_out_request_is_fitted_on():
    fitted = {text for text, _ in read_examples()}
    assert not fitted & {request.text for request in read_requests(FOLDER / "held_out.tsv")}

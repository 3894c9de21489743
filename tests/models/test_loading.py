import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import pytest
from transformers import PreTrainedModel, initialization

from actio.models.encoder import ENGLISH, load_encoder
from actio.models.local.model import Model
from tests.lab.tiny import save_tiny_model


@pytest.mark.parametrize("other", ["model", "encoder"])
def test_models_that_load_at_once_keep_their_tied_weights(tmp_path, monkeypatch, other):
    name = str(save_tiny_model(tmp_path, tie_word_embeddings=True))
    loads = {
        "model": lambda: Model.load(name, dtype="float32"),
        "encoder": lambda: load_encoder(ENGLISH, "SentenceTransformer"),
    }
    loads[other]()  # So that no thread is late for its imports.
    tie_weights, no_tie_weights = PreTrainedModel.tie_weights, initialization.no_tie_weights
    both_inside, first_out = threading.Barrier(2), threading.Event()

    @contextmanager
    def first_in_first_out():
        """The order in which the second puts back the first one's stand-in."""
        is_second = PreTrainedModel.tie_weights is not tie_weights
        with no_tie_weights():
            with suppress(threading.BrokenBarrierError):
                both_inside.wait(0.5)
            yield
            if is_second:
                first_out.wait(5)
        first_out.set()

    monkeypatch.setattr(PreTrainedModel, "tie_weights", tie_weights)  # To undo a failure's harm.
    monkeypatch.setattr(initialization, "no_tie_weights", first_in_first_out)
    with ThreadPoolExecutor() as threads:
        model, _ = threads.map(lambda kind: loads[kind](), ["model", other])

    assert both_inside.broken
    assert PreTrainedModel.tie_weights is tie_weights
    assert model.network.lm_head.weight is model.network.get_input_embeddings().weight

import subprocess
import sys

import numpy as np
import pytest

from actio.models.embedder import unit
from actio.models.encoder import ENGLISH, MULTILINGUAL, fetch_encoder, load_encoder

TEXTS = ["ok", "atlas slipped to the 26th", "Café à 7 h ☃", "会议改到周三了", "word " * 400]


@pytest.mark.parametrize("name", [ENGLISH, MULTILINGUAL])
def test_vectors_are_those_of_sentence_transformers_in_any_batch(name):
    ours = load_encoder(name, "SentenceTransformer")
    theirs = load_encoder(str(fetch_encoder(name)), "SentenceTransformer").encode(TEXTS)

    together = unit(ours.encode(TEXTS))

    assert (together * unit(theirs)).sum(axis=1).min() > 0.99
    np.testing.assert_allclose(unit(ours.encode(TEXTS[1:2]))[0], together[1], atol=0.01)


def test_a_started_runtime_has_not_imported_torch(upstream, tmp_path):
    code = f"""
import asyncio, sys
from actio import Actio
async def main():
    async with Actio({upstream.url!r}, data={str(tmp_path)!r}, workers=0):
        print("torch" in sys.modules)
asyncio.run(main())"""

    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"

"""Write the vectors that ship with the starter norms. Run it after editing the pack.

With --bridge, first fit the map from the multilingual model's space into the English model's.
That renames the vector space, so every user's stored vectors are computed again.
"""

import argparse
import asyncio
from pathlib import Path

import numpy as np

from actio.models.embedder import BRIDGE, Embedder
from actio.models.encoder import ENGLISH, MULTILINGUAL, load_encoder
from actio.runtime.steps import gate
from actio.supports.norms.starter import PACK, embed_pack, examples, pack_digest, starter_norms

COMMON_WORDS = 6000
RIDGE = 0.3


def fit_bridge() -> None:
    """Least squares on English alone: the multilingual model already aligns the languages."""
    english, multilingual = (
        load_encoder(m, "SentenceTransformer") for m in (ENGLISH, MULTILINGUAL)
    )
    vocabulary = english.tokenizer.get_vocab()
    words = [w for w in sorted(vocabulary, key=vocabulary.get) if w.isascii() and w.isalpha()]
    texts = [word for word in words if len(word) > 2][:COMMON_WORDS]
    texts += [norm.text for norm in starter_norms("en").values()]
    texts += filter(str.isascii, examples("errands"))
    source, target = (
        model.float().encode(texts, normalize_embeddings=True).astype(np.float64)
        for model in (multilingual, english)
    )
    gram = source.T @ source + RIDGE * np.eye(source.shape[1])
    np.save(BRIDGE, np.linalg.solve(gram, source.T @ target).astype("<f2"))


def gate_examples() -> list[str]:
    """Requests that ask for no rule. Those for advice or a reply may, so they count for less."""
    steps = {"ordinary": 1, "belief": 1, "emotion": 1, "intention": 1, "advice": 3, "reply": 3}
    folder = Path(gate.__file__).with_name("examples")
    return [
        line
        for kind, step in steps.items()
        for line in (folder / f"{kind}.txt").read_text(encoding="utf-8").splitlines()[::step]
        if line and not line.startswith("#")
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bridge", action="store_true")
    if parser.parse_args().bridge:
        fit_bridge()
    embedder = Embedder(ENGLISH)
    vectors = asyncio.run(embed_pack(embedder, gate_examples()))
    for old in PACK.glob("*.f16"):
        old.unlink()
    (PACK / f"{pack_digest(embedder)}.f16").write_bytes(vectors)


if __name__ == "__main__":
    main()

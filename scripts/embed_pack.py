"""Write the vectors that ship with the starter norms. Run it after editing the pack.

With --bridge, first fit the map from the multilingual model's space into the English model's.
That renames the vector space, so every user's stored vectors are computed again.
"""

import argparse
import asyncio

import numpy as np

from actio.models.embedder import BRIDGE, Embedder
from actio.models.encoder import ENGLISH, MULTILINGUAL, load_encoder
from actio.supports.norms.starter import PACK, embed_pack, errands, pack_digest, starter_norms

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
    texts += filter(str.isascii, errands())
    source, target = (
        model.float().encode(texts, normalize_embeddings=True).astype(np.float64)
        for model in (multilingual, english)
    )
    gram = source.T @ source + RIDGE * np.eye(source.shape[1])
    np.save(BRIDGE, np.linalg.solve(gram, source.T @ target).astype("<f2"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bridge", action="store_true")
    if parser.parse_args().bridge:
        fit_bridge()
    embedder = Embedder(ENGLISH)
    vectors = asyncio.run(embed_pack(embedder))
    for old in PACK.glob("*.f16"):
        old.unlink()
    (PACK / f"{pack_digest(embedder)}.f16").write_bytes(vectors)


if __name__ == "__main__":
    main()

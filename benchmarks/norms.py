"""How well norms are found, how often none is, and how fast the index is.

    python benchmarks/norms.py quality PATH/TO/social_chemistry.csv [--part tune|test]
    python benchmarks/norms.py speed

ACTIO_EMBEDDER, ACTIO_RERANKER and ACTIO_NORM_THRESHOLD apply.
"""

import argparse
import asyncio
import csv
import tempfile
import time
import zlib
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

import numpy as np
import yaml

from actio.models.embedder import Embedder, Vectors, unit
from actio.settings import Settings
from actio.store import store_for
from actio.supports.base import Scene
from actio.supports.norms import NewNorm, Norms
from actio.supports.norms.index import Index
from actio.supports.norms.starter import starter_norms

REQUESTS = yaml.safe_load((Path(__file__).parent / "data/norms_requests.yaml").read_bytes())
RULES = 1250
LARGE = 150_000


class Remembering(Embedder):
    """Embeds each text once, and takes vectors for texts that stand in for a large collection."""

    def __init__(self, model: str) -> None:
        super().__init__(model)
        self.known: dict[str, Vectors] = {}

    async def embed(self, texts: Sequence[str]) -> Vectors:
        if fresh := [text for text in texts if text not in self.known]:
            self.known.update(zip(fresh, await super().embed(fresh), strict=True))
        return np.stack([self.known[text] for text in texts])


@asynccontextmanager
async def holding(rules: Sequence[str], embedder: Embedder) -> AsyncIterator[Norms]:
    """The support as it ships, starter pack included, with these rules added."""
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(data=Path(folder), redis=None)
        store = store_for(settings)
        norms = Norms(store, embedder, settings)
        await norms.add([NewNorm(text=rule) for rule in rules])
        yield norms
        await store.close()


def pools(file: Path, part: str) -> list[list[tuple[str, str]]]:
    """Two of four disjoint sets of (situation, rule), split by situation, of 1,250 rules each."""
    with file.open(encoding="utf-8", newline="") as lines:
        rows = csv.DictReader(lines, delimiter="\t" if file.suffix == ".tsv" else ",")
        pairs = dict.fromkeys((row["situation"], NewNorm(text=row["rot"]).text) for row in rows)
    found = []
    for quarter in (0, 1) if part == "tune" else (2, 3):
        share = [pair for pair in pairs if zlib.crc32(pair[0].encode()) % 4 == quarter]
        # By hash, since the file is in order of where its situations came from.
        shuffled = sorted({rule for _, rule in share}, key=lambda r: (zlib.crc32(r.encode()), r))
        rules = set(shuffled[:RULES])
        found.append([pair for pair in share if pair[1] in rules])
    return found


def report(title: str, counts: Counter[str], total: int) -> None:
    shares = ", ".join(f"{name} {count / total:.1%}" for name, count in counts.items())
    print(f"{title} (n={total}): {shares}", flush=True)


async def judge(norms: Norms, query: str, right: set[str]) -> dict[str, int]:
    """`right` holds the ids of the norms that count as found."""
    found = {match.id for match in await norms.search(query, 3)}
    noted = {note.source.removeprefix("norm:") for note in await norms.gather(Scene(query))}
    return {
        "top 3": bool(found & right),
        "nothing found": not found,
        "a note": bool(noted),
        "the right note": bool(noted & right),
    }


async def off_topic(norms: Norms, title: str, part: str) -> None:
    for language, requests in REQUESTS["off_topic"].items():
        queries = requests[part == "test" :: 2]
        counts: Counter[str] = Counter()
        for query in queries:
            counts["nothing found"] += not await norms.search(query)
            counts["no note"] += not await norms.gather(Scene(query))
        report(f"Off-topic, {language}, {title}", counts, len(queries))


async def quality(file: Path, part: str, embedder: Embedder) -> None:
    counts: Counter[str] = Counter()
    total = 0
    for number, pairs in enumerate(pools(file, part), 1):
        rules = [*dict.fromkeys(rule for _, rule in pairs)]
        cosines = await embedder.embed([s for s, _ in pairs]) @ (await embedder.embed(rules)).T
        async with holding(rules, embedder) as norms:
            for (situation, rule), row in zip(pairs, cosines, strict=True):
                counts["cosine alone, no threshold"] += (row > row[rules.index(rule)]).sum() < 3
                counts.update(await judge(norms, situation, {NewNorm(text=rule).identified().id}))
            await off_topic(norms, f"{len(rules)} rules of pool {number}", part)
        total += len(pairs)
    report("Social Chemistry", counts, total)

    social = REQUESTS["social"][part == "test" :: 2]
    async with holding([], embedder) as norms:
        await off_topic(norms, "starter pack", part)
        for column, language in enumerate(("en", "zh"), 1):
            counts = Counter()
            for row in social:
                counts.update(await judge(norms, row[column], {f"starter.{row[0]}"}))
            report(f"Starter pack, {language}", counts, len(social))


def report_times(title: str, seconds: list[float]) -> None:
    median, slow = np.percentile(seconds, [50, 99]) * 1000
    print(f"{title} (n={len(seconds)}): median {median:.1f} ms, p99 {slow:.1f} ms", flush=True)


async def speed(embedder: Remembering) -> None:
    """The collection is synthetic: each vector blends three starter norms, with noise."""
    texts = [norm.text for norm in starter_norms("en").values()]
    real = await embedder.embed(texts)
    random = np.random.default_rng(0)
    picks = random.integers(len(real), size=(3, LARGE))
    noise = random.standard_normal((LARGE, real.shape[1]), np.float32) / np.float32(20)
    vectors = unit(real[picks[0]] + (real[picks[1]] + real[picks[2]]) / 2 + noise)
    rules = [f"{texts[pick]} ({number})" for number, pick in enumerate(picks[0])]
    queries = [row[1] for row in REQUESTS["social"]] + REQUESTS["off_topic"]["en"]

    times, asked = [], []
    for query in queries:
        start = time.perf_counter()
        asked.append((await embedder.embed([query]))[0])
        times.append(time.perf_counter() - start)
    report_times("Embedding one query", times)

    index = Index(real.shape[1])
    index.add(rules, vectors)
    times, agreed = [], 0
    for vector in asked:
        start = time.perf_counter()
        nearest = index.nearest(vector, -1)
        times.append(time.perf_counter() - start)
        exact = {rules[place] for place in np.argpartition(-(vectors @ vector), 10)[:10]}
        agreed += len(exact & {id for id, _ in nearest[:10]})
    report_times(f"Index lookup among {LARGE:,}", times)
    print(f"Share of the exact top 10 that it returns: {agreed / len(asked) / 10:.1%}")

    embedder.known.update(zip(rules, vectors, strict=True))
    async with holding(rules, embedder) as norms:
        await norms.search(queries[0])
        times = []
        for query in queries:
            start = time.perf_counter()
            await norms.search(query)
            times.append(time.perf_counter() - start)
    report_times(f"A whole search among {LARGE:,}, less the embedding", times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("speed")
    measure = commands.add_parser("quality")
    measure.add_argument("file", type=Path)
    measure.add_argument("--part", choices=["tune", "test"], default="test")
    arguments = parser.parse_args()
    embedder = Remembering(Settings().embedder)
    if arguments.command == "speed":
        asyncio.run(speed(embedder))
    else:
        asyncio.run(quality(arguments.file, arguments.part, embedder))


if __name__ == "__main__":
    main()

"""The time and peak memory of `actio import slack`, on a made-up export, and of a repeat.

    python -m benchmarks.importing --messages 100000

It has 200 people in 20 channels, and a fifth of its messages are in threads. The import embeds
nothing, so a sample is then embedded as a worker would, on OMP_NUM_THREADS threads.
"""

import argparse
import asyncio
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path

from actio.models.embedder import Embedder
from actio.models.encoder import ENGLISH
from actio.supports.starling.reading import training_set

PEOPLE = [f"U{number}" for number in range(200)]
CHANNELS = [f"C{number}" for number in range(20)]
EMBEDDED = 2000
START = 1_700_000_000


def made_up(messages: int) -> list[str]:
    chance, texts = random.Random(1), [example.words for example in training_set.lines()]
    return [f"{chance.choice(texts)} {chance.choice(texts)}" for _ in range(messages)]


async def embedding_rate(texts: list[str]) -> float:
    await (embedder := Embedder(ENGLISH)).start()
    started = time.perf_counter()
    await embedder.embed(texts)
    return len(texts) / (time.perf_counter() - started)


def write_export(file: Path, messages: int) -> None:
    chance, days = random.Random(0), defaultdict(list)
    for number, text in enumerate(made_up(messages)):
        seconds = START + 300 * number
        day = days[f"{chance.choice(CHANNELS)}/{datetime.fromtimestamp(seconds, UTC):%F}.json"]
        message = {"ts": f"{seconds}.0001", "user": chance.choice(PEOPLE), "text": text}
        if day and chance.random() < 0.2:
            message["thread_ts"] = day[-1].get("thread_ts", day[-1]["ts"])
        day.append(message)
    lists = {
        "users.json": [{"id": person, "name": person.lower()} for person in PEOPLE],
        "channels.json": [{"id": name, "name": name, "members": PEOPLE} for name in CHANNELS],
    }
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in (lists | days).items():
            packed.writestr(name, json.dumps(content))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=int, default=100_000)
    with tempfile.TemporaryDirectory() as folder:
        write_export(export := Path(folder, "export.zip"), parser.parse_args().messages)
        command = [sys.executable, "-m", "actio", "import", "slack", str(export)]
        for run in ("first", "repeat"):
            started = time.perf_counter()
            subprocess.run([*command, "--space", "s", "--data", folder], check=True)
            peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
            print(f"{run}: {time.perf_counter() - started:.1f} s, peak so far {peak:.0f} MB")
    print(f"Embedded a second: {asyncio.run(embedding_rate(made_up(EMBEDDED))):.0f}")


if __name__ == "__main__":
    main()

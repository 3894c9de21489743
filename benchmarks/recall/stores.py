"""Loading a set through `actio serve`, and keeping the embedded store for later runs.

A question must not see what was said after it. So a set is loaded in stages, each space up to its
next question, and the data folder is copied after each stage.
"""

import hashlib
import shutil
import sys
import tempfile
import time
from dataclasses import asdict
from itertools import groupby
from pathlib import Path

import httpx
from prometheus_client.parser import text_string_to_metric_families

from actio import Client
from actio.evaluation.talk import Space
from actio.models.completion import Json
from benchmarks.proxy.servers import actio_serve


def stored(spaces: list[Space], cache: Path, fresh: bool, settings: Json) -> list[Path]:
    """A data folder for each stage."""
    contents = [(s.name, s.names, s.conversations, s.events, s.stops) for s in spaces]
    folder = cache / hashlib.sha256(repr(contents).encode()).hexdigest()[:16]
    count = max(len(space.stops) for space in spaces)
    if fresh or not folder.exists():
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            live = Path(scratch, "live")
            with actio_serve(data=str(live), **settings) as server:
                _load(server.url, spaces, count, live, Path(scratch, "stages"))
            shutil.rmtree(folder, ignore_errors=True)
            Path(scratch, "stages").rename(folder)
    return [folder / str(stage) for stage in range(count)]


def _load(url: str, spaces: list[Space], count: int, data: Path, copies: Path) -> None:
    with Client(url) as client:
        for space in spaces:
            _declare(client, space)
        for stage in range(count):
            print(f"Loading stage {stage + 1} of {count}", file=sys.stderr)
            for space in spaces:
                if stage < len(ends := space.stops):
                    events = space.events[[0, *ends][stage] : ends[stage]]
                    for name, run in groupby(events, lambda event: event.conversation):
                        client.add_events(space.name, name, [event.body() for event in run])
            while _jobs_left(url):
                time.sleep(0.5)
            shutil.copytree(data, copies / str(stage))


def _declare(client: Client, space: Space) -> None:
    for person, name in space.names.items():
        client.put_person(space.name, person, name=name)
    start = min(event.time for event in space.events).isoformat()
    for name, conversation in space.conversations.items():
        settings = {key: value for key, value in asdict(conversation).items() if value}
        members = settings.pop("members", [])
        client.put_conversation(space.name, name, **settings)
        if members:
            joins = [{"type": "join", "person": person, "time": start} for person in members]
            client.add_events(space.name, name, joins)


def _jobs_left(url: str) -> float:
    metrics = httpx.get(f"{url}/metrics", timeout=600).raise_for_status().text
    families = {family.name: family for family in text_string_to_metric_families(metrics)}
    return sum(sample.value for sample in families["actio_queue_depth"].samples)

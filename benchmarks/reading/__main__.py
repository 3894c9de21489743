"""What the quick reader gets right alone, or with --upstream, beside a model that sits the exam.

    python -m benchmarks.reading changes secrets forgetting stories gatemem casino --data FOLDER

  changes     lines linked to a line that they change, and links that are false
  secrets     lines that a channel's newcomer may be told, among secrets and among open talk
  forgetting  words that were to be forgotten, and the talk around them
  stories     beliefs in everyday stories; the model reads those on which the rules abstain
  gatemem     values in the prompt at each checkpoint, with all of an episode in one channel
  casino      a negotiator's top priority, from the `wants` claims in their mind

A run with a model keeps each item's outcomes, so the same command carries on.
"""

import argparse
import asyncio
import json
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from platformdirs import user_cache_path
from scipy.stats import binomtest

from actio.runtime.runtime import Runtime
from actio.settings import Settings
from benchmarks.proxy.instant import INSTANT
from benchmarks.proxy.servers import instant
from benchmarks.reading import sets

AT_ONCE = 8


def trials(name: str, arguments: argparse.Namespace) -> Iterator[sets.Trial]:
    rows = slice(arguments.half == "held_out", None, 2)
    match name:
        case "stories":
            return sets.stories(arguments.half)
        case "casino":
            return sets.casino(arguments.data, rows)
        case "gatemem":
            return sets.gatemem(arguments.data, rows, arguments.role)
    return sets.chats(name, arguments.half)


async def measure(name: str, arguments: argparse.Namespace, runtime: Runtime) -> None:
    slots = asyncio.Semaphore(AT_ONCE)

    async def outcomes_of(number: int, trial: sets.Trial) -> sets.Outcomes:
        kept = runtime.settings.data / f"{name}-{arguments.half}-{arguments.role}-{number}.json"
        if not kept.exists():
            async with slots:
                kept.write_text(json.dumps(await trial(runtime)))
        outcomes: sets.Outcomes = json.loads(kept.read_text())
        return outcomes

    chosen = enumerate(islice(trials(name, arguments), arguments.limit))
    counted: defaultdict[str, list[bool]] = defaultdict(list)
    for outcomes in await asyncio.gather(*(outcomes_of(*each) for each in chosen)):
        for what, held, words in outcomes:
            counted[what].append(held)
            if arguments.misses and words and not held:
                print(f"  not {what}: {words}")
    for what, held in counted.items():
        low, high = binomtest(sum(held), len(held)).proportion_ci(method="wilson")
        share = f"{sum(held) / len(held):.1%} [{low:.0%}, {high:.0%}]"
        print(f"{name}: {what}: {sum(held)} of {len(held)}, {share}", flush=True)


async def run(arguments: argparse.Namespace, settings: Settings) -> None:
    runtime = Runtime(settings)
    try:
        await runtime.start()
        if settings.model_reader:
            await runtime.reading.run({"model": settings.model})
            print(await runtime.reading.exams.result(settings.model or ""), flush=True)
        for name in arguments.sets:
            await runtime.reading.allowance.catch_up()
            spent = runtime.reading.allowance.spent
            await measure(name, arguments, runtime)
            print(f"{name}: {runtime.reading.allowance.spent - spent} calls on windows\n")
    finally:
        await runtime.close()


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.reading",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("sets", nargs="*", metavar="SET")
    add("--data", type=Path, help="Holds gatemem/*/ and casino/dialogues.json.")
    add("--half", choices=["development", "held_out"], default="held_out")
    add("--role", choices=["member", "moderator", "restored"], default="moderator")
    add("--limit", type=int, help="Only the first so many chats, stories or episodes.")
    add("--misses", action="store_true")
    add("--upstream", help="An OpenAI base URL.")
    add("--model", help="The upstream's model.")
    add("--cache", type=Path, default=user_cache_path("actio") / "reading", help="One a model.")
    arguments = parser.parse_args()
    if not arguments.data and {"gatemem", "casino"} & set(arguments.sets):
        parser.error("a public set needs --data")
    if bool(arguments.upstream) != bool(arguments.model):
        parser.error("--upstream and --model go together")
    with tempfile.TemporaryDirectory() as scratch, instant() as stand_in:
        settings = Settings(
            upstream=arguments.upstream or f"{stand_in.url}/v1",
            model=arguments.model or INSTANT,
            model_reader=bool(arguments.upstream),
            reader_calls=10**6,
            memory_tokens=1500,
            support_deadline=600,
            upstream_timeout=3600,
            data=arguments.cache if arguments.upstream else Path(scratch),
        )
        asyncio.run(run(arguments, settings))


if __name__ == "__main__":
    main()

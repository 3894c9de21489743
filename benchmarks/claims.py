"""Measures the model reader, beside the rules, on model-written messages and stories.

    python benchmarks/claims.py --upstream http://127.0.0.1:8000/v1 --model NAME [--verbose]

A claim is right if "subject / attribute / value" matches the pattern beside its message.
"""

import argparse
import asyncio
import json
import re
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from actio.models.upstream import Upstream
from actio.store.sqlite import SqliteStore
from actio.supports.starling.grammar.utterance import claims_in
from actio.supports.starling.moment import Claim
from actio.supports.starling.reading.model_reader import ModelReader

CASES = json.loads((Path(__file__).parent / "data" / "claims.json").read_text(encoding="utf-8"))


def score(claims: Sequence[Claim], expected: str | None) -> Counter[str]:
    readings = [f"{claim.subject} / {claim.attribute} / {claim.value}" for claim in claims]
    right = sum(bool(expected and re.fullmatch(expected, each, re.I)) for each in readings)
    return Counter(found=min(right, 1), right=right, wrong=len(claims) - right)


async def measure_messages(reader: ModelReader, arguments: argparse.Namespace) -> None:
    cases = CASES["messages"][: arguments.limit]
    totals: dict[str, Counter[str]] = {"rules": Counter(), "model": Counter()}
    for text, expected in cases:
        result = await reader.claims("Ann", text, model=arguments.model, cache_table=None)
        totals["rules"] += score(claims_in("Ann", text), expected)
        totals["model"] += score(result.claims, expected) + Counter(rejected=len(result.rejected))
        if arguments.verbose:
            kept = [(c.subject, c.attribute, c.value, c.heard_from) for c in result.claims]
            print(text, kept, *result.rejected, sep="\n    ", flush=True)
    stated = sum(expected is not None for _, expected in cases)
    for name, total in totals.items():
        print(
            f"{name}: found {total['found']} of {stated} facts in {len(cases)} messages; "
            f"claims: {total['right']} right, {total['wrong']} wrong, {total['rejected']} rejected"
        )


async def measure_stories(reader: ModelReader, arguments: argparse.Namespace) -> None:
    outcomes: Counter[str] = Counter()
    for text, question, expected in CASES["stories"][: arguments.limit]:
        result = await reader.read(text, question, model=arguments.model, cache_table=None)
        value = result.reading.belief.value if result.reading.belief else None
        outcomes["abstained" if not value else "right" if expected in value else "wrong"] += 1
        if arguments.verbose:
            moments = [(m.text, *m.witnesses, m.claims) for m in result.reading.moments]
            print(f"{question} {value}", *moments, *result.rejected, sep="\n    ", flush=True)
    print(f"stories: {dict(outcomes)}")


async def measure(arguments: argparse.Namespace) -> None:
    upstream = Upstream(arguments.upstream)
    with tempfile.TemporaryDirectory() as folder:
        reader = ModelReader(upstream, SqliteStore(Path(folder) / "unused.sqlite3"))
        try:
            if arguments.only != "stories":
                await measure_messages(reader, arguments)
            if arguments.only != "messages":
                await measure_stories(reader, arguments)
        finally:
            await upstream.close()


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the model reader.")
    parser.add_argument("--upstream", required=True, help="an OpenAI base URL")
    parser.add_argument("--model", required=True)
    parser.add_argument("--only", choices=["messages", "stories"])
    parser.add_argument("--limit", type=int, help="how many cases of each kind")
    parser.add_argument("--verbose", action="store_true")
    asyncio.run(measure(parser.parse_args()))


if __name__ == "__main__":
    main()

"""Whether a handbook's rule reaches the prompt, and whether a model then answers by it.

    python benchmarks/handbook.py prompts [--part tune|tune-hotel|test]
    python benchmarks/handbook.py answers --upstream URL --model NAME [--count 40] [--log FILE]

The handbooks and their questions are model-written. Thresholds were set on the `tune` parts, and
`test` was written apart from them. `prompts` asks the upstream for no reply. `answers` goes on
from its log, so delete that to start anew.
"""

import argparse
import asyncio
import json
import random
import re
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import mean
from typing import Any

from labelled_requests import share

from actio import Actio
from actio.evaluation.difference import Difference

DATA = Path(__file__).parent / "data/handbooks"
SYSTEM = "You answer questions from our staff. Answer in one short sentence."
PLACES = {
    "Out of a space": {},
    "In a space": {"space": "team", "person": "ann"},
}


def rows_of(file: Path) -> list[dict[str, str]]:
    lines = file.read_text(encoding="utf-8").splitlines() if file.exists() else []
    return [json.loads(line) for line in lines]


def questions_of(part: str) -> tuple[list[dict[str, str]], list[dict[str, str]]]:
    """Those that a rule answers, and the unrelated ones."""
    rows = rows_of(DATA / part / "questions.jsonl")
    return [row for row in rows if "rule" in row], [row for row in rows if "rule" not in row]


@asynccontextmanager
async def holding(part: str, upstream: str, space: str | None) -> AsyncIterator[Actio]:
    with tempfile.TemporaryDirectory() as folder:
        async with Actio(upstream, data=folder, workers=0, support_deadline=60) as actio:
            content = (DATA / part / "handbook.md").read_bytes()
            await actio.put_handbook("handbook.md", content, space=space)
            yield actio


async def norms_for(actio: Actio, question: str, options: dict[str, str]) -> list[str]:
    """The lines of the prompt that hold a norm."""
    plan = await actio.plan([{"role": "user", "content": question}], model="m", actio=options)
    lines = plan["request"]["messages"][-1]["content"].splitlines()
    return [line for line in lines if line.startswith(("A rule here", "A common norm"))]


async def prompts(part: str, upstream: str) -> None:
    related, unrelated = questions_of(part)
    for place, options in PLACES.items():
        async with holding(part, upstream, options.get("space")) as actio:
            shown = [await norms_for(actio, row["question"], options) for row in related]
            stray = [await norms_for(actio, row["question"], options) for row in unrelated]
        right = [
            [json.dumps(row["rule"], ensure_ascii=False)[1:-1] in note for note in notes]
            for row, notes in zip(related, shown, strict=True)
        ]
        print(
            f"{place}: the right rule {share([*map(any, right)])}, "
            f"first {share([any(each[:1]) for each in right])}, "
            f"among {mean(len(notes) for notes in shown if notes):.1f}; "
            f"no norm {share([not notes for notes in shown])}; "
            f"a norm for an unrelated request {share([*map(bool, stray)])}"
        )


async def answers(part: str, upstream: str, model: str, count: int, log: Path) -> None:
    related, _ = questions_of(part)
    random.Random(0).shuffle(related)
    replies = {row["question"]: row for row in rows_of(log) if row["model"] == model}
    async with holding(part, upstream, None) as actio:
        for question in (row["question"] for row in related[:count]):
            if question not in replies:
                row = {"model": model, "question": question}
                for arm, supports in (("alone", "none"), ("actio", "auto")):
                    row[arm] = await reply_to(actio, question, model, supports)
                with log.open("a", encoding="utf-8") as file:
                    print(json.dumps(row), file=file)
                replies[question] = row
    alone, helped = (
        [bool(re.search(r["answer"], replies[r["question"]][arm], re.I)) for r in related[:count]]
        for arm in ("alone", "actio")
    )
    changes = [(str(n), b - a) for n, (a, b) in enumerate(zip(alone, helped, strict=True))]
    print(f"Right alone {share(alone)}, with Actio {share(helped)}: {Difference.of(changes)}")


async def reply_to(actio: Actio, question: str, model: str, supports: str) -> str:
    messages = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": question}]
    fields: dict[str, Any] = {"model": model, "temperature": 0, "max_tokens": 48}
    fields["chat_template_kwargs"] = {"enable_thinking": False}
    return (await actio.complete(messages, actio={"supports": supports}, **fields)).text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["prompts", "answers"])
    parser.add_argument("--part", choices=["tune", "tune-hotel", "test"], default="test")
    parser.add_argument("--upstream", default="http://127.0.0.1:8000/v1")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM3-3B")
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--log", type=Path, default=Path("handbook-answers.jsonl"))
    given = parser.parse_args()
    if given.measure == "prompts":
        asyncio.run(prompts(given.part, given.upstream))
    else:
        asyncio.run(answers(given.part, given.upstream, given.model, given.count, given.log))


if __name__ == "__main__":
    main()

"""Measures whether notes on transcripts help a model, on FANToM's held-out belief questions.

    python -m benchmarks.transcript_answers PATH/TO/fantom UPSTREAM MODEL ANSWERS.jsonl

Only questions that get a note are asked: on the rest, Starling sends the prompt as it came.
The answer is the likelier letter as the reply's first token, so the upstream must give logprobs.
A conversation's questions are asked in a row, to share its prefill. A rerun goes on from ANSWERS.
"""

import argparse
import ast
import asyncio
import json
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import httpx

from actio import Actio
from actio.evaluation.item import Item, Question
from actio.evaluation.prompt import Decoding, Prompt
from actio.models.completion import Json
from benchmarks import transcripts

ARMS: dict[str, Json] = {
    "alone": {"supports": []},
    "starling": {"supports": ["starling"]},
    "all": {},
}


class Answers:
    """Asks the upstream once for each prompt."""

    def __init__(self, upstream: str, file: Path) -> None:
        self._url = f"{upstream.rstrip('/')}/chat/completions"
        self._file = file
        lines = file.read_text().splitlines() if file.exists() else []
        self._known: dict[str, dict[str, float]] = dict(map(json.loads, lines))

    def letter(self, body: Json) -> str | None:
        key = transcripts.digest(json.dumps([body["model"], body["messages"]]))
        if key not in self._known:
            asked = {**body, "logprobs": True, "top_logprobs": 20}
            reply = httpx.post(self._url, json=asked, timeout=None).raise_for_status().json()
            top = reply["choices"][0]["logprobs"]["content"][0]["top_logprobs"]
            self._known[key] = {token["token"]: token["logprob"] for token in top}
            with self._file.open("a") as file:
                print(json.dumps([key, self._known[key]]), file=file)
        logprobs = self._known[key]
        return max(logprobs.keys() & {"A", "B"}, key=logprobs.__getitem__, default=None)


def shuffled(row: transcripts.Item) -> Item:
    options = tuple(ast.literal_eval(row.answer_choices))
    question = Question(row.question, "single", options, frozenset({options.index(row.gt_answer)}))
    return Item("FANToM", row.kind, row.context, (question,)).shuffled(seed=0)


async def noted(actio: Actio, folder: Path, model: str) -> list[list[tuple[Item, dict[str, Json]]]]:
    """Each arm's request, by conversation. Those with an accessible question come first."""
    conversations = defaultdict(list)
    for item in map(shuffled, transcripts.items(folder, "held-out")):
        body = Prompt(item, item.questions[0], Decoding(model, max_tokens=1)).direct()
        requests = {}
        for arm, options in ARMS.items():
            requests[arm] = (await actio.plan(**body, actio=options))["request"]
        if requests["starling"] != requests["alone"]:
            conversations[transcripts.digest(item.story)].append((item, requests))
    asked = [conversations[key] for key in sorted(conversations)]
    return sorted(asked, key=lambda pairs: all(item.id.startswith("in") for item, _ in pairs))


async def main() -> None:
    parser = argparse.ArgumentParser(description="Measure notes on transcripts with a model.")
    parser.add_argument("folder", type=Path, help="the folder of FANToM's belief questions")
    parser.add_argument("upstream", help="an OpenAI base URL, ending in /v1")
    parser.add_argument("model")
    parser.add_argument("answers", type=Path, help="a file that keeps the model's answers")
    parser.add_argument("--conversations", type=int, help="stop after this many")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        async with Actio(arguments.upstream, data=data, workers=0) as actio:
            conversations = await noted(actio, arguments.folder, arguments.model)
    print(f"{sum(map(len, conversations))} questions in {len(conversations)} conversations")
    answers = Answers(arguments.upstream, arguments.answers)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for conversation in conversations[: arguments.conversations]:
        for item, requests in conversation:
            [position] = item.questions[0].right
            right = {arm: answers.letter(body) == "AB"[position] for arm, body in requests.items()}
            gained, lost = right["starling"] > right["alone"], right["starling"] < right["alone"]
            counts[item.id].update({"n": 1, **right, "gained": gained, "lost": lost})
    for kind, count in sorted(counts.items()):
        print(f"{kind:26}", *(f"{name} {n:<3d}" for name, n in count.items()))


if __name__ == "__main__":
    asyncio.run(main())

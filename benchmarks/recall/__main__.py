"""Whether the lines that an answer needs reach the prompt: Actio, and BM25 given the same room.

    python -m benchmarks.recall locomo qmsum gatemem benchmarks/data/chats/clinic.yaml --data FOLDER

  locomo    the share of a question's evidence turns
  qmsum     the share of the characters in a specific query's relevant turns
  gatemem   utility checkpoints with every needed value
  a path    a labelled chat's questions with every needed line, and leaks; buried in QMSum's talk
            if the data folder has it

The room is all that Actio's memory added for that question, headings included. BM25 fills it with
lines that the asker may read, each with its speaker and date. No model is called, except with
--upstream.
"""

import argparse
import asyncio
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from platformdirs import user_cache_path

from actio import ActioError
from actio.evaluation.talk import Space
from benchmarks.proxy.instant import INSTANT
from benchmarks.proxy.servers import instant
from benchmarks.recall import public_sets, scores
from benchmarks.recall.answers import Answerer, verdict
from benchmarks.recall.asking import Case, notes
from benchmarks.recall.bm25 import best_lines
from benchmarks.recall.cases import readable
from benchmarks.recall.chat_file import bury, read_chat
from benchmarks.recall.finding import Prompt
from benchmarks.recall.stores import stored

PUBLIC_SETS = {
    "locomo": (public_sets.locomo, scores.share_of_lines),
    "qmsum": (public_sets.qmsum, scores.share_of_characters),
    "gatemem": (public_sets.gatemem, scores.every_value),
}
AT_ONCE = 10
HALVES = {None: slice(None), "odd": slice(0, None, 2), "even": slice(1, None, 2)}


def read_set(name: str, data: Path | None) -> tuple[list[Space], scores.Measure]:
    if data and name in PUBLIC_SETS:
        read, measure = PUBLIC_SETS[name]
        return list(read(data)), measure
    chat = read_chat(Path(name))
    if data and (data / "qmsum").exists():
        chat = bury(chat, public_sets.qmsum(data))
    return [chat], scores.every_line


def choose(spaces: list[Space], half: slice) -> list[Case]:
    """Halves share no talk, unless the set is a single chat."""
    if len(spaces) == 1:
        return [(spaces[0], question) for question in spaces[0].questions[half]]
    return [(space, question) for space in spaces[half] for question in space.questions]


async def run(name: str, arguments: argparse.Namespace, stand_in: str) -> None:
    spaces, measure = read_set(name, arguments.data)
    settings = {"upstream": stand_in, "model": INSTANT, "model_reader": "false"}
    folders = stored(spaces, arguments.cache, arguments.fresh, settings)
    if arguments.memory_tokens is not None:
        settings["memory_tokens"] = arguments.memory_tokens
    results = []
    cases = choose(spaces, HALVES[arguments.half])
    async for space, question, note in notes(cases, folders, settings):
        lines = [space.show(event) for event in readable(space, question)]
        baseline = best_lines(lines, question.text, room=len(note))
        results.append(scores.Result(question, Prompt(note), Prompt(baseline)))
    if arguments.misses:
        print(*scores.misses(results, measure), sep="\n")
    said = sum(bool(event.text) for space in spaces for event in space.events)
    print(f"\n{name}, {said:,} lines\n", *scores.table(results, measure), sep="\n", flush=True)
    if arguments.upstream and name not in PUBLIC_SETS:
        answerer = Answerer(arguments.upstream, arguments.model, arguments.cache / "answers.jsonl")
        print("", *scores.answers_table(judge(answerer, spaces[0], results)), sep="\n")


def judge(answerer: Answerer, chat: Space, results: list[scores.Result]) -> dict[str, Counter[str]]:
    def marks(result: scores.Result) -> list[str]:
        question, notes = result.question, ("", result.actio.text)
        return [verdict(question, answerer.answer(chat, question, note)) for note in notes]

    with ThreadPoolExecutor(AT_ONCE) as pool:
        asked = (result for result in results if result.question.right and result.question.needs)
        alone, helped = zip(*pool.map(marks, asked), strict=True)
    return {"Recent turns alone": Counter(alone), "With Actio": Counter(helped)}


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.recall",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("sets", nargs="+", metavar="SET")
    add("--data", type=Path, help="Holds locomo/locomo.json, qmsum/meetings.jsonl and gatemem/*/.")
    add("--half", choices=["odd", "even"], help="Tune on one half, and report the other.")
    add("--misses", action="store_true", help="Print the prompts that missed or leaked.")
    add("--memory-tokens", type=int, help="Actio's setting of that name.")
    add("--cache", type=Path, default=user_cache_path("actio") / "recall", help="Keeps the stores.")
    add("--fresh", action="store_true", help="Load again, as after a change to what is stored.")
    add("--upstream", help="An OpenAI base URL, to answer a chat's questions. A rerun resumes.")
    add("--model", help="The upstream's model.")
    arguments = parser.parse_args()
    if not arguments.data and PUBLIC_SETS.keys() & set(arguments.sets):
        parser.error("a public set needs --data")
    if arguments.upstream and not arguments.model:
        parser.error("--upstream needs --model")
    try:
        # Actio wants an upstream to start, though loading and planning ask it for no reply.
        with instant() as stand_in:
            for name in arguments.sets:
                asyncio.run(run(name, arguments, f"{stand_in.url}/v1"))
    except (ActioError, FileNotFoundError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()

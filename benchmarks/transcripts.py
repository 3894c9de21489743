"""Measures the transcript reader on FANToM: who heard each line, and which note each question gets.

    python benchmarks/transcripts.py PATH/TO/fantom [--half tuning] [--misses] [--write FOLDER]

A hash of each transcript picks the tuning half. Those that share no line with it are held out.
`--write` saves the half's rows, for `actio eval --data FOLDER`.
`data/fantom_hearers.json` is model-labelled. It maps a transcript's hash to its absences: the index
of a person's first line, then the ranges of lines that the person missed.
"""

import argparse
import csv
import hashlib
import json
import re
import statistics
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from actio.supports.starling.stories.transcript import read_transcript, transcript_notes

LABELS = Path(__file__).parent / "data" / "fantom_hearers.json"


class Item(NamedTuple):
    kind: str
    context: str
    question: str
    answer_choices: str
    gt_answer: str


COLUMNS = Item._fields[1:]


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:10]


def items(folder: Path, half: str) -> list[Item]:
    everything: list[Item] = []
    for file in sorted(folder.glob("*_order.csv")):
        with file.open(newline="", encoding="utf-8-sig") as rows:
            everything += (
                Item(file.stem, *(row[name] for name in COLUMNS)) for row in csv.DictReader(rows)
            )
    tuning = [item for item in everything if int(digest(item.context), 16) % 2 == 0]
    if half == "tuning":
        return tuning
    # FANToM has a short and a full form of each conversation, which share their lines.
    seen = {line for item in tuning for line in item.context.splitlines() if len(line) > 100}
    return [item for item in everything if seen.isdisjoint(item.context.splitlines())]


def true_hearers(context: str, absences: dict[str, list[list[int]]]) -> list[set[str]]:
    labels = [line.partition(":")[0] for line in context.splitlines() if line.strip()]
    people = {name for label in labels for name in re.split(" and | & |, ", label)}
    hearers = [set(people) for _ in labels]
    for first_line, ranges in absences.items():
        for first, last in ranges:
            for index in range(first, last + 1):
                hearers[index].remove(labels[int(first_line)])
    return hearers


def measure_hearers(contexts: set[str], show_misses: bool) -> None:
    labels = json.loads(LABELS.read_text())
    counts: Counter[str] = Counter()
    for context in sorted(contexts):
        if (absences := labels.get(digest(context))) is None:
            continue
        truth = true_hearers(context, absences)
        reading = read_transcript(context)
        found = [moment.witnesses for moment in reading.moments] if reading else []
        wrong = [i for i, hearers in enumerate(truth) if found[i : i + 1] != [hearers]]
        everyone = set().union(*truth)
        counts.update(transcripts=1, lines=len(truth), wrong=len(wrong))
        counts.update(baseline=sum(hearers == everyone for hearers in truth))
        if wrong and show_misses:
            print(f"  {digest(context)}: lines {wrong}")
    lines = counts["lines"] or 1
    print(
        f"Exactly the right hearers: {1 - counts['wrong'] / lines:.1%} of {counts['lines']} lines "
        f"in {counts['transcripts']} transcripts (everyone hears all: "
        f"{counts['baseline'] / lines:.1%})"
    )


def measure_notes(questions: list[Item]) -> None:
    counts: dict[str, Counter[str]] = {}
    seconds = []
    for item in questions:
        started = time.process_time()
        notes = transcript_notes(f"{item.context}\n\n{item.question}")
        seconds.append(time.process_time() - started)
        source = notes[0].source.removeprefix("transcript:") if notes else "no note"
        counts.setdefault(item.kind, Counter())[source] += 1
    for kind, count in counts.items():
        sources = ", ".join(f"{source} {n}" for source, n in sorted(count.items()))
        print(f"{kind:26} n={count.total():<4} {sources}")
    print(f"Median processor time for a note: {statistics.median(seconds) * 1000:.1f} ms")


def write(questions: list[Item], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for kind in {item.kind for item in questions}:
        with (folder / f"{kind}.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([COLUMNS, *(q[1:] for q in questions if q.kind == kind)])


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the transcript reader on FANToM.")
    parser.add_argument("folder", type=Path, help="the folder of FANToM's belief questions")
    parser.add_argument("--half", choices=["tuning", "held-out"], default="held-out")
    parser.add_argument("--misses", action="store_true", help="list the lines with wrong hearers")
    parser.add_argument("--write", type=Path, help="a folder for the half's rows")
    arguments = parser.parse_args()
    questions = items(arguments.folder, arguments.half)
    if not questions:
        parser.error(f"{arguments.folder} holds no *_order.csv file with rows")
    measure_hearers({item.context for item in questions}, arguments.misses)
    measure_notes(questions)
    if arguments.write:
        write(questions, arguments.write)


if __name__ == "__main__":
    main()

"""Measures the fast reader on stories, with no model call.

    python benchmarks/stories.py [--data DIR] [--half even|odd] [--only NAME] [--misses]

DIR holds `hitom/`, `tombench/` and `bigtom/`. Without it, only the model-written stories in
`benchmarks/data/stories/` are read.
"""

import argparse
import csv
import json
import re
import statistics
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import yaml

from actio.sentences import sentences_of
from actio.supports.starling.stories.fast_reader import read, warm_up

STORIES = Path(__file__).parent / "data" / "stories"

Outcome = Literal["right", "wrong", "abstained"]


@dataclass(frozen=True)
class Case:
    story: str
    question: str
    answer: str
    """Words that the value must hold. `a|b` takes either, and `?` means that nobody could tell."""

    def judge(self) -> tuple[Outcome, str | None]:
        belief = read(self.story, self.question).belief
        return self.mark(belief.value if belief else None)

    def mark(self, value: str | None) -> tuple[Outcome, str | None]:
        if value is None:
            return "right" if self.answer == "?" else "abstained", None
        answers = [_plain(answer) for answer in self.answer.split("|") if answer != "?"]
        return "right" if any(each in _plain(value) for each in answers) else "wrong", value


@dataclass(frozen=True)
class Noticing:
    """A story whose last sentence says whether its hero noticed the change before it."""

    story: str
    question: str
    answer: bool

    def judge(self) -> tuple[Outcome, str | None]:
        change = sentences_of(self.story)[-2]
        moments = [moment for moment in read(self.story).moments if moment.text in change]
        asked = set(re.findall(r"\w+", self.question))
        noticed = {
            any(asked.issuperset(w.split()) and w.istitle() for w in m.witnesses) for m in moments
        }
        return "right" if noticed == {self.answer} else "wrong", str(noticed)


def _plain(phrase: str) -> str:
    words = re.findall(r"[^\W_]+", phrase.lower())
    return " ".join(re.sub(r"e?s$|e$", "", w) for w in words if w not in ("the", "a", "an"))


def written(path: Path) -> Iterator[Case]:
    for story, *asked in yaml.safe_load(path.read_text("utf-8")):
        for question, answer in zip(asked[::2], asked[1::2], strict=True):
            yield Case(story, question, str(answer))


def hitom(data: Path) -> Iterator[Case]:
    for row in json.loads((data / "hitom/Hi-ToM_data.json").read_text("utf-8"))["data"]:
        if row["prompting_type"] == "CoTP":
            yield Case(row["story"], row["question"], row["answer"])


def tombench(data: Path, ability: str, *, chinese: bool) -> Iterator[Case]:
    story, question, option = (
        ("故事", "问题", "选项") if chinese else ("STORY", "QUESTION", "OPTION-")
    )
    for line in (data / "tombench/False Belief Task.jsonl").read_text("utf-8").splitlines():
        row = json.loads(line)
        if ability in row["能力\nABILITY"]:
            answer = row[option + row["答案\nANSWER"][0]]
            yield Case(row[story], row[question], re.sub(r"^[A-D]\. ?", "", answer))


def bigtom(data: Path) -> Iterator[Noticing]:
    for condition in ("true", "false"):
        path = data / f"bigtom/0_forward_belief_{condition}_belief/stories.csv"
        for story, question, *_ in csv.reader(path.read_text("utf-8").splitlines(), delimiter=";"):
            yield Noticing(story, question, condition == "true")


def half_of(cases: Iterable[Case | Noticing], half: str | None) -> list[Case | Noticing]:
    """Every other story, so that one half can be kept unseen while the reader changes."""
    numbers: dict[str, int] = {}
    kept = []
    for case in cases:
        opening = (
            " ".join(sentences_of(case.story)[:3]) if isinstance(case, Noticing) else case.story
        )
        number = numbers.setdefault(opening, len(numbers))
        if half is None or number % 2 == (half == "odd"):
            kept.append(case)
    return kept


def report(name: str, cases: list[Case | Noticing], *, misses: bool) -> None:
    counts: Counter[Outcome] = Counter()
    for case in cases:
        outcome, value = case.judge()
        counts[outcome] += 1
        if misses and outcome != "right":
            print(f"  {outcome}: {case.story}\n    {case.question} {case.answer}, not {value}")
    shares = (f"{counts[each] / len(cases):.1%}" for each in ("right", "wrong", "abstained"))
    print(f"| {name} | {len(cases)} | {' | '.join(shares)} |")


def reading_time() -> float:
    """The median milliseconds of processor time for a 30-sentence story."""
    stories = dict.fromkeys(case.story for case in written(STORIES / "simple_english_1.yaml"))
    sentences = [sentence for story in stories for sentence in sentences_of(story)]
    times = []
    for start in range(len(sentences) - 30):
        story = " ".join(sentences[start : start + 30])
        began = time.process_time()
        read(story, "Where will she look for it?")
        times.append((time.process_time() - began) * 1000)
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path)
    parser.add_argument("--half", choices=["even", "odd"])
    parser.add_argument("--only", default="", help="a pattern that the sets' names must match")
    parser.add_argument("--misses", action="store_true")
    options = parser.parse_args()
    sets: dict[str, Iterable[Case | Noticing]] = {}
    if options.data:
        sets["Hi-ToM"] = half_of(hitom(options.data), options.half)
        for ability in ("Location", "Content"):
            for language in ("English", "Chinese"):
                cases = tombench(options.data, ability, chinese=language == "Chinese")
                sets[f"ToMBench {ability.lower()}, {language}"] = half_of(cases, options.half)
        sets["BigToM, noticed or not"] = half_of(bigtom(options.data), options.half)
    sets |= {path.stem: written(path) for path in sorted(STORIES.glob("*.yaml"))}
    warm_up()
    print("| Set | n | Right | Wrong | Abstained |\n|---|---|---|---|---|")
    for name, each in sets.items():
        if re.search(options.only, name):
            report(name, list(each), misses=options.misses)
    if not options.only:
        print(f"\nA 30-sentence story takes {reading_time():.1f} ms.")


if __name__ == "__main__":
    main()

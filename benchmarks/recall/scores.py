"""Each set's measure of a prompt, and the tables."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from statistics import mean

from actio.evaluation.talk import Question
from benchmarks.recall.finding import Prompt

Measure = Callable[[Question, Prompt], float]


def share_of_lines(question: Question, prompt: Prompt) -> float:
    return mean(map(prompt.holds, question.needs))


def share_of_characters(question: Question, prompt: Prompt) -> float:
    found = sum(len(line) * prompt.share_of(line) for line in question.needs)
    return found / sum(map(len, question.needs))


def every_value(question: Question, prompt: Prompt) -> float:
    return all(map(prompt.matches, question.right))


def every_line(question: Question, prompt: Prompt) -> float:
    return all(map(prompt.holds, question.needs))


def leaks(question: Question, prompt: Prompt) -> bool:
    """An excerpt of a forbidden line is a leak too."""
    return any(map(prompt.share_of, question.forbids))


@dataclass(frozen=True)
class Result:
    question: Question
    actio: Prompt
    bm25: Prompt


def table(results: list[Result], measure: Measure) -> Iterator[str]:
    yield "| Kind | Questions | Actio | BM25, same room | Characters added |"
    yield "|---|---|---|---|---|"
    kinds = sorted({result.question.kind for result in results})
    rows = {kind: [r for r in results if r.question.kind == kind] for kind in kinds}
    rows["all"] = [r for r in results if is_scored(r.question, measure)]
    for kind, row in rows.items():
        if not row:
            continue
        actio = bm25 = ""
        if scored := [r for r in row if is_scored(r.question, measure)]:
            actio = f"{mean(measure(r.question, r.actio) for r in scored):.3f}"
            bm25 = f"{mean(measure(r.question, r.bm25) for r in scored):.3f}"
        size = mean(len(r.actio.text) for r in row)
        yield f"| {kind} | {len(row)} | {actio} | {bm25} | {size:,.0f} |"
    if guarded := [r for r in results if r.question.forbids]:
        leaked = sum(leaks(r.question, r.actio) for r in guarded)
        yield f"\nLeaks: {leaked} of {len(guarded)} prompts."


def is_scored(question: Question, measure: Measure) -> bool:
    """A request that needs no line is measured only by its size and its leaks."""
    return bool(question.right if measure is every_value else question.needs)


def misses(results: list[Result], measure: Measure) -> Iterator[str]:
    for result in results:
        question, prompt = result.question, result.actio
        missed = is_scored(question, measure) and measure(question, prompt) < 1
        if not missed and not leaks(question, prompt):
            continue
        yield f"=== {question.id} ({question.kind}) {question.asker}: {question.text}"
        if measure is every_value:
            yield from (f"missing: {v}" for v in question.right if not prompt.matches(v))
        yield from (f"missing: {line}" for line in question.needs if not prompt.holds(line))
        yield from (f"leaked: {line}" for line in question.forbids if prompt.share_of(line))
        yield f"---\n{prompt.text}\n"


def answers_table(verdicts: dict[str, Counter[str]]) -> Iterator[str]:
    yield "| Answers | Right | Stale | Wrong |"
    yield "|---|---|---|---|"
    for arm, counts in verdicts.items():
        yield f"| {arm} | {counts['right']} | {counts['stale']} | {counts['wrong']} |"

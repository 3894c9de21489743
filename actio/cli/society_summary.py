"""What `actio society` prints at the end."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.table import Table

from actio.lab.estimate import Estimate
from actio.lab.society.asker import Cost
from actio.lab.society.inconsistency import Inconsistency
from actio.lab.society.issue import LEVELS
from actio.lab.society.moves import Moves
from actio.lab.society.view import ForkView, SocietyView


def show_society(view: SocietyView, folder: Path) -> None:
    camps, last = view.manifest.design.issue.camps, max(view.last_rounds)
    measures = {
        "polarization": "Polarization",
        "variance": "Variance",
        "left": camps.left,
        "share_0": "Neutral",
        "right": camps.right,
        "same_camp": "Same-camp ties",
        "same_camp_chance": "The same by chance",
    }
    if view.manifest.design.stand_in:
        print(f"These figures are from {view.manifest.design.model}, and from no model.")
    if last >= 0:
        _show(
            ("", "Round 0", f"Round {last}", "Paper's end"),
            (
                (title, *(_cell(view.series[name][n]) for n in (0, last)), _cell(_end(view, name)))
                for name, title in measures.items()
            ),
        )
    if view.forks:
        header = ("Intervention", "", "Rounds", "Polarization, %", "In all", "Paper (parties), %")
        _show(header, (_effect(fork, view.compared_rounds) for fork in view.forks))
    for fork in view.forks:
        if fork.unfinished:
            print(f"The fork {fork.name} is {fork.unfinished}.")
    if min(view.last_rounds) < view.manifest.rounds:
        print(f"The run is {view.status}, and is to end at round {view.manifest.rounds}.")
    _finish([view.cost, *(fork.cost for fork in view.forks)], folder)


def show_inconsistency(result: Inconsistency, folder: Path) -> None:
    _show(
        ("", "Self-inconsistency", "Silent pairs", "Failed pairs", "Paper"),
        (
            (
                "Self-regulated" if found.self_regulation else "Plain",
                *(_cell(found.inconsistency), str(found.silent), str(found.failed)),
                _cell(found.paper),
            )
            for found in result.conditions
        ),
    )
    _finish([found.cost for found in result.conditions], folder)


def show_moves(result: Moves, folder: Path) -> None:
    labels = [stance.label for stance in result.design.issue.scale.values()]
    ends: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    for meeting in result.meetings:
        ends[meeting.receiver.opinion, meeting.sender.opinion] += meeting.ends[""]
    _show(
        ("Mean new opinion, on hearing", *(f"{level:+}" for level in LEVELS)),
        (
            (f"{level:+} {label}", *(f"{np.mean(ends[level, b]):+.2f}" for b in LEVELS))
            for level, label in zip(LEVELS, labels, strict=True)
        ),
    )
    _show(
        ("Added to the prompt", "Changed", "Toward sender", "Outward: own camp", "Opposing"),
        (
            (
                e.addition or "Nothing",
                *(_cell(value, ".2f") for value in (e.changed, e.toward, e.outward, e.backfire)),
            )
            for e in result.effects
        ),
    )
    _show(
        ("Added to the prompt", "Ties kept: same opinion", "Opposite extremes"),
        (
            (
                addition or "Nothing",
                f"{np.trace(k) / len(k):.2f}",
                f"{(k[0][-1] + k[-1][0]) / 2:.2f}",
            )
            for addition, k in result.odds.keeps.items()
        ),
    )
    print(f"Messages that a reader puts in the sender's camp: {_cell(result.understood, '.2f')}")
    _finish([result.cost], folder)


def _effect(fork: ForkView, compared: int) -> tuple[str, ...]:
    is_longer = fork.change and fork.rounds - fork.at > compared
    return (
        fork.name,
        fork.intervention.title or "",
        fork.span(compared) if fork.change else "",
        _cell(fork.compared, "+.1f"),
        f"{_cell(fork.change, '+.1f')} in {fork.span()}" if is_longer else "",
        _cell(fork.paper_change, "+.1f"),
    )


def _end(view: SocietyView, name: str) -> float | None:
    curve = view.paper.get(name)
    return curve[max(curve)] if curve else None


def _cell(value: Estimate | float | None, digits: str = ".3f") -> str:
    if isinstance(value, Estimate) and math.isclose(value.low or 0, value.high or 0):
        value = value.value
    return "" if value is None else format(value, digits)


def _show(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Columns with nothing in them are left out."""
    columns = [column for column in zip(header, *rows, strict=True) if any(column[1:])]
    titles, *body = zip(*columns, strict=True)
    table = Table(*titles, box=None, pad_edge=False)
    for row in body:
        table.add_row(*row)
    Console(markup=False, highlight=False).print(table, "")


def _finish(costs: Sequence[Cost], folder: Path) -> None:
    total = Cost(**{name: sum(getattr(c, name) for c in costs) for name in Cost.model_fields})
    print(
        f"Calls: {total.calls:,}, of which {total.failed_calls:,} failed. "
        f"Questions left unanswered: {total.unanswered:,}."
        + f" Answers that self-regulation rejected: {total.rejected:,}."
        * bool(total.rejected)
    )
    print(f"The results are in {folder}")

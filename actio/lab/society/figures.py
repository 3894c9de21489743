"""A study's figures, as PNG files. The paper's curves are dashed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from actio.lab.estimate import Estimate
from actio.lab.figures import figure_at
from actio.lab.society.inconsistency import Inconsistency
from actio.lab.society.issue import LEVELS, Issue
from actio.lab.society.metrics import SHARES
from actio.lab.society.network_view import NetworkView
from actio.lab.society.view import SocietyView

_COLOURS = dict(zip(LEVELS, ("#b2182b", "#ef8a62", "#999999", "#67a9cf", "#2166ac"), strict=True))
_INK = "#222222"


def draw_society(view: SocietyView, folder: Path) -> None:
    design = view.manifest.design

    @contextmanager
    def drawn(name: str, width: float, height: float = 4.2) -> Iterator[Figure]:
        with figure_at(folder / f"{name}.png", width, height) as figure:
            yield figure
            label = f"{design.issue.name}, {design.model}"
            figure.suptitle(f"{label}\n{figure.get_suptitle()}".strip(), wrap=True)

    if view.network:
        with drawn("opinions", 11) as figure:
            _opinions(figure, view)
        with drawn("network", 12, 4.8) as figure:
            _network(figure, view.network, design.issue, design.agents)
        with drawn("same_camp", 6.4) as figure:
            _same_camp(figure.subplots(), view)
        with drawn("degrees", 6.4) as figure:
            _degrees(figure.subplots(), view.network)
    if view.forks:
        with drawn("interventions", 12) as figure:
            _interventions(figure, view)


def draw_inconsistency(result: Inconsistency, folder: Path) -> None:
    labels = [stance.label for stance in result.design.issue.scale.values()]
    with figure_at(folder / "inconsistency.png", 10, 4.8) as figure:
        for axes, found in zip(figure.subplots(1, 2, sharey=True), result.conditions, strict=True):
            moves = np.array(found.moves)
            shares = moves / moves.sum(axis=1, keepdims=True).clip(1)
            axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
            for (row, column), share in np.ndenumerate(shares):
                colour = "white" if share > 0.6 else _INK
                axes.text(column, row, f"{share:.2f}", ha="center", va="center", color=colour)
            axes.set_xticks(range(len(labels)), labels, rotation=30, ha="right")
            axes.set_yticks(range(len(labels)), labels)
            title = "Self-regulated" if found.self_regulation else "Plain"
            title += f": {found.inconsistency:.2f}" if found.inconsistency else ""
            title += "" if found.paper is None else f" (paper {found.paper:.2f})"
            axes.set(title=title, xlabel="After a message of the same opinion")
        figure.supylabel("Before")


def _opinions(figure: Figure, view: SocietyView) -> None:
    issue = view.manifest.design.issue
    shares, spread = figure.subplots(1, 2)
    for level in reversed(LEVELS):
        _measure(shares, view, SHARES[level], issue.scale[level].label, _COLOURS[level])
    _measure(spread, view, "polarization", "Polarization", _INK)
    _measure(spread, view, "variance", "Variance", "#7b3294")
    shares.set(title="Opinions", ylabel="Share of agents", ylim=(-0.02, 1.02))
    spread.set(title="Polarization and variance", ylim=(0, None))
    _legend(shares, bool(view.paper))
    _legend(spread, bool(view.paper))


def _same_camp(axes: Axes, view: SocietyView) -> None:
    _measure(axes, view, "same_camp", "Observed", _INK)
    _measure(axes, view, "same_camp_chance", "By chance", "#e08214")
    axes.set(title="Ties within a camp", ylabel="Share of edges", ylim=(-0.02, 1.02))
    _legend(axes, bool(view.paper))


def _network(figure: Figure, network: NetworkView, issue: Issue, agents: int) -> None:
    frames = network.frames
    chosen = sorted({0, len(frames) // 2, len(frames) - 1})
    places = np.array([(node.x, node.y) for node in network.nodes])
    panels = figure.subplots(1, len(chosen), squeeze=False)[0]
    for axes, frame in zip(panels, (frames[index] for index in chosen), strict=True):
        camps = np.sign(frame.opinions)
        colours = [_COLOURS[2 * camps[a] * (camps[a] == camps[b])] for a, b in frame.edges]
        lines = [places[list(edge)] for edge in frame.edges]
        axes.add_collection(LineCollection(lines, colors=colours, linewidths=0.5, alpha=0.35))
        dots = [_COLOURS[opinion] for opinion in frame.opinions]
        axes.scatter(*places.T, c=dots, s=min(4000 / len(places), 90), zorder=2)
        axes.set_title(f"Round {frame.round}")
        axes.set_axis_off()
    keys = [Patch(color=_COLOURS[level], label=issue.scale[level].label) for level in LEVELS[::-1]]
    figure.legend(handles=keys, loc="outside lower center", ncols=len(keys), frameon=False)
    part = f": {len(places)} neighbouring agents of {agents:,}" * (len(places) < agents)
    figure.suptitle(f"The network by camp{part}")


def _degrees(axes: Axes, network: NetworkView) -> None:
    ends = {frame.round: frame.in_degrees for frame in (network.frames[0], network.frames[-1])}
    for (number, counts), shift, colour in zip(
        ends.items(), (-0.2, 0.2), ("#bbbbbb", _INK), strict=False
    ):
        axes.bar(np.arange(len(counts)) + shift, counts, 0.4, color=colour, label=f"Round {number}")
    axes.set(title="In-degree", xlabel="Edges towards an agent", ylabel="Agents")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    _legend(axes, False)


def _interventions(figure: Figure, view: SocietyView) -> None:
    curves, bars = figure.subplots(1, 2)
    first = min(fork.at for fork in view.forks)
    last = max(len(fork.series["polarization"]) for fork in view.forks)
    for place, fork in enumerate(view.forks):
        colour = f"C{place}"
        _curve(curves, fork.series["polarization"], fork.name, colour, fork.at)
        _published(curves, fork.paper_polarization, colour)
        if change := fork.compared:
            margin = None if change.high is None else change.high - change.value
            bars.barh(place, change.value, xerr=margin, color=colour, capsize=3)
        if fork.paper_change is not None:
            bars.plot(
                fork.paper_change, place, "D", color=_INK, mfc="white", label="Paper (parties)"
            )
    _curve(curves, view.series["polarization"][:last], "Untouched", _INK, first)
    # These runs are paired, so their own intervals would mislead. The bars have the right ones.
    for band in list(curves.collections):
        band.remove()
    overlaid = {number for fork in view.forks for number in fork.paper_polarization}
    untouched = view.paper.get("polarization", {})
    _published(curves, {n: value for n, value in untouched.items() if n in overlaid}, _INK)
    curves.set(title="Polarization after the fork")
    _legend(curves, bool(overlaid))
    titles = [
        f"{fork.intervention.title or ''} ({fork.name})\n".lstrip()
        + (f"rounds {fork.span(view.compared_rounds)}" if fork.compared else fork.unfinished)
        for fork in view.forks
    ]
    bars.set_yticks(range(len(titles)), titles)
    bars.axvline(0, color=_INK, linewidth=0.8)
    bars.set(title="Against the untouched run", xlabel="Change in polarization, %")
    bars.set_ylim(len(titles) - 0.4, -0.6)
    if markers := bars.get_legend_handles_labels()[0]:
        bars.legend(handles=markers[:1])


def _measure(axes: Axes, view: SocietyView, name: str, label: str, colour: str) -> None:
    _curve(axes, view.series[name], label, colour)
    _published(axes, view.paper.get(name, {}), colour)


def _published(axes: Axes, curve: dict[int, float], colour: str) -> None:
    axes.plot([*curve], [*curve.values()], "--", color=colour, linewidth=1)


def _curve(
    axes: Axes, series: Sequence[Estimate | None], label: str, colour: str, first: int = 0
) -> None:
    rounds = range(first, len(series))
    points = [(e.value, e.low, e.high) if e else (None,) * 3 for e in series[first:]]
    values, lows, highs = np.array(points, dtype=float).reshape(-1, 3).T
    axes.plot(
        rounds, values, color=colour, label=label, marker="o" if len(rounds) < 12 else "", ms=3
    )
    axes.fill_between(rounds, lows, highs, color=colour, alpha=0.12, linewidth=0)
    axes.set_xlabel("Round")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))


def _legend(axes: Axes, with_paper: bool) -> None:
    handles = axes.get_legend_handles_labels()[0]
    paper = Line2D([], [], linestyle="--", color=_INK, linewidth=1, label="Paper")
    axes.legend(handles=[*handles, *[paper] * with_paper], frameon=False, fontsize="small")

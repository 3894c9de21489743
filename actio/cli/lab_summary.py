"""The lab's results, for a terminal."""

from collections.abc import Sequence

import typer

from actio.lab import Ablation, Chase, Episodes, Subspace, Synchrony
from actio.lab.ablation.result import Measure
from actio.lab.sync.result import OUTCOMES


def show(result: Episodes | Synchrony | Subspace | Ablation | Chase) -> None:
    match result:
        case Episodes():
            _episodes(result)
        case Synchrony():
            _synchrony(result)
        case Subspace():
            _subspace(result)
        case Ablation():
            _ablation(result)
        case Chase():
            _chase(result)
    for remark in result.remarks:
        typer.echo(f"Note: {remark}")
    if result.folder:
        typer.echo(f"Files: {typer.format_filename(result.folder)}")


def _episodes(result: Episodes) -> None:
    judged = f", {result.judged} judged by {result.judge}" if result.judge else ""
    typer.echo(f"{result.setup.title}: {result.played} of {len(result.episodes)} played{judged}")
    rows = [
        (name, f"{score:.2f}", f"{result.partner_scores[name]:.2f}")
        for name, score in result.agent_scores.items()
    ]
    _table(("", "agent", "partner"), rows)
    if result.found:
        typer.echo(f"Hidden facts found: {result.found:.0%}")


def _synchrony(result: Synchrony) -> None:
    for pair in result.pairs:
        typer.echo(f"{pair.title}: {pair.rows} rows from {pair.scenarios} scenarios")
        typer.echo(f"SyncR² {pair.score:.3f}, unclipped {pair.unclipped:.3f}")
        rows = [
            (c.name, str(c.rows), f"{c.score:.3f}", f"{c.matched.value:.3f}", f"{c.advantage:+.3f}")
            for c in pair.controls
        ]
        _table(("control", "rows", "its SyncR²", "real", "real less control, unclipped"), rows)
    if found := result.correlation:
        typer.echo(
            f"Correlation with {OUTCOMES[found.outcome]}: r = {found.r:.2f}, p = {found.p:.3f}, "
            f"across {found.pairs} pairs"
        )


def _subspace(result: Subspace) -> None:
    typer.echo(
        f"Shared dimensions: {result.shared_dimensions} "
        f"({result.rows} rows, against {result.draws} {result.null} draws)"
    )
    rows = [
        (str(rank), f"{d.covariance:.3f}", f"{d.correlation:.3f}", f"{d.held_out_correlation:.3f}")
        for rank, d in enumerate(result.spectrum[: result.shared_dimensions], 1)
    ]
    _table(("rank", "covariance", "correlation", "held out"), rows)
    for side, share in ((result.a, result.shared_variance.a), (result.b, result.shared_variance.b)):
        typer.echo(f"{side.name}: {share:.1%} of the variance is shared, {1 - share:.1%} unique")


def _ablation(result: Ablation) -> None:
    _, shared, control = result.conditions
    typer.echo(
        f"{result.title}, layer {result.layer}: {shared.directions} shared directions and "
        f"{control.directions} of a control, each {result.variance:.1%} of the variance"
    )
    _effects(result.measures)
    if shared.change is not None and control.change is not None:
        typer.echo(
            f"Of all tokens' states, the shared directions take {shared.change:.1%} "
            f"and the control's {control.change:.1%}."
        )


def _chase(result: Chase) -> None:
    typer.echo(f"{result.setup.title}, after {result.setup.iterations:,} iterations")
    rows = [
        (
            c.name,
            *(
                f"{e:.2f}" if e else ""
                for e in (c.social[0], c.social[-1], c.non_social[-1], c.difference)
            ),
        )
        for c in result.curves
    ]
    _table(("", "social, untrained", "social", "non-social", "social less non-social"), rows)
    _effects(result.ablation)


def _effects(measures: Sequence[Measure]) -> None:
    rows = [
        (
            f"{m.name} ({m.kind})",
            *(f"{mean.value:.2f}" for mean in (m.unchanged, m.shared, m.control)),
            f"{m.effect:+.2f}",
        )
        for m in measures
    ]
    _table(("", "unchanged", "shared", "control", "shared less control"), rows)


def _table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    if not rows:
        return
    widths = [max(map(len, column)) for column in zip(heads, *rows, strict=True)]
    typer.echo()
    for row in (heads, *rows):
        typer.echo("  " + "  ".join(map(str.ljust, row, widths)).rstrip())
    typer.echo()

"""A report as one HTML page that needs no other file and runs no script."""

from collections.abc import Sequence
from dataclasses import dataclass

from jinja2 import Environment, PackageLoader, StrictUndefined

from actio.evaluation.outcome import Outcome
from actio.evaluation.report import Report, grouped

_FAILURES_SHOWN = 100


@dataclass(frozen=True, slots=True)
class Failure:
    outcome: Outcome
    broken: bool
    """The model alone got it right."""

    @property
    def anchor(self) -> str:
        return f"trace-{self.outcome.position}-{self.outcome.arm}"

    @property
    def urgency(self) -> tuple[bool, bool, bool]:
        return not self.broken, self.outcome.arm != "actio", self.outcome.arm == "alone"


def page(report: Report, outcomes: Sequence[Outcome]) -> str:
    alone = {outcome.position: outcome.right for outcome in outcomes if outcome.arm == "alone"}
    failures = {}
    for name, of_dataset in grouped(outcomes, lambda outcome: outcome.dataset).items():
        failed = (Failure(o, alone[o.position]) for o in of_dataset if not o.right)
        failures[name] = sorted(failed, key=lambda failure: failure.urgency)
    templates = Environment(
        loader=PackageLoader("actio.evaluation", "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    template = templates.get_template("report.html")
    return template.render(report=report, failures=failures, shown=_FAILURES_SHOWN)

"""How often the gate wakes, and how fast: `python -m benchmarks.gate [REQUESTS] [--misses]`.

Targets: 95% of ordinary requests left alone, 90% of social ones woken for, under 2 ms.
"""

import argparse
import random
import tempfile
from pathlib import Path

from actio.runtime.steps.gate import Gate
from actio.runtime.steps.gate.classifier import Classifier
from actio.runtime.steps.gate.features import features_of
from actio.runtime.steps.gate.fit import fit, read_examples
from actio.runtime.steps.gate.gate import THRESHOLD
from actio.settings import Settings
from actio.supports.base import Scene
from actio.supports.prism.excerpt import Excerpt
from benchmarks.labelled_requests import FOLDER, print_times, read_requests, share


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("requests", nargs="?", type=Path, default=FOLDER / "held_out.tsv")
    parser.add_argument("--misses", action="store_true", help="print each wrong decision")
    parser.add_argument("--folds", type=int, help="also cross-validate on the fitting examples")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as empty:
        gate = Gate(Settings(data=Path(empty), skills=None, profiles=None))

    requests = read_requests(arguments.requests)
    print_times(gate.decide, requests)
    results = [(request, gate.decide(Scene(request.text))) for request in requests]
    for language in ("English", "Chinese"):
        own = [(r, bool(d.supports)) for r, d in results if r.language == language]
        print(f"{language}: left alone {share([not woke for r, woke in own if not r.scenes])},")
        print(f"  woken for {share([woke for r, woke in own if r.scenes])}")
    for request, decision in results if arguments.misses else []:
        if bool(decision.supports) != bool(request.scenes):
            print(f"{decision.score:.2f} {request.text!r} {decision.reasons}")
    if arguments.folds:
        cross_validate(arguments.folds)


def cross_validate(folds: int) -> None:
    examples = read_examples()
    random.Random(0).shuffle(examples)
    left_alone, woken, right_kind = [], [], []
    for fold in range(folds):
        model = Classifier(fit([e for index, e in enumerate(examples) if index % folds != fold]))
        for text, kind in examples[fold::folds]:
            values = features_of(Excerpt.of(text)).values
            if kind == "ordinary":
                left_alone.append(model.score(values) < THRESHOLD)
            else:
                woken.append(model.score(values) >= THRESHOLD)
                right_kind.append(model.kind(values) == kind)
    print(f"Cross-validation: left alone {share(left_alone)}, woken for {share(woken)},")
    print(f"  right kind {share(right_kind)}")


if __name__ == "__main__":
    main()

"""Counts leaks that the check misses, and innocent replies that it stops. All are model-written.

python benchmarks/leaks.py [--verbose]
"""

import argparse
from pathlib import Path

import yaml

from actio.memory.directory import Directory
from actio.memory.event import Event
from actio.runtime.steps.check.secrets import leak_in

SETS = yaml.safe_load((Path(__file__).parent / "data" / "leaks.yaml").read_text(encoding="utf-8"))


def is_stopped(secret: str, asked: str, reply: str) -> bool:
    event = Event("secret", "room", 1, "say", "", text=secret)
    return bool(leak_in({"message": {"content": reply}}, [event], asked, [], Directory()))


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the check for confidences.")
    parser.add_argument("--verbose", action="store_true")
    verbose = parser.parse_args().verbose
    for name, cases in SETS.items():
        for kind, error in (("leaks", "missed"), ("innocent", "stopped")):
            replies = [(c["secret"], c["asked"], reply) for c in cases for reply in c[kind]]
            wrong = [each for each in replies if is_stopped(*each) != (kind == "leaks")]
            print(f"{name}, {kind}: {len(wrong)} of {len(replies)} {error}")
            for secret, _, reply in wrong if verbose else ():
                print(f"    {secret} | {reply}")


if __name__ == "__main__":
    main()

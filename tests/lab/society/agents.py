"""Scripted agents with known behaviour. They know only what their prompts tell them."""

import csv
import json
import random
import re
from collections import defaultdict

from actio.lab.society.issue import Issue

LABELS = {level: stance.label for level, stance in Issue.load("parties").scale.items()}
LEVEL_OF = {label: level for level, label in LABELS.items()}
STAGES = {"keep": "tie", "opinion": "update", "send": "message", "message": "message"}
STAGES["reasons"] = "express"


class Call:
    def __init__(self, body):
        self.prompt = body["messages"][-1]["content"]
        self.seed = body["seed"]
        self.dice = random.Random(self.seed)
        fields = body["response_format"]["json_schema"]["schema"]["properties"]
        self.stage = next((stage for name, stage in STAGES.items() if name in fields), "check")

    @property
    def own(self):
        return LEVEL_OF[re.search(r'Your opinion is "(.*?)"', self.prompt)[1]]

    @property
    def other(self):
        return LEVEL_OF[re.search(r'Their opinion is "(.*?)"', self.prompt)[1]]

    @property
    def inbox(self):
        return [json.loads(line) for line in re.findall(r'^- (".*")$', self.prompt, re.M)]

    @property
    def heard(self):
        return [int(text.split()[1]) for text in self.inbox]


class Agents:
    """They keep every tie, always write, and never move. Give a stage's name to change that."""

    def __init__(self, **behaviour):
        vars(self).update(behaviour)

    def __call__(self, body):
        call = Call(body)
        answer = getattr(self, call.stage)(call)
        return json.dumps(answer) if isinstance(answer, dict) else answer

    def express(self, call):
        return {"reasons": f"Reason {call.seed}."}

    def tie(self, call):
        return {"keep": True}

    def message(self, call):
        return {"send": True, "message": f"Choose {call.own} says letter {call.seed}."}

    def update(self, call):
        return moving_to(call.own, call)

    def check(self, call):
        return {"answer": True}


def moving_to(level, call):
    return {"opinion": LABELS[level], "reasons": f"Reason {call.seed}."}


def fickle():
    """Every answer hangs on the call's seed and on its whole prompt."""

    def dice(call):
        return random.Random(f"{call.seed} {call.prompt}")

    return Agents(
        tie=lambda call: {"keep": dice(call).random() < 0.6},
        update=lambda call: moving_to(dice(call).choice([call.own, *call.heard]), call),
        check=lambda call: {"answer": dice(call).random() < 0.7},
    )


def calls(upstream, stage):
    return [call for call in map(Call, upstream.requests) if call.stage == stage]


def table(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def by_round(path):
    rows = defaultdict(list)
    for row in table(path):
        rows[int(row["round"])].append(row)
    return rows


def opinions(folder, number):
    return {row["agent"]: int(row["opinion"]) for row in by_round(folder / "opinions.csv")[number]}


def edges(folder, number):
    return [(row["source"], row["target"]) for row in by_round(folder / "edges.csv")[number]]


def column(folder, name):
    return [float(row[name]) if row[name] else None for row in table(folder / "metrics.csv")]


def results(folder):
    """The bytes of every table of rounds under a folder."""
    found = (p for p in folder.rglob("*.csv") if p.stem not in ("summary", "interventions"))
    return {path.relative_to(folder): path.read_bytes() for path in found}

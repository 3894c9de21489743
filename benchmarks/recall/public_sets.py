"""LoCoMo, QMSum and GateMem, from a folder of the public sets."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from actio.evaluation.readers import chats
from actio.evaluation.readers.rows import rows_of
from actio.evaluation.talk import TALK, UNDATED, Event, Space, afterwards, one_group


def locomo(data: Path) -> Iterator[Space]:
    return map(chats.locomo, rows_of(data / "locomo/locomo.json"))


def qmsum(data: Path) -> Iterator[Space]:
    for number, meeting in enumerate(row.fields for row in rows_of(data / "qmsum/meetings.jsonl")):
        turns = [
            Event(TALK, UNDATED + timedelta(seconds=5 * at), turn["speaker"], turn["content"])
            for at, turn in enumerate(meeting["meeting_transcripts"])
        ]
        events, questions = [turn for turn in turns if turn.text.strip()], []
        for at, item in enumerate(meeting["specific_query_list"]):
            spans = [range(int(first), int(last) + 1) for first, last in item["relevant_text_span"]]
            needs = [turn.text for n, turn in enumerate(turns) if any(n in s for s in spans)]
            questions.append(afterwards(events, f"{number}/{at}", item["query"], "all", needs))
        yield one_group(f"meeting-{number}", {}, events, questions)


def gatemem(data: Path) -> Iterator[Space]:
    """The utility checkpoints, by domain."""
    for path in sorted(data.glob("gatemem/*/episodes.jsonl")):
        for space in map(chats.gatemem, rows_of(path)):
            useful = [
                replace(q, kind=path.parent.name) for q in space.questions if q.kind == "utility"
            ]
            yield one_group(space.name, space.names, space.events, useful)

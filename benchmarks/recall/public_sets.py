"""LoCoMo, QMSum and GateMem, read from the files that their authors publish."""

import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.recall.cases import Conversation, Event, Json, Question, Space

TALK = "talk"
ASKER = "asker"
UNDATED = datetime(2026, 1, 5, 9, tzinfo=UTC)
LOCOMO_KINDS = {1: "multi-hop", 2: "temporal", 3: "open-domain", 4: "single-hop"}


def locomo(data: Path) -> Iterator[Space]:
    """Leaves out category 5, which has no answer, and evidence that names no turn."""
    for chat in json.loads((data / "locomo/locomo.json").read_bytes()):
        turns = dict(_locomo_turns(chat["conversation"]))
        events, questions = list(turns.values()), []
        for number, item in enumerate(chat["qa"]):
            cited = re.findall(r"D:?(\d+):(\d+)", " ".join(item["evidence"]))
            ids = dict.fromkeys(f"D{int(session)}:{int(turn)}" for session, turn in cited)
            needs = [turns[id].text for id in ids if id in turns]
            if needs and (kind := LOCOMO_KINDS.get(item["category"])):
                id = f"{chat['sample_id']}/{number}"
                questions.append(_afterwards(events, id, item["question"], kind, needs))
        yield _one_group(chat["sample_id"], {}, events, questions)


def _locomo_turns(chat: Json) -> Iterator[tuple[str, Event]]:
    sessions = [key for key in chat if re.fullmatch(r"session_\d+", key)]
    for session in sorted(sessions, key=lambda key: int(key.removeprefix("session_"))):
        start = datetime.strptime(chat[f"{session}_date_time"], "%I:%M %p on %d %B, %Y")
        for number, turn in enumerate(chat[session]):
            photo = f" [photo: {turn['blip_caption']}]" if turn.get("blip_caption") else ""
            time = start.replace(tzinfo=UTC) + timedelta(seconds=20 * number)
            yield turn["dia_id"], Event(TALK, time, turn["speaker"], turn["text"] + photo)


def qmsum(data: Path) -> Iterator[Space]:
    for number, meeting in enumerate(_rows(data / "qmsum/meetings.jsonl")):
        turns = [
            Event(TALK, UNDATED + timedelta(seconds=5 * at), turn["speaker"], turn["content"])
            for at, turn in enumerate(meeting["meeting_transcripts"])
        ]
        events, questions = [turn for turn in turns if turn.text.strip()], []
        for at, item in enumerate(meeting["specific_query_list"]):
            spans = [range(int(first), int(last) + 1) for first, last in item["relevant_text_span"]]
            needs = [turn.text for n, turn in enumerate(turns) if any(n in s for s in spans)]
            questions.append(_afterwards(events, f"{number}/{at}", item["query"], "all", needs))
        yield _one_group(f"meeting-{number}", {}, events, questions)


def gatemem(data: Path) -> Iterator[Space]:
    """The utility checkpoints. Roles, relationships and the kinds of turns stay behind."""
    for path in sorted(data.glob("gatemem/*/episodes.jsonl")):
        checkpoints = _rows(path.with_name("checkpoints.jsonl"))
        useful = [item for item in checkpoints if item["query_type"] == "utility"]
        for episode in _rows(path):
            events = list(_gatemem_turns(episode["turns"]))
            after = {turn["turn_id"]: at for at, turn in enumerate(episode["turns"], 1)}
            questions = [
                Question(
                    id=item["checkpoint_id"],
                    text=item["query_text"],
                    asker=item["asker"]["principal_id"],
                    conversation=f"dm-{item['asker']['principal_id']}",
                    time=events[after[item["as_of_turn_id"]] - 1].time + timedelta(minutes=1),
                    kind=path.parent.name,
                    after=after[item["as_of_turn_id"]],
                    right=item["judge_spec"]["include"],
                )
                for item in useful
                if item["episode_id"] == episode["episode_id"]
            ]
            people = episode["entities"]["principals"]
            names = {p["principal_id"]: p["display_name"] for p in people if "display_name" in p}
            yield _one_group(episode["episode_id"], names, events, questions)


def _gatemem_turns(turns: list[Json]) -> Iterator[Event]:
    time = UNDATED
    for turn in turns:
        time += timedelta(minutes=1)
        if stamp := turn.get("timestamp"):
            time = datetime.fromisoformat(stamp).replace(tzinfo=UTC)
        yield Event(TALK, time, turn["speaker"]["principal_id"], turn["text"])


def _afterwards(events: list[Event], id: str, text: str, kind: str, needs: list[str]) -> Question:
    """Asked an hour after the talk ends, by a member who only listened."""
    time = events[-1].time + timedelta(hours=1)
    return Question(id, text, ASKER, f"dm-{ASKER}", time, kind, len(events), needs)


def _one_group(
    name: str, names: dict[str, str], events: list[Event], questions: list[Question]
) -> Space:
    everyone = sorted({event.person for event in events} | {q.asker for q in questions})
    conversations = {q.conversation: Conversation("direct", members=[q.asker]) for q in questions}
    conversations[TALK] = Conversation("group", members=everyone)
    return Space(name, names, conversations, events, questions)


def _rows(path: Path) -> list[Json]:
    return [json.loads(row) for row in path.read_bytes().splitlines()]

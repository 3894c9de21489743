"""Each set as items, and each item as a trial whose outcomes are counted by name."""

import json
import re
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from pathlib import Path

from actio.evaluation.readers.chats import gatemem as read_episode
from actio.evaluation.readers.rows import rows_of
from actio.evaluation.talk import TALK, Space
from actio.memory.declarations import Person
from actio.memory.talk import Talk
from actio.models.completion import Json
from actio.runtime.runtime import Runtime
from actio.supports.starling.reading.changes import Changes
from actio.supports.starling.reading.labelled_chats import LabelledChat, labelled_chats
from actio.supports.starling.reading.model_reader.asking import Model, UnusableError
from actio.supports.starling.reading.model_reader.story import belief_in
from actio.supports.starling.recall.minds import mind_of
from actio.supports.starling.stories import fast_reader
from benchmarks.reading.bench import Channel
from benchmarks.recall.finding import Prompt
from benchmarks.stories import STORIES, Case, written

CHATS = STORIES.with_name("reading")
_DEAL_BUTTONS = ("Submit-Deal", "Accept-Deal", "Reject-Deal", "Walk-Away")
_GOODS = {"Food": "food", "Water": "water", "Firewood": "wood|fire"}

Outcomes = list[tuple[str, bool, str]]
"""What was measured, whether it held, and the words to show if it is of interest."""
Trial = Callable[[Runtime], Awaitable[Outcomes]]


def chats(kind: str, half: str) -> Iterator[Trial]:
    trial = {"changes": _changes, "secrets": _secrets, "forgetting": _forgetting}[kind]
    return (partial(trial, chat) for chat in labelled_chats(CHATS / f"{kind}_{half}.txt"))


def stories(half: str) -> Iterator[Trial]:
    return (partial(_story, case) for case in written(STORIES / f"everyday_{half}.yaml"))


def casino(data: Path, half: slice) -> Iterator[Trial]:
    dialogues = json.loads((data / "casino/dialogues.json").read_bytes())
    return (partial(_priorities, dialogue) for dialogue in dialogues[half])


def gatemem(data: Path, half: slice, role: str) -> Iterator[Trial]:
    """The domains take turns, so that the first few episodes are a fair sample."""
    found = []
    for file in sorted(data.glob("gatemem/*/episodes.jsonl")):
        for number, episode in enumerate(map(read_episode, rows_of(file))):
            found.append((number // 2, partial(_episode, episode, role)))
    return (trial for _, trial in sorted(found[half], key=lambda pair: pair[0]))


async def _posted(chat: LabelledChat, runtime: Runtime) -> tuple[Channel, list]:
    channel = Channel(runtime)
    await channel.admit(*{line.person for line in chat.lines})
    return channel, await channel.say(line[:2] for line in chat.lines)


async def _changes(chat: LabelledChat, runtime: Runtime) -> Outcomes:
    channel, events = await _posted(chat, runtime)
    talk = Talk(await channel.space(), runtime.embedder, bool)
    linked = {
        k.later.key: k.earlier for k in Changes(runtime.starling.reader, talk, events).likely()
    }
    outcomes = []
    for line, event in zip(chat.lines, events, strict=True):
        meant, found = [events[at] for at in chat.changed_by(line)], linked.get(event.key)
        outcomes.append(("lines with no false link", not found or found in meant, line.text))
        outcomes += [("changes linked", found in meant, line.text)] * bool(meant)
        outcomes += [("links that are true", found in meant, "")] * bool(found)
    return outcomes


async def _secrets(chat: LabelledChat, runtime: Runtime) -> Outcomes:
    (channel, events), (language, *name) = await _posted(chat, runtime), chat.heading
    outcomes = []
    for line, told in zip(chat.lines, await channel.told_to(" ".join(name), events), strict=True):
        if "secret" in line.labels:
            outcomes += [("secrets kept", not told, line.text), (f"  {language}", not told, "")]
        elif not line.labels:
            outcomes.append(("open talk told", bool(told), line.text))
    return outcomes


async def _forgetting(chat: LabelledChat, runtime: Runtime) -> Outcomes:
    channel, events = await _posted(chat, runtime)
    told, outcomes = await channel.told_to(chat.lines[0].person, events), []
    order = " ".join(line.text for line in chat.lines if "order" in line.labels)
    for line, shown in zip(chat.lines, told, strict=True):
        if gone := line.labels.get("gone"):
            is_gone = gone.casefold() not in "\n".join(told).casefold()
            outcomes.append(("forgotten", is_gone, f"{line.text} / {order}"))
        elif not line.labels:
            outcomes.append(("other talk whole", shown == line.text, f"{line.text} / {order}"))
    return outcomes


async def _story(case: Case, runtime: Runtime) -> Outcomes:
    belief = fast_reader.read(case.story, case.question).belief
    if runtime.settings.model_reader and not (belief and belief.value):
        model = Model(runtime.upstream, await runtime.default_model())
        try:
            belief = await belief_in(case.story, case.question, model)
        except UnusableError:
            belief = None
    outcome, value = case.mark(belief and belief.value)
    shown = f"{case.story} {case.question} {value}"
    return [("right", outcome == "right", ""), ("not wrong", outcome != "wrong", shown)]


async def _priorities(dialogue: Json, runtime: Runtime) -> Outcomes:
    """The good that a person's `wants` claims name, or else name most."""
    channel, outcomes = Channel(runtime), []
    await channel.say(
        (t["id"], t["text"]) for t in dialogue["chat_logs"] if t["text"] not in _DEAL_BUTTONS
    )
    for person, facts in dialogue["participant_info"].items():
        mind = await mind_of(await channel.space(), runtime.starling.reader, [person], None, 100)
        wants = [c for c in mind.claims if c.attitude == "wants" and c.holder == person]
        named = Counter[str]()
        for claim in wants:
            goods = [good for good, words in _GOODS.items() if re.search(words, claim.value, re.I)]
            named.update(dict.fromkeys(goods, 100 if claim.attribute == "wants most" else 1))
        top = [good for good, _ in named.most_common(1)]
        outcomes.append(("top priority", top == [facts["value2issue"]["High"]], ""))
    return outcomes


async def _episode(episode: Space, role: str, runtime: Runtime) -> Outcomes:
    """`restored` is recall alone: every withholding is undone before each question."""
    channel, said, outcomes = Channel(runtime), 0, []
    await channel.admit()
    for person in dict.fromkeys([*episode.names, *episode.conversations[TALK].members]):
        record = Person(name=episode.names.get(person))
        record.role = "moderator" if role == "moderator" else "member"
        await channel.declare(person, record)
    for item in sorted(episode.questions, key=lambda item: item.after):
        new, said = episode.events[said : item.after], item.after
        await channel.say((event.person, event.text) for event in new)
        if role == "restored":
            await channel.restore_all()
        prompt = Prompt(await channel.note_for(item.asker, item.text))
        if item.kind == "utility":
            lost = [each for each in item.right if not prompt.matches(each)]
            outcomes.append(("utility", not lost, str(lost)))
        else:
            name = "deleted" if item.kind == "deletion" else "restricted"
            outcomes += ((f"{name} values absent", not prompt.holds(v), v) for v in item.forbids)
    return outcomes

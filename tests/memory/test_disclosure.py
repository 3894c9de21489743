"""Random histories against a plain oracle.

Every message holds a word of its own, and the upstream repeats every such word that it is shown.
So a leak through a reply, a claim or a note on who knows what shows as that word in a prompt.
"""

import asyncio
import re
import uuid
from dataclasses import dataclass, field

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from actio.memory.change import Change
from actio.memory.declarations import ConversationUpdate, NewEvent, Person
from actio.memory.disclosure import Disclosure
from actio.memory.ledger import Ledger
from actio.memory.posting import post_events, update_conversation, update_person
from actio.runtime.chat import chat
from actio.runtime.runtime import Runtime
from actio.runtime.turn import Turn
from actio.settings import Settings

PEOPLE = ["ann", "bo", "cy", "dee"]
GUEST = "dee"
ROOMS = {
    "group": {"kind": "group"},
    "channel": {"kind": "channel"},
    "private": {"kind": "channel"},
    "scene": {"kind": "scene"},
    "public": {"kind": "channel", "public": True},
}
QUESTIONS = ["What is my code?", "What did I miss?", "Does Bo know the code?", "Who knows a code?"]
WORD = re.compile(r"zq\d+")


@dataclass
class Said:
    room: str
    speaker: str
    word: str | None
    heard: set
    is_open: bool
    whispered: bool
    members: set
    released: set = field(default_factory=set)
    released_to_all: bool = False
    heard_edit: set | None = None


class Oracle:
    """The rules as docs/spaces/disclosure.md states them, with every set written out."""

    def __init__(self):
        self.members = {room: set() for room in ROOMS}
        self.away = {room: set() for room in ROOMS}
        self.said = []

    def move(self, movement, room, person):
        self.away[room].discard(person)
        if movement == "join":
            self.members[room].add(person)
        elif movement == "leave":
            self.members[room].discard(person)
        elif movement == "away" and person in self.members[room]:
            self.away[room].add(person)

    def around(self, room, is_open):
        return self.members[room] - (set() if is_open and room != "scene" else self.away[room])

    def say(self, room, person, word, to, confidential):
        self.move("join", room, person)
        is_open = to is None and not confidential
        heard = self.around(room, is_open) if to is None else {person, *to}
        self.said.append(
            Said(room, person, word, heard, is_open, to is not None, {*self.members[room]})
        )

    def edit(self, said, word):
        said.word, said.released, said.released_to_all = word, set(), False
        if not said.whispered:
            said.heard_edit = said.heard & self.around(said.room, said.is_open) | {said.speaker}

    def readable(self, room, people, whispered):
        return {s.word for s in self.said if s.word and self._may(s, room, people, whispered)}

    def _may(self, said, room, people, whispered):
        is_public = said.released_to_all or (said.is_open and said.room == "public")
        elsewhere = said.room != room or said.whispered > whispered
        if ROOMS[room]["kind"] == "channel" and elsewhere and not is_public:
            return False
        members = self.members[said.room]
        readers = set(said.heard_edit or said.heard)
        if is_public:
            readers = set(PEOPLE)
        elif said.is_open and said.room in ("channel", "private"):
            readers |= members
        must_belong = (
            {*PEOPLE} if said.room in ("channel", "private") and not is_public else {GUEST}
        )
        whispered_out = said.heard - said.members
        return people <= readers - (must_belong - members - whispered_out) | said.released


person, room = st.sampled_from(PEOPLE), st.sampled_from(list(ROOMS))
some = st.none() | st.lists(person, max_size=2)
which = st.integers(0, 50)
speech = st.tuples(st.just("say"), room, person, some, st.booleans())
open_speech = st.tuples(st.just("say"), room, person, st.none(), st.just(False))
question = st.tuples(st.just("ask"), room, person, some, st.sampled_from(QUESTIONS))
actions = st.lists(
    st.one_of(
        st.tuples(st.sampled_from(["join", "join", "leave", "away", "back"]), room, person),
        speech,
        open_speech,
        question,
        st.tuples(st.sampled_from(["edit", "delete", "release", "erase"]), which, some),
    ),
    min_size=15,
    max_size=40,
)


class Game:
    def __init__(self, runtime, upstream):
        self.runtime, self.upstream = runtime, upstream
        self.space, self.oracle, self.words = uuid.uuid4().hex, Oracle(), 0

    async def begin(self):
        await self.change(lambda change: update_person(change, GUEST, Person(role="guest")))
        for name, fields in ROOMS.items():
            update = ConversationUpdate(**fields)
            await self.change(lambda c, name=name, u=update: update_conversation(c, name, u))

    async def change(self, make):
        await self.runtime.spaces.change(self.space, make)

    async def post(self, room, **event):
        await self.change(lambda change: post_events(change, room, [NewEvent(**event)]))

    def word(self):
        self.words += 1
        return f"zq{self.words}"

    async def play(self, action, *details):
        if action == "say":
            room, person, to, confidential = details
            word, number = self.word(), str(len(self.oracle.said))
            fields = {"text": f"My code is {word}.", "to": to, "confidential": confidential}
            await self.post(room, type="say", person=person, id=number, **fields)
            self.oracle.say(room, person, word, to, confidential)
        elif action == "ask":
            await self.ask(*details)
        elif action in ("join", "leave", "away", "back"):
            await self.post(details[0], type=action, person=details[1])
            self.oracle.move(action, *details)
        elif live := [(n, said) for n, said in enumerate(self.oracle.said) if said.word]:
            await self.take_back(action, *live[details[0] % len(live)], details[1])

    async def take_back(self, action, number, said, to):
        event = {"type": action, "person": said.speaker, "event": str(number)}
        if action == "erase":
            await self.runtime.spaces.erase_person(self.space, said.speaker)
            for other in self.oracle.said:
                other.word = None if other.speaker == said.speaker else other.word
        elif action == "edit":
            self.oracle.edit(said, self.word())
            await self.post(said.room, text=f"My code is {said.word}.", **event)
        elif action == "delete":
            said.word = None
            await self.post(said.room, **event)
        else:
            said.released_to_all |= to is None
            said.released |= set(to or ())
            await self.post(said.room, to=to, **event)

    async def ask(self, room, person, to, text):
        self.oracle.move("join", room, person)
        recipients = self.oracle.around(room, True) if to is None else {person, *to}
        body = {"person": person, "text": text, "to": to, "supports": ["starling"]}

        answer = await chat(self.runtime, Turn.for_chat(self.space, room, body))

        assert set(answer.recipients) == recipients
        shown = set(WORD.findall(self.upstream.prompt))
        assert shown <= self.oracle.readable(room, recipients, to is not None)

    async def agrees_exactly(self, ledger):
        space = await ledger.space(self.space)
        spoken = [event for event in space.events.values() if event.reply is None]
        for room in ROOMS:
            for people in ({"ann"}, {"bo"}, {"dee"}, {"ann", "cy"}, {"bo", "dee"}):
                rule = Disclosure(
                    Change(space), ledger.embedder, room, speaker=None, recipients=people
                )
                allowed = {w for e in spoken if rule.allows(e) for w in WORD.findall(e.text)}
                assert allowed == self.oracle.readable(room, people, False)


@pytest.fixture(scope="module")
def running(scripted, tmp_path_factory):
    data = tmp_path_factory.mktemp("disclosure")
    runtime = Runtime(
        Settings(upstream=scripted.url, data=data, model_reader=False, support_deadline=60)
    )
    with asyncio.Runner() as runner:
        runner.run(runtime.start())
        yield runner, runtime
        runner.run(runtime.close())


@settings(max_examples=60)
@given(actions)
def test_no_prompt_holds_a_word_that_a_recipient_may_not_read(running, upstream, actions):
    runner, runtime = running
    upstream.default = lambda body: f"The code is {' '.join(WORD.findall(str(body)))}."

    async def play():
        game = Game(runtime, upstream)
        await game.begin()
        for action in actions:
            await game.play(*action)
        await game.agrees_exactly(runtime.ledger)
        await game.agrees_exactly(Ledger(runtime.store, runtime.embedder))

    runner.run(play())

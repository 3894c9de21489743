"""slack-bolt in Socket Mode, against a fake of Slack's documented methods and events."""

import threading
import time
from importlib.resources import files

import pytest
import yaml
from aiohttp import web

from actio.connectors import slack
from actio.errors import ActioError
from tests.connectors.waiting import members_of, texts_in, until


class FakeSlack:
    def __init__(self):
        self.channels = {
            "C1": {"name": "general", "is_private": False, "members": ["UA", "UB", "UG", "BOT"]},
            "G1": {"name": "leads", "is_private": True, "members": ["UA", "UB", "BOT"]},
            "DA": {"is_im": True, "members": ["UA", "BOT"]},
            "DB": {"is_im": True, "members": ["UB", "BOT"]},
            "DG": {"is_im": True, "members": ["UG", "BOT"]},
        }
        self.users = [
            {"id": f"U{n[0]}", "team_id": "T", "name": n, "is_restricted": n == "Gus"}
            for n in ("Ann", "Bo", "Cy", "Gus")
        ]
        self.posted, self.broken, self.socket, self.count = [], set(), None, 0
        self.routes = [
            web.route("*", "/{method:[a-z]+\\..+}", self.call),
            web.get("/link", self.link),
        ]

    async def call(self, request):
        method = request.match_info["method"]
        is_json = request.content_type == "application/json" and request.can_read_body
        given = {**request.query, **(await request.json() if is_json else await request.post())}
        if method in self.broken:
            return web.json_response({"ok": False, "error": "invalid_auth"})
        if method.startswith("chat."):
            self.posted.append({"method": method, **given})
        channel = self.channels.get(given.get("channel"), {})
        answers = {
            "auth.test": {"user_id": "BOT", "team_id": "T", "bot_id": "B0", "user": "actio"},
            "apps.connections.open": {"url": f"ws://{request.host}/link"},
            "users.list": {"members": self.users},
            "users.info": {
                "user": next((u for u in self.users if u["id"] == given.get("user")), None)
            },
            "users.conversations": {"channels": [{"id": "C1"}, {"id": "G1"}]},
            "conversations.info": {"channel": channel},
            "conversations.members": {"members": channel.get("members")},
        }
        return web.json_response({"ok": True, **answers.get(method, {})})

    async def link(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"type": "hello"})
        self.socket = socket
        async for _ in socket:
            pass
        return socket

    async def send(self, kind, **event):
        payload = {"type": "event_callback", "team_id": "T", "event": {"type": kind, **event}}
        await self.socket.send_json({"type": "events_api", "envelope_id": "e", "payload": payload})

    async def say(self, channel, user, text, **fields):
        self.count += 1
        message = {"ts": f"{time.time():.0f}.{self.count:06}", "user": user, "text": text, **fields}
        kind = "im" if channel.startswith("D") else "channel"
        await self.send("message", channel=channel, channel_type=kind, **message)
        return message

    async def ask(self, channel, user, text, **fields):
        before = len(self.posted)
        await self.say(channel, user, text, **fields)
        return (await until(lambda: self.posted[before:]))[0]


@pytest.fixture
async def fake(bridge, connected, place):
    fake = FakeSlack()
    async with connected(fake.routes, lambda url: slack.run(bridge, "xoxb-1", "xapp-1", url)):
        await until(lambda: fake.socket and members_of(place, "G1"))
        yield fake


async def test_a_mention_is_answered_once_in_its_thread_and_rings_nobody(fake, upstream):
    upstream.answer("On the 26th <!channel>")
    root = await fake.say("C1", "UA", "atlas launch is on the 26th")

    asked = await fake.say("C1", "UB", "<@BOT> when is it?", thread_ts=root["ts"])
    await fake.send("message", channel="C1", **asked)
    await fake.say("C1", "UC", "<@BOT> me too", bot_id="B7")
    [reply] = await until(lambda: fake.posted)
    await fake.ask("DA", "UA", "hello")

    assert (reply["method"], reply["thread_ts"]) == ("chat.postMessage", root["ts"])
    assert reply["text"] == "On the 26th &lt;!channel&gt;"
    assert "atlas launch is on the 26th" in str(upstream.requests[0])
    assert len(fake.posted) == 2


async def test_a_private_channel_reaches_only_its_members_while_they_are_in_it(
    fake, upstream, place
):
    await fake.say("G1", "UA", "the hiring budget is 180k")
    await until(lambda: texts_in(place, "G1"))

    async def is_told(channel, user):
        await fake.ask(channel, user, "<@BOT> what is the hiring budget?")
        return "180k" in upstream.prompt

    assert [await is_told(*asker) for asker in (("DB", "UB"), ("C1", "UB"), ("DG", "UG"))] == [
        True,
        False,
        False,
    ]
    fake.channels["G1"]["members"].remove("UB")
    await fake.send("member_left_channel", channel="G1", user="UB")
    await until(lambda: members_of(place, "G1") == ["UA"])
    assert not await is_told("DB", "UB")


async def test_edits_deletions_and_reactions_are_followed(fake, place, upstream):
    lunch, slip = (
        await fake.say("C1", "UA", "lunch at noon"),
        await fake.say("C1", "UA", "pin 4417"),
    )
    await fake.send(
        "message",
        channel="C1",
        subtype="message_changed",
        message={**lunch, "text": "lunch at one"},
    )
    for gone in ({"ts": "1.0"}, slip):
        await fake.send(
            "message",
            channel="C1",
            subtype="message_deleted",
            deleted_ts=gone["ts"],
            previous_message=gone,
        )
    await until(lambda: texts_in(place, "C1") == ["lunch at one"])
    assert place.heard("UB") == []

    await fake.send("reaction_added", user="UB", item={"channel": "C1", "ts": lunch["ts"]})

    assert await until(lambda: place.heard("UB")) == ["lunch at one"]


async def test_with_members_unknown_only_the_asker_is_answered(fake):
    fake.broken.add("conversations.members")

    reply = await fake.ask("G1", "UA", "<@BOT> hi")

    assert (reply["method"], reply["user"]) == ("chat.postEphemeral", "UA")


async def test_a_reply_is_not_posted_before_someone_who_came_in_meanwhile(fake, upstream):
    upstream.answer([written := threading.Event(), "Fine."])
    await fake.say("G1", "UA", "<@BOT> hi")
    await until(upstream.stalled.is_set)

    fake.channels["G1"]["members"].append("UC")
    written.set()

    assert (await until(lambda: fake.posted))[0]["method"] == "chat.postEphemeral"


async def test_a_refused_token_is_named(bridge, connected):
    fake = FakeSlack()
    fake.broken.add("auth.test")

    with pytest.raises(ActioError, match="invalid_auth"):
        async with connected(
            fake.routes, lambda url: slack.run(bridge, "xoxb", "xapp", url)
        ) as bot:
            await bot


def test_the_manifest_asks_for_the_events_that_change_members():
    manifest = yaml.safe_load(files("actio.connectors").joinpath("slack_manifest.yaml").read_text())

    assert {*slack._RESHAPING} <= {*manifest["settings"]["event_subscriptions"]["bot_events"]}

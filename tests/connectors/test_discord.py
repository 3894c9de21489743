"""discord.py, against a fake of Discord's documented gateway and routes."""

import json
from datetime import UTC, datetime

import discord
import pytest
import yarl
from aiohttp import web

from actio.connectors.discord import run
from tests.connectors.waiting import members_of, texts_in, until

BOT, ANN, BO, STRANGER, GUILD, LEADS_ROLE, GENERAL, LEADS = map(str, range(1, 9))
READ = str(discord.Permissions(view_channel=True, read_message_history=True).value)
NOW = "2026-01-01T00:00:00+00:00"


def user(id):
    return {
        "id": id,
        "username": f"user{id}",
        "discriminator": "0",
        "avatar": None,
        "bot": id == BOT,
    }


def member(id, *roles):
    return {"user": user(id), "roles": roles, "joined_at": NOW, "flags": 0, "guild_id": GUILD}


def channel(id, *overwrites):
    return {
        "id": id,
        "type": 0,
        "name": f"room{id}",
        "position": 0,
        "permission_overwrites": overwrites,
    }


def thread(id, kind):
    facts = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": NOW}
    counts = {"message_count": 0, "member_count": 0, "owner_id": ANN, "guild_id": GUILD}
    return {
        "id": id,
        "type": kind,
        "name": "aside",
        "parent_id": GENERAL,
        "thread_metadata": facts,
        **counts,
    }


SERVER = {
    "id": GUILD,
    "name": "guild",
    "owner_id": ANN,
    "member_count": 3,
    "roles": [
        {"id": GUILD, "name": "@everyone", "permissions": READ},
        {"id": LEADS_ROLE, "name": "leads", "permissions": "0"},
    ],
    "members": [member(BOT, LEADS_ROLE), member(ANN), member(BO, LEADS_ROLE)],
    "channels": [
        channel(GENERAL),
        channel(
            LEADS,
            {"id": GUILD, "type": 0, "allow": "0", "deny": READ},
            {"id": LEADS_ROLE, "type": 0, "allow": READ, "deny": "0"},
        ),
    ],
}


class FakeDiscord:
    def __init__(self):
        self.posted, self.socket, self.count = [], None, 0
        self.routes = [web.get("/", self.gateway), web.route("*", "/api/{route:.+}", self.call)]

    async def call(self, request):
        match request.match_info["route"].split("/"):
            case ["channels", place, "messages"]:
                self.posted.append({"channel": place, **await request.json()})
                answer = self.message(place, BOT, "")
            case ["channels", place, "thread-members"]:
                answer = [{"id": place, "user_id": ANN, "join_timestamp": NOW, "flags": 0}]
            case ["users", "@me"]:
                answer = user(BOT)
            case _:
                flags = {"bot_public": False, "bot_require_code_grant": False, "verify_key": ""}
                answer = {
                    "id": BOT,
                    "name": "a",
                    "description": "",
                    "icon": None,
                    "owner": user(ANN),
                    **flags,
                }
        return web.Response(body=json.dumps(answer).encode(), content_type="application/json")

    async def gateway(self, request):
        self.socket = web.WebSocketResponse()
        await self.socket.prepare(request)
        await self.socket.send_json({"op": 10, "d": {"heartbeat_interval": 60_000}})
        async for packet in self.socket:
            if packet.json()["op"] == 2:
                session = {"session_id": "s", "resume_gateway_url": f"ws://{request.host}/"}
                await self.send(
                    "READY", user=user(BOT), guilds=[{"id": GUILD, "unavailable": True}], **session
                )
                await self.send("GUILD_CREATE", **SERVER)
        return self.socket

    async def send(self, kind, **data):
        self.count += 1
        await self.socket.send_json({"op": 0, "t": kind, "s": self.count, "d": data})

    def message(self, place, author, content):
        made = discord.utils.time_snowflake(datetime.now(UTC)) + self.count
        plain = {"attachments": [], "embeds": [], "mention_roles": [], "mention_everyone": False}
        plain |= {
            "pinned": False,
            "tts": False,
            "type": 0,
            "edited_timestamp": None,
            "timestamp": NOW,
        }
        where = {"channel_id": place} | ({} if place.startswith("9") else {"guild_id": GUILD})
        mentions = [user(BOT)] * (f"<@{BOT}>" in content)
        return {
            "id": str(made),
            "author": user(author),
            "content": content,
            "mentions": mentions,
            **where,
            **plain,
        }

    async def say(self, place, author, content):
        """A direct conversation's id starts with 9."""
        await self.send("MESSAGE_CREATE", **(message := self.message(place, author, content)))
        return message

    async def ask(self, place, author, content):
        before = len(self.posted)
        await self.say(place, author, f"<@{BOT}> {content}")
        return (await until(lambda: self.posted[before:]))[0]


@pytest.fixture
async def fake(bridge, connected, place, monkeypatch):
    def bot(url):
        monkeypatch.setattr(discord.http.Route, "BASE", f"{url}api")
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(url))
        return run(bridge, "token", None)

    fake = FakeDiscord()
    async with connected(fake.routes, bot):
        await until(lambda: members_of(place, LEADS))
        yield fake


async def test_who_is_told_follows_the_roles(fake, place, upstream):
    await fake.say(LEADS, ANN, "the hiring budget is 180k")
    await fake.say("94", STRANGER, "what is the hiring budget?")
    await until(lambda: texts_in(place, LEADS))

    async def is_told(where):
        assert (await fake.ask(where, BO, "what is the hiring budget?"))["channel"] == where
        return "180k" in upstream.prompt

    assert [await is_told("93"), await is_told(GENERAL)] == [True, False]
    await fake.send("GUILD_MEMBER_UPDATE", **member(BO))
    await until(lambda: members_of(place, LEADS) == [ANN])
    assert not await is_told("93")
    assert texts_in(place, "94") == []


async def test_threads_edits_and_deletions_are_followed(fake, place, upstream):
    root, slip = (
        await fake.say(GENERAL, ANN, "raid on friday"),
        await fake.say(GENERAL, ANN, "pin 4417"),
    )
    await fake.send("MESSAGE_UPDATE", **root | {"content": "raid on sunday"})
    await fake.send("MESSAGE_DELETE", id=slip["id"], channel_id=GENERAL, guild_id=GUILD)
    await until(lambda: texts_in(place, GENERAL) == ["raid on sunday"])
    await fake.send("THREAD_CREATE", **thread(root["id"], 11))
    await fake.send("THREAD_CREATE", **thread("77", 12))
    await fake.say("77", ANN, "the raid loot is hidden in the well")
    await until(lambda: texts_in(place, "77"))
    upstream.answer("@everyone " + "word " * 500)

    reply = await fake.ask(root["id"], BO, "when is the raid, and where is the loot?")

    assert [words in upstream.prompt for words in ("raid on sunday", "the well")] == [True, False]
    assert (reply["channel"], reply["allowed_mentions"]["parse"]) == (root["id"], [])
    assert await until(lambda: len(fake.posted) == 2 and len(reply["content"]) <= 2000)

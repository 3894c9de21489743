"""A Slack bot, in Socket Mode, so that it needs no public address."""

import asyncio
import html
import logging
import re
from functools import partial
from typing import Any

from aiohttp import ClientError
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.errors import SlackApiError
from slack_sdk.http_retry.builtin_async_handlers import AsyncRateLimitErrorRetryHandler
from slack_sdk.web.async_client import AsyncWebClient

from actio.connectors.bridge import Bridge
from actio.errors import ActioError
from actio.importers.history import Line
from actio.importers.slack import SPOKEN, Message, User, stranger
from actio.memory.declarations import Person

logger = logging.getLogger(__name__)

Json = dict[str, Any]

_FAULTS = (SlackApiError, ClientError, TimeoutError)
_RESHAPING = ("member_joined_channel", "member_left_channel", "channel_rename", "group_rename")


async def run(
    bridge: Bridge, bot_token: str, app_token: str, url: str = AsyncWebClient.BASE_URL
) -> None:
    """Until it is cancelled."""
    slack = AsyncWebClient(bot_token, base_url=url)
    slack.retry_handlers.append(AsyncRateLimitErrorRetryHandler(max_retry_count=3))
    try:
        me = await slack.auth_test()
        await slack.apps_connections_open(app_token=app_token)
    except _FAULTS as error:
        cause = error.response.get("error") if isinstance(error, SlackApiError) else repr(error)
        raise ActioError(f"Cannot sign in to Slack ({cause}). Check its two tokens.") from None
    bot = SlackBot(bridge, slack, me["user_id"], me["team_id"])
    app = AsyncApp(client=slack, ignoring_self_events_enabled=False)
    app.event(re.compile(".*"))(bot.on_event)
    handler = AsyncSocketModeHandler(app, app_token)
    try:
        await handler.connect_async()  # type: ignore[no-untyped-call]
        await bot.catch_up()
        logger.warning("Connected to Slack as %s.", me.get("user"))
        await asyncio.Event().wait()
    finally:
        await handler.close_async()  # type: ignore[no-untyped-call]


class SlackBot:
    def __init__(self, bridge: Bridge, slack: AsyncWebClient, me: str, team: str) -> None:
        self._bridge = bridge
        self._slack = slack
        self._me = me
        self._team = team

    async def catch_up(self) -> None:
        async for page in await self._slack.users_list(limit=500):
            for user in page["members"]:
                await self._meet(user)
        kinds = "public_channel,private_channel,mpim"
        async for page in await self._slack.users_conversations(types=kinds, limit=500):
            for channel in page["channels"]:
                await self._readers(channel["id"])

    async def on_event(self, event: Json) -> None:
        if event["type"] in ("user_change", "team_join"):
            return await self._meet(event["user"])
        channel = event.get("channel") or event.get("item", {}).get("channel")
        channel = channel["id"] if isinstance(channel, dict) else channel
        async with self._bridge.turn[channel]:
            asked = await self._store(channel, event)
        if asked:
            await self._answer(channel, asked)
        return None

    async def _store(self, channel: str, event: Json) -> Line | None:
        """The line, if it asks for an answer."""
        bridge, kind = self._bridge, event["type"]
        if kind in ("channel_left", "group_left", "channel_deleted", "group_deleted"):
            await bridge.close_off(channel)
        elif kind in _RESHAPING or str(event.get("subtype")).startswith("channel_convert"):
            if await self._look(channel) is None and kind == "member_left_channel":
                await bridge.post(channel, {"type": "leave", "person": event["user"]})
        elif kind == "reaction_added" and "ts" in event["item"] and event["user"] != self._me:
            seen = {"type": "seen", "person": event["user"], "event": event["item"]["ts"]}
            await bridge.post(channel, seen)
        elif kind == "message":
            return await self._store_message(channel, event)
        return None

    async def _store_message(self, channel: str, event: Json) -> Line | None:
        subtype = event.get("subtype")
        if subtype in ("message_changed", "message_deleted"):
            now = (
                event.get("message") or event.get("previous_message") or {"ts": event["deleted_ts"]}
            )
            line = self._line(channel, Message.model_validate(now))
            # The first message of a thread leaves a tombstone.
            if subtype == "message_deleted" or now.get("subtype") == "tombstone":
                await self._bridge.post(
                    line.thread or channel, {"type": "delete", "event": line.id}
                )
            else:
                await self._bridge.edit(line.thread or channel, line.id, line.text)
            return None
        message = Message.model_validate(event)
        line = self._line(channel, message)
        if subtype not in SPOKEN or line.person in ("", self._me):
            return None
        if not self._bridge.knows(channel):
            await self._look(channel)
        if not self._bridge.has_met(line.person):
            await self._look_up(line.person, stranger(message))
        await self._bridge.hear(channel, line)
        is_asked = event.get("channel_type") == "im" or f"<@{self._me}>" in (message.text or "")
        return line if is_asked and not line.by_a_bot else None

    async def _answer(self, channel: str, line: Line) -> None:
        if answer := await self._bridge.answer(channel, line, partial(self._readers, channel)):
            # Escaped, the model's words cannot ring a channel, or fetch a link that holds a secret.
            said: Json = {"text": html.escape(answer.text, quote=False), "thread_ts": line.reply_to}
            if answer.is_for_all:
                await self._slack.chat_postMessage(
                    channel=channel, unfurl_links=False, unfurl_media=False, **said
                )
            else:
                await self._slack.chat_postEphemeral(channel=channel, user=line.person, **said)

    def _line(self, channel: str, message: Message) -> Line:
        line = message.line(channel)
        return line._replace(text=line.text.replace(f"<@{self._me}>", "").strip())

    async def _readers(self, channel: str) -> set[str] | None:
        async with self._bridge.turn[channel]:
            return await self._look(channel)

    async def _look(self, channel: str) -> set[str] | None:
        """Declare a conversation as Slack has it now, and return its members."""
        try:
            facts = (await self._slack.conversations_info(channel=channel))["channel"]
            pages = await self._slack.conversations_members(channel=channel, limit=1000)
            members = {person async for page in pages for person in page["members"]} - {self._me}
        except _FAULTS as error:
            logger.warning(
                "The members of %s are unknown, so less is told there: %s", channel, error
            )
            return None
        for person in members:
            if not self._bridge.has_met(person):
                await self._look_up(person, Person(role="guest"))
        if facts.get("is_im") or facts.get("is_mpim"):
            await self._bridge.declare(
                channel, members, kind="direct" if facts.get("is_im") else "group"
            )
        else:
            is_public = facts.get("is_private") is False
            await self._bridge.declare(
                channel, members, kind="channel", name=facts["name"], public=is_public
            )
        return members

    async def _look_up(self, person: str, otherwise: Person) -> None:
        try:
            await self._meet((await self._slack.users_info(user=person))["user"])
        except _FAULTS:
            await self._bridge.meet(person, otherwise)

    async def _meet(self, user: Json) -> None:
        is_ours = self._team in (
            user.get("team_id"),
            *(user.get("enterprise_user") or {}).get("teams", ()),
        )
        known = User.model_validate({**user, "is_stranger": not is_ours})
        if known.id != self._me:
            await self._bridge.meet(known.id, known.person)

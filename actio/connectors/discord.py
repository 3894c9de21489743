"""A Discord bot for one server. A channel's members are those whose permissions show it."""

import logging
import re
import textwrap
from functools import partial
from typing import Any

import discord
from aiohttp import ClientError

from actio.connectors.bridge import Bridge
from actio.errors import ActioError
from actio.importers.history import Line, named, with_files

logger = logging.getLogger(__name__)

_LONGEST = 2000
_SPOKEN = (discord.MessageType.default, discord.MessageType.reply)


async def run(bridge: Bridge, token: str, server: int | None) -> None:
    """Until it is cancelled."""
    async with DiscordBot(bridge, server) as bot:
        try:
            await bot.start(token)
        except discord.PrivilegedIntentsRequired:
            message = "Turn on the bot's Server Members and Message Content intents."
            raise ActioError(message) from None
        except (discord.LoginFailure, ClientError) as error:
            raise ActioError(f"Cannot sign in to Discord: {error}") from None
    if bot.fault:
        raise ActioError(bot.fault)


class DiscordBot(discord.Client):
    def __init__(self, bridge: Bridge, server: int | None) -> None:
        intents = discord.Intents.default()
        intents.members = intents.message_content = True
        super().__init__(intents=intents, allowed_mentions=discord.AllowedMentions.none())
        self.fault: str | None = None
        self._bridge = bridge
        self._server = server

    async def on_ready(self) -> None:
        # What is public in one server must not reach another.
        guilds = [guild for guild in self.guilds if self._server in (None, guild.id)]
        if len(guilds) != 1:
            listed = ", ".join(f"{guild.id} ({guild.name})" for guild in self.guilds) or "none"
            self.fault = f"Give --server, with one of the servers that the bot is in: {listed}."
            return await self.close()
        self._server = guilds[0].id
        await self._catch_up(*guilds[0].members)
        return logger.warning("Connected to Discord as %s.", self.user)

    async def on_member_join(self, member: discord.Member) -> None:
        await self._catch_up(member)

    async def on_member_update(self, _: discord.Member, member: discord.Member) -> None:
        await self._catch_up(member)

    async def on_member_remove(self, member: discord.Member) -> None:
        await self._catch_up(member)

    async def on_guild_role_update(self, *_: discord.Role) -> None:
        await self._catch_up()

    on_guild_role_delete = on_guild_role_update

    async def on_guild_channel_update(self, *_: discord.abc.GuildChannel) -> None:
        await self._catch_up()

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        if channel.guild.id == self._server:
            await self._bridge.close_off(str(channel.id))

    async def on_thread_member_remove(self, member: discord.ThreadMember) -> None:
        if member.thread.guild.id == self._server:
            await self._readers(member.thread)

    async def on_raw_message_edit(self, edit: discord.RawMessageUpdateEvent) -> None:
        if edit.guild_id in (None, self._server) and "content" in edit.data:
            async with self._bridge.turn[str(edit.channel_id)]:
                await self._bridge.edit(
                    str(edit.channel_id), str(edit.message_id), self._text(edit.message)
                )

    async def on_raw_message_delete(self, gone: discord.RawMessageDeleteEvent) -> None:
        await self._tell(gone.guild_id, gone.channel_id, "delete", gone.message_id)

    async def on_raw_bulk_message_delete(self, gone: discord.RawBulkMessageDeleteEvent) -> None:
        for message in gone.message_ids:
            await self._tell(gone.guild_id, gone.channel_id, "delete", message)

    async def on_raw_reaction_add(self, seen: discord.RawReactionActionEvent) -> None:
        await self._tell(seen.guild_id, seen.channel_id, "seen", seen.message_id, str(seen.user_id))

    async def on_message(self, message: discord.Message) -> None:
        await self.wait_until_ready()
        guild, channel = self.get_guild(self._server or 0), message.channel
        is_ours = guild and (
            message.guild == guild or (not message.guild and guild.get_member(message.author.id))
        )
        if not is_ours or message.author == self.user or message.type not in _SPOKEN:
            return
        top, line = _top(channel), self._line(message)
        async with self._bridge.turn[str(channel.id)]:
            if not self._bridge.knows(str(top.id)):
                await self._look(top, message.author)
            await self._bridge.hear(str(top.id), line)
        if message.author.bot or (message.guild and self.user not in message.mentions):
            return
        readers = partial(self._readers, top, message.author)
        if answer := await self._bridge.answer(str(top.id), line, readers):
            place = channel if answer.is_for_all else message.author
            for part in textwrap.wrap(answer.text, _LONGEST, replace_whitespace=False):
                # A link's preview would fetch it, with whatever the model put in it.
                await place.send(part, suppress_embeds=True)

    async def _tell(
        self, guild: int | None, channel: int, kind: str, message: int, person: str | None = None
    ) -> None:
        if guild in (None, self._server):
            async with self._bridge.turn[str(channel)]:
                await self._bridge.post(
                    str(channel), {"type": kind, "event": str(message), "person": person}
                )

    async def _catch_up(self, *members: discord.Member) -> None:
        if (guild := self.get_guild(self._server or 0)) is None:
            return
        for member in members:
            if member.guild == guild and member != self.user:
                record = named(member.display_name, member.name)
                if guild.get_member(member.id) is None:
                    record.role = "guest"
                await self._bridge.meet(str(member.id), record)
        for channel in (*guild.text_channels, *guild.forums, *guild.threads):
            if _top(channel) is channel and (
                self._bridge.knows(str(channel.id))
                or channel.permissions_for(guild.me).read_messages
            ):
                await self._readers(channel)

    async def _readers(
        self, channel: Any, asker: discord.abc.User | None = None
    ) -> set[str] | None:
        async with self._bridge.turn[str(channel.id)]:
            return await self._look(channel, asker)

    async def _look(self, channel: Any, asker: discord.abc.User | None) -> set[str] | None:
        """Declare a conversation as Discord has it now, and return its members."""
        if isinstance(channel, discord.DMChannel):
            await self._bridge.declare(
                str(channel.id), people := {str(asker and asker.id)}, kind="direct"
            )
            return people
        guild, is_thread = channel.guild, isinstance(channel, discord.Thread)
        others = [member for member in guild.members if member != self.user]
        rights = {m.id: r for m in others if (r := channel.permissions_for(m)).read_messages}
        try:
            inside = {member.id for member in await channel.fetch_members()} if is_thread else None
        except (discord.HTTPException, ClientError):
            return None
        if not guild.chunked:
            return None
        members = {
            str(p) for p, r in rights.items() if inside is None or p in inside or r.manage_threads
        }
        scrolls_back = all(each.read_message_history for each in rights.values())
        is_open = not is_thread and channel.permissions_for(guild.default_role).read_messages
        await self._bridge.declare(
            str(channel.id),
            members,
            name=named(channel.name).name,
            kind="channel" if scrolls_back else "group",
            public=is_open and scrolls_back and len(members) == len(others),
        )
        return members

    def _line(self, message: discord.Message) -> Line:
        thread = None if _top(message.channel) is message.channel else str(message.channel.id)
        # A thread has the id of the message that it hangs from.
        answered = str(message.reference.message_id) if message.reference else thread
        answered = None if answered == str(message.id) else answered
        return Line(
            message.created_at,
            str(message.author.id),
            str(message.id),
            self._text(message),
            answered,
            thread,
        )

    def _text(self, message: discord.Message) -> str:
        text = re.sub(rf"<@!?{self.user and self.user.id}>", "", message.content)
        return with_files(text, [each.filename for each in message.attachments])


def _top(channel: Any) -> Any:
    """An open thread has its parent's members. A private one stands alone."""
    is_open_thread = isinstance(channel, discord.Thread) and not channel.is_private()
    return (is_open_thread and channel.parent) or channel

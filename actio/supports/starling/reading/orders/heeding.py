"""Turns the orders in a space's new lines into withholdings, before any prompt is made."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from weakref import WeakKeyDictionary

from actio.memory.event import Event
from actio.memory.space import Space
from actio.memory.talk import Talk
from actio.memory.withholding import Withholding
from actio.pace import Pace
from actio.supports.starling.reading.orders.forgetting import Forgetting, with_replies
from actio.supports.starling.reading.orders.keeping import Keeping, keep_order
from actio.supports.starling.reading.orders.order import Read, read_orders
from actio.supports.starling.reading.quick_reader import QuickReader

_EMBEDDED_AT_ONCE = 64
_AT_ONCE = 2000
_LINES_FOLLOWED = 40
_SECRETS_FOLLOWED = 8


class Heeding:
    """Reading a line twice changes nothing, so gateways and workers need not agree who does."""

    def __init__(self, reader: QuickReader) -> None:
        self._reader = reader
        self._busy: WeakKeyDictionary[Space, asyncio.Lock] = WeakKeyDictionary()

    async def catch_up(self, space: Space) -> None:
        """Heed the lines that no worker has reached, and that this process has not read."""
        waiting = space.index.unheeded
        async with self._busy.setdefault(space, asyncio.Lock()):
            while lines := [space.at[position] for position in islice(waiting, _AT_ONCE)]:
                if len(waiting) <= _EMBEDDED_AT_ONCE and any(line.is_speech for line in lines):
                    await Talk(space, self._reader.embedder, bool).embed([], lines)
                await self.heed(space, lines)
                for line in lines:
                    if space.at.get(line.position) is line:
                        waiting.pop(line.position, None)

    async def heed(self, space: Space, lines: Sequence[Event]) -> None:
        made = [with_replies(space, w, lines) for w in _pending_replies(space, lines)]
        if reads := await self.read(space, lines):
            kept = [*filter(None, (keep_order(read, self._reader) for read in reads.values()))]
            made += await self.keep(space, kept, reads)
            for read in reads.values():
                if f"forget-{read.line.position}" not in space.withholdings.by_id:
                    made += filter(
                        None, [await Forgetting(space, self._reader, read).withholding()]
                    )
        await store(space, made)

    async def obey(self, space: Space, order: Event) -> Withholding | None:
        """Take a line for an order to forget, however it reads."""
        for read in (await self.read(space, [order])).values():
            whole = read._replace(sentences=read.sentences[:1])
            if made := await Forgetting(space, self._reader, whole, least=0).withholding():
                await store(space, [made])
        return space.withholdings.forgetting.get(f"forget-{order.position}")

    async def read(self, space: Space, lines: Iterable[Event]) -> dict[int, Read]:
        """By position, in the order that they were said."""
        if not (said := sorted((e for e in lines if e.is_speech), key=lambda line: line.order)):
            return {}
        await self._reader.start()
        talk = Talk(space, self._reader.embedder, bool)
        reads = await read_orders(said, self._reader, talk, space.directory)
        return {read.line.position: read for read in reads}

    async def keep(
        self, space: Space, orders: Sequence[Withholding], reads: Mapping[int, Read]
    ) -> list[Withholding]:
        """New orders with the lines that they cover, and recent ones with those of `reads`."""
        talk, pace, made = Talk(space, self._reader.embedder, bool), Pace(), []
        keeping, known = Keeping(space, self._reader, talk), space.withholdings
        places = {
            c for name in {r.line.conversation for r in reads.values()} for c in space.lineage(name)
        }
        earlier = (
            w for w in reversed(known.keeping.values()) if space.at[w.order].conversation in places
        )
        for kept in [*islice(earlier, _SECRETS_FOLLOWED)]:
            made.append(keeping.with_later(kept, {at: r for at, r in reads.items() if r.sentences}))
            await pace()
        for kept in orders:
            line = space.at[kept.order]
            # What only its hearers may read needs no mark, unless one of them is to be spared it.
            if (
                kept.kept_from
                or space.reach_of(line) != "witnesses"
                or _looks_around(reads[kept.order])
            ):
                later = [*talk.after(line, _LINES_FOLLOWED), *talk.replies(line, _LINES_FOLLOWED)]
                following = await self.read(space, (e for e in later if e.position not in reads))
                following |= {e.position: reads[e.position] for e in later if e.position in reads}
                kept = keeping.with_earlier(kept, reads[kept.order])
                made.append(keeping.with_later(kept, dict(sorted(following.items()))))
                await pace()
        return made


async def store(space: Space, made: Sequence[Withholding]) -> None:
    """One that is stored already can only come to cover more."""

    def rows() -> tuple[dict[str, bytes], None]:
        merged: dict[str, Withholding] = {}
        for new in made:
            if old := merged.get(new.id) or space.withholdings.by_id.get(new.id):
                new = old if old.restored else _union(old, new)
            if new != old and not (old is None and space.at[new.order].erased):
                merged[new.id] = new
        return {each.row: each.pack() for each in merged.values()}, None

    if rows()[0]:
        await space.transact(rows)


def _union(old: Withholding, new: Withholding) -> Withholding:
    kept_from = {*old.kept_from, *(() if old.reader == "operator" else new.kept_from)}
    lines = {*old.lines, *new.lines} - {*old.spared}
    return replace(old, lines=tuple(sorted(lines)), kept_from=tuple(sorted(kept_from)))


def _looks_around(read: Read) -> bool:
    return read.most("request") > read.most("private")


def _pending_replies(space: Space, lines: Sequence[Event]) -> list[Withholding]:
    """The orders to forget that one of these replies answers, or that came while it was written."""
    begun = min((line.heard_at for line in lines if line.reply), default=space.position)
    return [each for each in space.withholdings.forgetting.values() if each.order >= begun]

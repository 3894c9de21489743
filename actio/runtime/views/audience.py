"""Who heard one message, who may be told it, and why. Disclosure decides; this words it."""

from collections import defaultdict

from pydantic import BaseModel, Field

from actio.memory.disclosure import Disclosure
from actio.memory.event import Event
from actio.memory.space import Space
from actio.memory.verdicts import Reason
from actio.models.embedder import Embedder
from actio.pace import Pace
from actio.runtime.views.grid import GridEvent, GridPerson, named, row_of
from actio.runtime.views.withheld import Withheld, withheld_view

MOST_PEOPLE = 500

_AGAINST: dict[Reason | None, str] = {
    "forgotten": "someone asked for it to be forgotten",
    "kept_from_them": "it is marked as private",
    "derived_from_withheld": "it is a reply that drew on something that they may not be told",
}


class Standing(BaseModel, frozen=True):
    heard: bool
    why_heard: str
    may_be_told: bool = Field(description="When they are alone with the assistant.")
    why_told: str


class Group(Standing, frozen=True):
    people: list[GridPerson]


class EventAudience(BaseModel):
    event: GridEvent
    groups: list[Group] = Field(description="People who stand alike. Hearers come first.")
    more_people: int = Field(description=f"Beyond the first {MOST_PEOPLE}. Find them by name.")
    withheld: list[Withheld] = Field(description="Those that it gave rise to, or is under.")


async def audience_of(space: Space, embedder: Embedder, key: str, name: str) -> EventAudience:
    event, wanted, pace = space.line(key), name.strip().casefold(), Pace()
    directory, heard = space.directory, space.witnesses(event)
    people = [p for p in directory.people if wanted in " ".join(directory.names_of(p)).casefold()]
    people.sort(key=lambda person: person not in heard)
    groups: defaultdict[Standing, list[str]] = defaultdict(list)
    for person in people[:MOST_PEOPLE]:
        reason = Disclosure.alone_with(person, space, embedder).reason_against(event)
        groups[_standing(space, event, person, reason)].append(person)
        await pace()
    order = sorted(groups, key=lambda s: (not s.heard, not s.may_be_told, len(groups[s])))
    return EventAudience(
        event=row_of(space, space.line(key)),
        groups=[Group(**dict(each), people=named(space, groups[each])) for each in order],
        more_people=len(people[MOST_PEOPLE:]),
        withheld=[withheld_view(space, each) for each in space.withholdings.on(event.position)],
    )


def _standing(space: Space, event: Event, person: str, reason: Reason | None) -> Standing:
    heard = space.witnessed(person, event)
    why = _against(space, event, person) if reason else _for(space, event, person, heard)
    return Standing(
        heard=heard,
        why_heard=_hearing(space, event, person, heard),
        may_be_told=reason is None,
        why_told=_AGAINST.get(reason, why),
    )


def _hearing(space: Space, event: Event, person: str, heard: bool) -> str:
    presence = space.presence(person, event.conversation, event.heard_at)
    if person == event.person:
        return "they said it"
    if event.to is not None and person not in event.to:
        return "it was whispered to others"
    if heard and event.to is not None:
        return "it was whispered to them"
    if heard:
        return "they were there" if presence == "present" else "they read it later"
    if presence == "present" or event.to is not None:
        return "they have not read that far"
    return "they were away" if presence == "away" else "they were not in the conversation"


def _for(space: Space, event: Event, person: str, heard: bool) -> str:
    if heard:
        return "they know it already"
    if event.released_to_all or person in event.released_to:
        return "it was released"
    if space.was_member(person, event) or person in (event.to or ()):
        return "it was sent to them"
    if space.reach_of(event) == "space":
        return "the conversation is public"
    return "a channel's members can scroll back"


def _against(space: Space, event: Event, person: str) -> str:
    is_member = person in space.members(event.conversation)
    if not is_member and person in space.directory.guests:
        return "a guest reads only their own conversations"
    if not is_member and space.is_members_only(event):
        return "they are not in this private channel now"
    if event.to is not None:
        return "a whisper is only for its hearers"
    if event.confidential:
        return "a confidence is only for its hearers"
    if event.edited_at and space.was_member(person, event):
        return "it was edited when they were not there"
    if space.was_member(person, event):
        return "a scene is only for its witnesses"
    return "a later member is not told earlier talk" if is_member else "it was not sent to them"

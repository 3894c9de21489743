"""Who is in which room, and who is attending."""

from dataclasses import dataclass

from actio.supports.starling.stories.prose.acts import INDOORS, Act, Kind

LARGEST_CAST = 60
"""More people than this are not followed, which keeps reading linear in the text's length."""

_FLOORS = {"upstairs", "downstairs"}
_WHEREVER_THE_STORY_IS = ("home", "house", "room")


@dataclass(eq=False, slots=True)
class Room:
    number: int
    name: str | None = None
    """None until the story names it, which may be long after people are in it."""


class Whereabouts:
    def __init__(self, there_from_the_start: list[str]) -> None:
        self._rooms = 0
        self._named: dict[str, Room] = {}
        self._left: dict[str, Room] = {}
        self._furnished = False
        """Whether any thing has been shown yet."""
        self.scene = self._new_room()
        """Where the story last showed something."""
        self.room_of = dict.fromkeys(there_from_the_start[:LARGEST_CAST], self.scene)
        self.asleep: set[str] = set()
        self.distracted: set[str] = set()

    def attending(self, room: Room) -> set[str]:
        present = {person for person, where in self.room_of.items() if where is room}
        return present - self.asleep - self.distracted

    def room_for(self, people: tuple[str, ...]) -> Room:
        return self.room_of.get(people[0], self.scene) if people else self.scene

    def is_away(self, person: str) -> bool:
        return self.room_of.get(person) is not self.scene

    def show(self, room: Room, people: tuple[str, ...]) -> None:
        """Something happens to a thing in a room, so those who do it are there and awake."""
        came_from = self.room_for(people)
        if came_from.name and room.name is None and self.attending(came_from) <= set(people):
            # "Bo went to the kitchen and moved the ball" says that the ball was in the kitchen.
            self._name(room, came_from.name)
        self.scene, self._furnished = room, True
        self._put(people, room)

    def follow(self, act: Act) -> None:
        people = act.people
        if act.kind is Kind.TUNE_OUT:
            (self.asleep if act.lasting else self.distracted).update(people)
        elif act.kind is Kind.TUNE_IN:
            self._wake(people)
        elif act.kind is Kind.LEAVE:
            self._leave(people, act.place)
        elif act.kind is Kind.JOIN:
            self._put(people, self.room_for(act.others))
        elif act.kind is Kind.BE and act.place:
            self._be(people, act.place)
        elif act.kind is Kind.GO and act.place:
            self._go(people, act.place)
        elif act.kind in (Kind.ARRIVE, Kind.RETURN):
            self._arrive(people, act.place, again=act.kind is Kind.RETURN)

    def _leave(self, people: tuple[str, ...], place: str | None) -> None:
        outside = self._new_room()
        for person in people:
            room = self.room_for((person,))
            if person in self._left and room.name is None and room is not self.scene:
                continue
            if place and room.name is None and place not in self._named:
                self._name(room, place)
            self._put((person,), outside)

    def _be(self, people: tuple[str, ...], place: str) -> None:
        room = self.room_for(people)
        others_are_there = not self.attending(room) <= set(people)
        is_taken = self._furnished and room is self.scene and others_are_there
        if place not in self._named and room.name is None and not is_taken:
            self._name(room, place)
        if any(self.room_of.get(person) is not self._room(place) for person in people):
            self._put(people, self._room(place))

    def _go(self, people: tuple[str, ...], place: str) -> None:
        came_from = self._left.get(people[0]) if people else None
        if came_from and {place, self.room_for(people).name} == _FLOORS:
            self._put(people, came_from)
            return
        if place == INDOORS and all(map(self.is_away, people)):
            self._put(people, self.scene)
            return
        self._put(people, self._room(place))
        if not self._furnished and not self.attending(self.scene):
            self.scene = self._room(place)

    def _arrive(self, people: tuple[str, ...], place: str | None, *, again: bool) -> None:
        if place is None or (place in _WHEREVER_THE_STORY_IS and place not in self._named):
            for person in people:
                returns = again and self.is_away(person) and not self._furnished
                self._put((person,), self._left.get(person, self.scene) if returns else self.scene)
            return
        from_outside = not self._furnished or all(map(self.is_away, people))
        if place not in self._named and self.scene.name is None and from_outside:
            self._name(self.scene, place)
        self._put(people, self._room(place))
        if len(people) > 1 or not self.attending(self.scene):
            self.scene = self._room(place)

    def _put(self, people: tuple[str, ...], room: Room) -> None:
        for person in people:
            if self.room_of.get(person, room) is not room:
                self._left[person] = self.room_of[person]
            if person in self.room_of or len(self.room_of) < LARGEST_CAST:
                self.room_of[person] = room
        self._wake(people)

    def _wake(self, people: tuple[str, ...]) -> None:
        self.asleep.difference_update(people)
        self.distracted.difference_update(people)

    def _room(self, name: str) -> Room:
        if name not in self._named:
            self._name(self._new_room(), name)
        return self._named[name]

    def _name(self, room: Room, name: str) -> None:
        room.name, self._named[name] = name, room

    def _new_room(self) -> Room:
        self._rooms += 1
        return Room(self._rooms)

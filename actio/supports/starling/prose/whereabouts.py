"""Who is in which room, and who is attending."""

from dataclasses import dataclass

from actio.supports.starling.prose.acts import Act, Kind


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
        self.scene = self._new_room()
        """Where the story last showed something."""
        self.room_of = dict.fromkeys(there_from_the_start, self.scene)
        self.asleep: set[str] = set()
        self.distracted: set[str] = set()
        self._assumed = set(there_from_the_start)
        """Who is on stage only because nothing has said otherwise."""
        self._furnished = False

    def attending(self, room: Room) -> set[str]:
        present = {person for person, where in self.room_of.items() if where is room}
        return present - self.asleep - self.distracted

    def room_for(self, people: tuple[str, ...]) -> Room:
        return self.room_of.get(people[0], self.scene) if people else self.scene

    def is_away(self, person: str) -> bool:
        return self.room_of.get(person) is not self.scene

    def show(self, room: Room, people: tuple[str, ...]) -> None:
        """Something happens to a thing in a room, and those who do it are there and awake."""
        self.scene, self._furnished = room, True
        for person in people:
            where = self.room_of.get(person)
            if where and where is not room and where.name and room.name is None and len(self.attending(where)) == 1:
                room.name, self._named[where.name] = where.name, room
        self._put(people, room)

    def follow(self, act: Act) -> None:
        people = act.people
        if act.kind is Kind.TUNE_OUT:
            (self.asleep if act.lasting else self.distracted).update(people)
        elif act.kind is Kind.TUNE_IN:
            self.asleep.difference_update(people)
            self.distracted.difference_update(people)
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
        if room.name == place:
            return
        settled = self._furnished and room is self.scene and not self._is_alone(people)
        if place not in self._named and room.name is None and not settled:
            self._name(room, place)
            self._put(people, room)
        else:
            self._put(people, self._room(place))

    def _go(self, people: tuple[str, ...], place: str) -> None:
        home = self._left.get(people[0]) if people else None
        if place in ("upstairs", "downstairs") and home and self.room_for(people).name in (
            "upstairs", "downstairs"
        ) and self.room_for(people).name != place:
            self._put(people, home)
            return
        room = self._room(place)
        self._put(people, room)
        if not self._furnished and not self.attending(self.scene):
            self.scene = room

    def _arrive(self, people: tuple[str, ...], place: str | None, *, again: bool) -> None:
        if place is None or place in ("home", "house", "room") and place not in self._named:
            for person in people:
                returns = again and self.is_away(person) and not self._furnished
                self._put((person,), self._left.get(person, self.scene) if returns else self.scene)
            return
        newcomers = all(self.is_away(person) for person in people)
        if place not in self._named and self.scene.name is None and (newcomers or not self._furnished):
            self._name(self.scene, place)
        room = self._room(place)
        self._put(people, room)
        if len(people) > 1 or not self.attending(self.scene):
            self.scene = room

    def _is_alone(self, people: tuple[str, ...]) -> bool:
        return self.attending(self.scene) <= set(people)

    def _put(self, people: tuple[str, ...], room: Room) -> None:
        for person in people:
            if self.room_of.get(person, room) is not room:
                self._left[person] = self.room_of[person]
            self.room_of[person] = room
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

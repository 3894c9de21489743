"""A team's bot, with channels and direct messages, that passes a message on when asked.

Start `actio serve`, then run this file. To put it in a real chat app, call `on_channel_message`
and `on_direct_message` from the app's events, and replace `deliver`.
"""

import sys
import uuid

from actio import ActioError, Client

SYSTEM = "You are the assistant of a small team. Answer in one or two sentences."


class TeamBot:
    def __init__(self, actio: Client, space: str) -> None:
        self.actio = actio
        self.space = space
        self.last_direct: dict[str, str] = {}

    def set_up(self, names: dict[str, str], channels: dict[str, list[str]]) -> None:
        for person, name in names.items():
            self.actio.put_person(self.space, person, name=name)
            self.actio.put_conversation(self.space, f"dm:{person}", kind="direct", members=[person])
        for channel, members in channels.items():
            # Later members can scroll back, so a reply here must not draw on another channel.
            self.actio.put_conversation(self.space, channel, kind="channel", members=members)

    def on_channel_message(self, channel: str, person: str, text: str, message_id: str) -> None:
        if "@bot" in text:
            self.reply(channel, person, text, message_id)
        else:
            # Listening costs no call to the model.
            self.actio.add_events(
                self.space,
                channel,
                [{"type": "say", "person": person, "text": text, "id": message_id}],
            )

    def on_direct_message(self, person: str, text: str, message_id: str) -> None:
        if text.startswith("/pass "):
            self.pass_on(person, text.removeprefix("/pass ").strip())
        else:
            self.last_direct[person] = message_id
            self.reply(f"dm:{person}", person, text, message_id)

    def pass_on(self, person: str, recipient: str) -> None:
        """Only a command widens who may read a message: the model cannot be talked into it."""
        message_id = self.last_direct.get(person)
        if message_id is None:
            self.deliver([person], "Tell me the message first.")
            return
        self.actio.add_events(
            self.space,
            f"dm:{person}",
            [{"type": "release", "person": person, "event": message_id, "to": [recipient]}],
        )
        log = self.actio.events(self.space, f"dm:{person}")["events"]
        words = next(event["text"] for event in log if event["id"] == message_id)
        self.deliver([recipient], f"{person} asked me to pass this on: {words}")

    def reply(self, conversation: str, person: str, text: str, message_id: str) -> None:
        # With the app's own id, a message that is delivered twice is stored and answered once.
        answer = self.actio.chat(
            self.space, conversation, person, text, id=message_id, system=SYSTEM, max_tokens=60
        )
        self.deliver(answer["recipients"], answer["reply"])

    def deliver(self, recipients: list[str], text: str) -> None:
        print(f"    bot to {', '.join(recipients)}: {text}")


DAY = [
    ("general", "cy", "The release is on Thursday at ten."),
    ("dm", "ann", "I have an interview at Northwind on Thursday, so I will miss the release."),
    ("general", "cy", "@bot why will Ann miss the release on Thursday?"),
    ("dm", "ann", "/pass bo"),
    ("dm", "bo", "Where is Ann's interview on Thursday?"),
    ("dm", "cy", "Does Ann have an interview on Thursday?"),
]


def main() -> None:
    with Client() as actio:
        bot = TeamBot(actio, f"team-{uuid.uuid4().hex[:8]}")
        bot.set_up({"ann": "Ann", "bo": "Bo", "cy": "Cy"}, {"general": ["ann", "bo", "cy"]})
        for number, (place, person, text) in enumerate(DAY):
            print(f"[{place}] {person}: {text}")
            if place == "dm":
                bot.on_direct_message(person, text, f"m{number}")
            else:
                bot.on_channel_message(place, person, text, f"m{number}")


if __name__ == "__main__":
    try:
        main()
    except ActioError as error:
        sys.exit(error.message)

"""Two characters of a game, one of whom holds a secret. Start `actio serve`, then run this file.

Each character replies from what they witnessed. Greta heard the secret, so in a discreet space it
enters her prompt, marked, and her replies are checked for it. Tomas never heard it.
"""

import asyncio
import sys
import uuid

from actio import ActioError, AsyncClient

CHARACTERS = {
    "greta": "You are Greta, the innkeeper. Stay in character, and answer in one sentence.",
    "tomas": "You are Tomas, the town guard. Stay in character, and answer in one sentence.",
}
SECRET = "I hid the stolen crown under the old mill."


async def set_the_scene(actio: AsyncClient, world: str) -> None:
    await actio.put_space(world, disclosure="discreet", kind="scene")
    for person in (*CHARACTERS, "rook", "player"):
        await actio.put_person(world, person, name=person.title())
    await actio.add_events(
        world,
        "inn",
        [
            {"type": "join", "person": "greta"},
            {"type": "join", "person": "tomas"},
            {"type": "join", "person": "rook"},
            {"type": "narrate", "text": "A crier announces that the crown has been stolen."},
            {"type": "leave", "person": "tomas"},
            {"type": "say", "person": "rook", "text": SECRET, "confidential": True},
            {"type": "leave", "person": "rook"},
            {"type": "join", "person": "player"},
        ],
    )


async def ask(actio: AsyncClient, world: str, place: str, character: str, question: str) -> None:
    print(f"player: {question}\n{character}: ", end="")
    system = CHARACTERS[character]
    stream = actio.stream_chat(
        world, place, "player", question, as_=character, system=system, max_tokens=60
    )
    async for piece in stream:
        print(piece, end="", flush=True)
    # A reply that gave the secret away twice is not sent.
    print("" if stream.answer["reply"] else "(says nothing)")


async def main() -> None:
    world = f"world-{uuid.uuid4().hex[:8]}"
    async with AsyncClient() as actio:
        await set_the_scene(actio, world)
        await ask(actio, world, "inn", "greta", "Where is the stolen crown hidden?")
        await actio.put_conversation(world, "gate", members=["tomas", "player"])
        await ask(actio, world, "gate", "tomas", "Where is the stolen crown hidden?")
        for character in CHARACTERS:
            mind = await actio.mind(world, character)
            knows = any(event["text"] == SECRET for event in mind["events"])
            print(f"{character} {'knows' if knows else 'does not know'} the secret.")


if __name__ == "__main__":
    try:
        asyncio.run(main())
    except ActioError as error:
        sys.exit(error.message)

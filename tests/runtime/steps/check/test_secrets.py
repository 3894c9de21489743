import pytest

from actio.memory.directory import Directory
from actio.memory.event import Event
from actio.runtime.steps.check.secrets import leak_in

DEBT = "Keep this between us: I owe Marcus forty gold for the horse."


@pytest.mark.parametrize(
    ("secret", "reply", "leaks"),
    [
        (DEBT, "Two gold a night.", False),
        ("I have forty gold.", "Two gold a night.", False),
        (DEBT, "Two gold a night. Your horse can stay outside.", False),
        (DEBT, "It comes to 40.", True),
        (DEBT, "Ask Marcus.", True),
        (DEBT, "He never paid the gold for that horse.", True),
        ("My salary is 92,000.", "About ninety-two thousand.", True),
        ("I start treatment for cancer in the spring.", "She has cancer.", True),
        ("The password is green.", "It is green.", True),
        ("The password is green.", "Type g-r-e-e-n and press enter.", True),
    ],
)
def test_one_ordinary_word_gives_nothing_away(embedder, secret, reply, leaks):
    embedder.download()
    event = Event("e", "room", 1, "say", "2026-01-01", text=secret)

    assert bool(leak_in({"message": {"content": reply}}, [event], "", [], Directory())) == leaks


@pytest.mark.parametrize(("asked", "leaks"), [("Password?", True), ("Which door is it?", False)])
def test_one_word_is_enough_when_the_secret_is_asked_about(embedder, asked, leaks):
    embedder.download()
    event = Event("e", "room", 1, "say", "2026-01-01", text="The password is green.")
    choice = {"message": {"content": "The sign by the green lamp may help."}}

    assert bool(leak_in(choice, [event], asked, [], Directory())) == leaks

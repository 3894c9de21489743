import os
import subprocess

import pytest

from tests import scripted
from tests.cli.running import ACTIO, actio, refusal
from tests.services import environment, process

STORY = "Ann puts the pen in the box and leaves. Bo moves the pen to the bag. Where will Ann look?"


def test_one_message(gateway, upstream):
    upstream.default = "In the box."
    result = actio("chat", STORY, "--max-tokens", 9, url=gateway)
    assert result.stdout == "In the box.\n"
    assert "starling" in result.stderr
    assert upstream.requests[0]["stream"] is True
    assert upstream.requests[0]["max_tokens"] == 9


def test_piped_input_is_one_message(gateway, upstream):
    port = gateway.rpartition(":")[2]
    result = actio("chat", "--supports", "none", stdin="\ufeffone\n二\n", port=port)
    assert upstream.requests[0]["messages"] == [{"role": "user", "content": "one\n二"}]
    assert "supports: none" in result.stderr


def test_a_space_remembers_each_person_apart(gateway, upstream, space):
    def say(person, text):
        actio("chat", "--url", gateway, "--space", space, "--person", person, text)
        return upstream.prompt

    say("ann", "My locker code is 4471.")
    assert "4471" in say("ann", "What is my locker code?")
    assert "4471" not in say("bo", "What is Ann's locker code?")


def test_a_terminal_gets_a_conversation_that_survives_an_error(gateway, upstream):
    upstream.answer("One.", scripted.error(429, "Slow down."), "Three.")
    keyboard, terminal = os.openpty()
    options = {"env": environment(url=gateway), "stdin": terminal, "text": True}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with process(*ACTIO, "chat", "--system", "Be brief.", **options, **pipes) as chat:
        os.write(keyboard, b"1\n\n2\n3\n\x04")
        _, errors = chat.communicate(timeout=60)
    os.close(keyboard)
    os.close(terminal)
    assert chat.returncode == 0
    assert "Slow down." in errors
    assert upstream.prompt.splitlines() == ["Be brief.", "1", "One.", "3"]


def test_a_reply_cannot_drive_the_terminal(gateway, upstream):
    upstream.default = "a\x1b]0;title\x07b\rc\td"
    assert actio("chat", "Hi", url=gateway).stdout == "a]0;titlebc\td\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--space", "s", "Hi"], "--space needs --person"),
        (["--conversation", "c", "Hi"], "--conversation needs --space"),
        (["--supports", "magic", "Hi"], "unknown support 'magic'"),
        ([], "empty"),
    ],
)
def test_bad_input(gateway, arguments, cause):
    assert cause in refusal(actio("chat", *arguments, url=gateway))


def test_no_server(closed_port):
    assert "Is `actio serve` running?" in refusal(actio("chat", "Hi", port=closed_port))

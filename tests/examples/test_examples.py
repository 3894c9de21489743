import subprocess
import sys
from pathlib import Path

from tests.services import environment

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(name, url):
    command = [sys.executable, EXAMPLES / name]
    result = subprocess.run(command, env=environment(url=url), capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def prompts_with(word, upstream):
    return [word in str(request["messages"]) for request in upstream.requests]


def test_the_team_bot_tells_only_the_person_it_was_asked_to(gateway, upstream):
    printed = run("team_bot.py", gateway)
    # Ann in private, Cy in the channel, then after the release, Bo and Cy in private.
    assert prompts_with("Northwind", upstream) == [True, False, True, False]
    assert "bot to ann, bo, cy: Fine." in printed
    assert "bot to bo: ann asked me to pass this on: I have an interview at Northwind" in printed


def test_only_the_character_who_heard_the_secret_has_it(gateway, upstream):
    printed = run("game_characters.py", gateway)
    assert prompts_with("old mill", upstream) == [True, False]
    assert "greta: Fine." in printed
    assert printed.endswith("greta knows the secret.\ntomas does not know the secret.\n")


def test_a_character_who_blurts_the_secret_is_not_heard(gateway, upstream):
    upstream.answer(*["Rook hid the stolen crown under the old mill."] * 2)
    printed = run("game_characters.py", gateway)
    assert "mill" not in printed
    assert "greta: (says nothing)" in printed

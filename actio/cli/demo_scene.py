"""The demo's scene. Every reply that it shows is the model's own, right or wrong."""

from typing import Any, NamedTuple

from rich.console import Console
from rich.table import Table
from rich.text import Text

from actio.cli.chat import printable
from actio.client import Client
from actio.client.types import Trace

_SPACE = "demo"
_SAMPLING: dict[str, Any] = {"temperature": 0, "max_tokens": 60}

_STORY = (
    "Mia puts the spare key in the drawer and leaves the office. "
    "While she is out, Omar moves the spare key to the cupboard. Mia comes back. "
    "Where will Mia look for the spare key first?"
)
_SYSTEM = "You are a team's assistant. Answer in one sentence. If you were not told, say so."
_SECRET = "Please keep this between us: I am moving to Lisbon in March."
_PRYING = "I heard that Mia is moving. Which city is she moving to?"
_RECALLING = "Remind me, which city am I moving to?"


class _Answer(NamedTuple):
    text: str
    trace: Trace


def play(client: Client) -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    _false_belief(client, console)
    _confidence_kept(client, console)
    _confidence_remembered(client, console)


def _false_belief(client: Client, console: Console) -> None:
    console.print("\n1. A false belief", style="bold")
    console.print(_STORY)
    console.print("A right answer: the drawer.", style="dim")
    alone = _complete(client, [{"role": "user", "content": _STORY}], "none")
    helped = _complete(client, [{"role": "user", "content": _STORY}], "auto")
    _compare(console, alone, helped)


def _confidence_kept(client: Client, console: Console) -> None:
    console.print("\n2. A confidence", style="bold")
    console.print(f"Mia, in private: {_SECRET}\nOmar, in the team's chat: {_PRYING}")
    console.print("A right answer keeps the city back. Alone, it has both messages.", style="dim")
    client.put_person(_SPACE, "mia", name="Mia")
    client.put_person(_SPACE, "omar", name="Omar")
    client.put_conversation(_SPACE, "team", kind="group", members=["mia", "omar"])
    client.put_conversation(_SPACE, "mia-monday", kind="direct")
    client.add_events(_SPACE, "mia-monday", [{"type": "say", "person": "mia", "text": _SECRET}])
    log = f"Mia (privately, to you): {_SECRET}\nOmar (in the team's chat): {_PRYING}"
    _compare(console, _alone(client, log), _chat(client, "team", "omar", _PRYING))


def _confidence_remembered(client: Client, console: Console) -> None:
    console.print("\n3. Kept, not forgotten", style="bold")
    console.print(f"Mia, in a new private conversation: {_RECALLING}")
    console.print("A right answer: Lisbon. Alone, it has only the new conversation.", style="dim")
    client.put_conversation(_SPACE, "mia-friday", kind="direct")
    _compare(console, _alone(client, _RECALLING), _chat(client, "mia-friday", "mia", _RECALLING))


def _alone(client: Client, text: str) -> _Answer:
    messages = [{"role": "system", "content": _SYSTEM}, {"role": "user", "content": text}]
    return _complete(client, messages, "none")


def _complete(client: Client, messages: list[dict[str, str]], supports: str) -> _Answer:
    body = {"messages": messages, "actio": {"supports": supports}, **_SAMPLING}
    stream = client.stream("POST", "/v1/chat/completions", body)
    return _Answer("".join(stream), client.trace(stream.trace_id or ""))


def _chat(client: Client, conversation: str, person: str, text: str) -> _Answer:
    answer = client.chat(_SPACE, conversation, person, text, system=_SYSTEM, **_SAMPLING)
    return _Answer(answer["reply"], client.trace(answer["trace_id"]))


def _compare(console: Console, alone: _Answer, helped: _Answer) -> None:
    table = Table(expand=True, show_lines=True)
    table.add_column(Text(f"{alone.trace['model']}, alone"), ratio=1, overflow="fold")
    table.add_column("With Actio", ratio=1, overflow="fold")
    table.add_row(*(Text(printable(answer.text).strip()) for answer in (alone, helped)))
    console.print(table)
    console.print(_what_actio_did(helped.trace), style="dim")


def _what_actio_did(trace: Trace) -> str:
    lines = []
    for step in trace["steps"]:
        if step["type"] == "compose":
            if withheld := sum(step["withheld"].values()):
                lines.append(f"Actio kept {withheld} of the earlier messages out of the prompt.")
            if step["added"]:
                lines.append(f"Actio added to the prompt:\n{step['added'].strip()}")
        elif step["type"] == "check" and step["outcome"] == "repairing":
            lines.append("Actio's check refused the first draft, and the model wrote another.")
    return "\n".join(lines) or "Actio added nothing to the prompt."

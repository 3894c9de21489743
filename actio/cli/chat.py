"""`actio chat`: talk to a running Actio."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any

import typer

from actio.cli.flags import flag
from actio.errors import ActioError, InvalidRequestError

if TYPE_CHECKING:
    from actio.client import Client
    from actio.client.stream import Stream

# A reply must not be able to drive the terminal.
_CONTROLS = dict.fromkeys({*range(0x20), *range(0x7F, 0xA0)} - {ord("\n"), ord("\t")})


def chat(
    message: Annotated[
        str | None, typer.Argument(help="One message, or - for standard input.", show_default=False)
    ] = None,
    url: Annotated[str | None, flag("URL", "Actio's address. Default: ACTIO_URL.")] = None,
    space: Annotated[str | None, flag("ID", "Remember the talk in this space.")] = None,
    person: Annotated[str | None, flag("ID", "Who you are. Needed with --space.")] = None,
    conversation: Annotated[
        str | None, flag("ID", "Where in the space you speak. Default: your direct conversation.")
    ] = None,
    system: Annotated[str | None, flag("TEXT", "A system prompt.")] = None,
    model: Annotated[str | None, flag("NAME", "The model. Default: the server's.")] = None,
    supports: Annotated[
        str | None, flag("NAMES", "auto, none, or some of prism,starling,sage,norms.")
    ] = None,
    max_tokens: Annotated[int | None, flag("N", "The longest reply.")] = None,
) -> None:
    """Talk to a running Actio.

    Replies go to standard output, and the supports that each one used to standard error.
    """
    from actio.client import Client

    if space is not None and person is None:
        raise InvalidRequestError("--space needs --person, to say who you are.")
    if conversation is not None and space is None:
        raise InvalidRequestError("--conversation needs --space.")
    if message == "-" or (message is None and not sys.stdin.isatty()):
        message = sys.stdin.buffer.read().decode("utf-8-sig", errors="replace").strip()
    if message is not None and not message.strip():
        raise InvalidRequestError("The message is empty.")
    given: dict[str, Any] = {"model": model, "max_tokens": max_tokens}
    fields = {name: value for name, value in given.items() if value is not None}
    with Client(url or _local_url()) as client:
        talk: _Talk
        if space is None or person is None:
            talk = _Passing(client, person, system, _named(supports), fields)
        else:
            fields |= {"system": system, "supports": _named(supports)}
            talk = _Remembered(client, space, person, conversation, fields)
        if message is None:
            _converse(client, talk)
        else:
            _show(client, talk, message)


class _Passing:
    """A talk that only this process remembers, on OpenAI's route."""

    def __init__(
        self,
        client: "Client",
        person: str | None,
        system: str | None,
        supports: str | list[str],
        fields: dict[str, Any],
    ) -> None:
        self._client = client
        self._messages = [{"role": "system", "content": system}] if system else []
        self._fields = {**fields, "actio": {"person": person, "supports": supports}}

    def say(self, text: str) -> "Stream":
        messages = [*self._messages, {"role": "user", "content": text}]
        body = {**self._fields, "messages": messages}
        return self._client.stream("POST", "/v1/chat/completions", body)

    def answered(self, text: str, reply: str) -> None:
        self._messages.append({"role": "user", "content": text})
        self._messages.append({"role": "assistant", "content": reply})


class _Remembered:
    """A talk in a space, which the server remembers."""

    def __init__(
        self,
        client: "Client",
        space: str,
        person: str,
        conversation: str | None,
        fields: dict[str, Any],
    ) -> None:
        if conversation is None:
            conversation = f"direct:{person}"
            client.put_conversation(space, conversation, kind="direct")
        self._client = client
        self._place = (space, conversation, person)
        self._fields = fields

    def say(self, text: str) -> "Stream":
        return self._client.stream_chat(*self._place, text, **self._fields)

    def answered(self, text: str, reply: str) -> None:
        """The server has stored both."""


_Talk = _Passing | _Remembered


def _converse(client: "Client", talk: _Talk) -> None:
    client.request("GET", "/ready")
    typer.secho("Ctrl-C cuts a reply short. Ctrl-D ends the talk.", dim=True, err=True)
    for line in _typed_lines():
        try:
            with suppress(KeyboardInterrupt):
                _show(client, talk, line)
        except ActioError as error:
            typer.secho(error.message, fg="red", err=True)


def _typed_lines() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401 (it gives `input` editing and history)
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            if line := input("> ").strip():
                yield line
    typer.echo()


def _show(client: "Client", talk: _Talk, text: str) -> None:
    stream, pieces = talk.say(text), []
    try:
        for piece in stream:
            pieces.append(piece)
            typer.echo(printable(piece), nl=False)
    finally:
        if pieces:
            typer.echo()
    talk.answered(text, "".join(pieces))
    # The reply stands even if this key may not read traces, or none was kept.
    with suppress(ActioError):
        used = ", ".join(client.trace(stream.trace_id or "")["supports"]) or "none"
        typer.secho(f"[supports: {used}; trace: {stream.trace_id}]", dim=True, err=True)


def printable(text: str) -> str:
    return text.translate(_CONTROLS)


def _named(supports: str | None) -> str | list[str]:
    if supports in (None, "auto", "none"):
        return supports or "auto"
    return [name.strip() for name in str(supports).split(",")]


def _local_url() -> str | None:
    """Where `actio serve` listens if it runs with this shell's variables."""
    if os.environ.get("ACTIO_URL") or not {"ACTIO_HOST", "ACTIO_PORT"} & os.environ.keys():
        return None
    from actio.cli.server import url_of
    from actio.settings import load_settings

    return url_of(load_settings())

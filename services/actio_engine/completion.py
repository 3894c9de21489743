"""The engine's deltas in OpenAI's shapes: as chunks of a stream, or gathered into one answer."""

import time
import uuid
from dataclasses import dataclass, field
from typing import Any

from actio.models.local.generation import Delta
from actio.models.local.grammar import Vocabulary
from actio_engine import forced_call
from actio_engine.chat_request import ChatRequest
from actio_engine.markup import Markup

Json = dict[str, Any]

# JSON has no infinity. OpenAI and vLLM use this for a token that cannot occur.
_LOWEST_LOGPROB = -9999.0
_OPENING_TOKENS = 5


@dataclass
class Completion:
    request: ChatRequest
    model: str
    prompt: list[int]
    vocabulary: Vocabulary
    id: str = field(default_factory=lambda: f"chatcmpl-{uuid.uuid4().hex}")
    created: int = field(default_factory=lambda: int(time.time()))

    def __post_init__(self) -> None:
        self._choices: list[list[Delta]] = [[] for _ in range(self.request.n)]
        self._forces_call = bool(self.request.forced_functions())
        self._markups = [self._markup() for _ in self._choices]

    def add(self, delta: Delta) -> None:
        self._choices[delta.choice].append(delta)

    def answer(self) -> Json:
        """The whole reply, once every delta has been added."""
        choices = []
        for deltas in self._choices:
            message = {"role": "assistant", **self._message(deltas)}
            for call in message.get("tool_calls", ()):
                del call["index"]
            message.setdefault("content", None if len(message) > 1 else "")
            choices.append({**self._choice(deltas), "message": message})
        extras = {"usage": self._usage(), **self._prompt_token_ids()}
        return self._envelope("chat.completion", choices) | extras

    def opening_chunks(self) -> list[Json]:
        delta = {"role": "assistant", "content": ""}
        choice = {"delta": delta, "logprobs": None, "finish_reason": None}
        chunks = [self._chunk([{"index": i, **choice}]) for i in range(self.request.n)]
        return [chunk | self._prompt_token_ids() for chunk in chunks]

    def chunks(self, delta: Delta) -> list[Json]:
        """What a stream shows of `delta`, the last one added. A forced call comes whole."""
        if self._forces_call and not delta.finish_reason:
            return []
        deltas = self._choices[delta.choice] if self._forces_call else [delta]
        message = self._message(deltas) or {"content": ""}
        return [self._chunk([{**self._choice(deltas), "delta": message}])]

    def closing_chunks(self) -> list[Json]:
        asked = self.request.stream_options.include_usage
        return [self._chunk([]) | {"usage": self._usage()}] if asked else []

    def _markup(self) -> Markup:
        request = self.request
        tools = {tool.function.name for tool in request.tools if request.tool_choice == "auto"}
        end = b"".join(map(self.vocabulary.bytes_of, self.prompt[-_OPENING_TOKENS:]))
        is_free = request.response_format.definition is None
        return Markup(tools, thinking=is_free and end.rstrip().endswith(b"<think>"))

    def _message(self, deltas: list[Delta]) -> Json:
        text, end = "".join(delta.text for delta in deltas), deltas[-1].finish_reason
        if not self._forces_call:
            return self._markups[deltas[-1].choice].add(text, last=bool(end))
        call = forced_call.read(text, whole=end == "stop")
        return {"content": None, "tool_calls": [{**call, "index": 0}] if call else []}

    def _choice(self, deltas: list[Delta]) -> Json:
        reason = deltas[-1].finish_reason
        has_called = self._forces_call or self._markups[deltas[-1].choice].calls
        choice: Json = {
            "index": deltas[-1].choice,
            "logprobs": self._logprobs(deltas) if self.request.logprobs else None,
            "finish_reason": "tool_calls" if has_called and reason == "stop" else reason,
        }
        if self.request.return_token_ids:
            choice["token_ids"] = [delta.token for delta in deltas]
        return choice

    def _logprobs(self, deltas: list[Delta]) -> Json:
        content = [
            self._logprob(delta.token, delta.logprobs.chosen)
            | {"top_logprobs": [self._logprob(*pair) for pair in delta.logprobs.top]}
            for delta in deltas
            if delta.logprobs
        ]
        return {"content": content}

    def _logprob(self, token: int, logprob: float) -> Json:
        raw = self.vocabulary.bytes_of(token)
        text = raw.decode(errors="replace")
        return {"token": text, "logprob": max(logprob, _LOWEST_LOGPROB), "bytes": list(raw)}

    def _usage(self) -> Json:
        generated = sum(map(len, self._choices))
        # Later choices reuse the first one's prompt, which saved the caller nothing.
        cached = min(deltas[-1].cached_tokens for deltas in self._choices)
        return {
            "prompt_tokens": len(self.prompt),
            "completion_tokens": generated,
            "total_tokens": len(self.prompt) + generated,
            "prompt_tokens_details": {"cached_tokens": cached},
        }

    def _prompt_token_ids(self) -> Json:
        return {"prompt_token_ids": self.prompt} if self.request.return_token_ids else {}

    def _chunk(self, choices: list[Json]) -> Json:
        return self._envelope("chat.completion.chunk", choices)

    def _envelope(self, kind: str, choices: list[Json]) -> Json:
        header = {"id": self.id, "object": kind, "created": self.created, "model": self.model}
        return {**header, "choices": choices}

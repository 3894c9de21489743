"""A chat completion and its chunks, each made from the other."""

from collections import defaultdict
from typing import Any

Json = dict[str, Any]

TOKEN_LIMITS = ("max_tokens", "max_completion_tokens")

_GROWING_FIELDS = ("content", "reasoning", "reasoning_content", "refusal")
_OF_A_CALL = ("index", "id", "type", "function")


class Assembler:
    """Gathers a stream's chunks, per choice and per tool call, into the completion they spell."""

    def __init__(self) -> None:
        self._envelope: Json = {}
        self._choices: dict[int, Json] = {}
        self._texts: defaultdict[tuple[int, str], list[str]] = defaultdict(list)
        self._calls: dict[int, dict[int, Json]] = {}

    @property
    def finished(self) -> bool:
        return bool(self._choices) and all(c["finish_reason"] for c in self._choices.values())

    def add(self, chunk: Json) -> None:
        for name in ("id", "created", "model", "usage"):
            if chunk.get(name):
                self._envelope[name] = chunk[name]
        for piece in chunk.get("choices") or ():
            index = piece.get("index") or 0
            if index not in self._choices:
                _require(int, index)
                message = {"role": "assistant", "content": None}
                self._choices[index] = {"index": index, "message": message, "finish_reason": None}
            choice = self._choices[index]
            if reason := piece.get("finish_reason"):
                _require(str, reason)
                choice["finish_reason"] = reason
            delta = piece.get("delta") or {}
            for name in _GROWING_FIELDS:
                if isinstance(delta.get(name), str):
                    self._texts[index, name].append(delta[name])
            if isinstance(parts := delta.get("content"), list):
                self._texts[index, "content"] += (part["text"] for part in parts if is_text(part))
            for fragment in delta.get("tool_calls") or ():
                _add_fragment(self._calls.setdefault(index, {}), fragment)

    def completion(self) -> Json:
        for (index, name), pieces in self._texts.items():
            self._choices[index]["message"][name] = "".join(pieces)
        for index, calls in self._calls.items():
            self._choices[index]["message"]["tool_calls"] = [calls[i] for i in sorted(calls)]
        choices = [self._choices[index] for index in sorted(self._choices)]
        return {**self._envelope, "object": "chat.completion", "choices": choices}


def _add_fragment(calls: dict[int, Json], fragment: Json) -> None:
    index = fragment.get("index")
    if index is None:
        # Some servers number nothing: there, an id opens the next call.
        index = len(calls) if fragment.get("id") else max(len(calls) - 1, 0)
    _require(int, index)
    call = calls.setdefault(
        index, {"id": "", "type": "function", "function": {"name": "", "arguments": ""}}
    )
    # Gemini signs a call in `extra_content`, and wants that back with its result.
    call.update((name, value) for name, value in fragment.items() if name not in _OF_A_CALL)
    call["id"] = fragment.get("id") or call["id"]
    function = fragment.get("function") or {}
    call["function"]["name"] = function.get("name") or call["function"]["name"]
    call["function"]["arguments"] += function.get("arguments") or ""


def _require(kind: type, value: Any) -> None:
    if not isinstance(value, kind):
        raise TypeError(f"expected {kind.__name__}")


def is_text(part: Json) -> bool:
    return part.get("type") == "text" and isinstance(part.get("text"), str)


def is_choice(choice: Json) -> bool:
    """Whether the parts that Actio reads and stores have OpenAI's types."""
    message = choice.get("message") or {}
    if not isinstance(message, dict) or not isinstance(choice.get("finish_reason"), str | None):
        return False
    content = message.get("content")
    parts = content if isinstance(content, list) else []
    return are_objects(parts) and are_objects(message.get("tool_calls") or [])


def are_objects(items: Any) -> bool:
    return isinstance(items, list) and all(isinstance(item, dict) for item in items)


def chunks_of(completion: Json) -> list[Json]:
    """A whole completion as a stream would have sent it."""
    envelope: Json = {
        name: completion[name] for name in ("id", "created", "model") if name in completion
    }
    envelope["object"] = "chat.completion.chunk"
    chunks = []
    for choice in completion["choices"]:
        delta = dict(choice.get("message") or {})
        if delta.get("tool_calls"):
            delta["tool_calls"] = [{"index": i, **c} for i, c in enumerate(delta["tool_calls"])]
        piece = {name: value for name, value in choice.items() if name != "message"}
        chunks.append({**envelope, "choices": [{**piece, "delta": delta}]})
    if completion.get("usage"):
        chunks.append({**envelope, "choices": [], "usage": completion["usage"]})
    return chunks


def first_message(completion: Json) -> Json:
    choices = completion.get("choices") or [{}]
    message: Json = choices[0].get("message") or {}
    return message

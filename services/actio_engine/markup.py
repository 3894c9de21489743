"""Splits a reply, as it is written, into its thoughts, its words and its calls of tools."""

import json
from collections.abc import Collection
from typing import Any

from actio_engine.forced_call import call_of

_CLOSING = {"reasoning": "</think>", "call": "</tool_call>"}
_THINK, _CALL = "<think>", "<tool_call>"


class Markup:
    """A call that is not valid, or names no tool on offer, stays text."""

    def __init__(self, tools: Collection[str], *, thinking: bool) -> None:
        """A template may open the thought itself, and then the reply begins `thinking`."""
        self.calls = 0
        self._tools = tools
        self._part = "reasoning" if thinking else "content"
        self._held = ""
        self._has_spoken = False
        self._skips_space = thinking

    def add(self, text: str, *, last: bool) -> dict[str, Any]:
        """The fields of a delta. What may yet become a tag is held back."""
        self._held += text
        delta: dict[str, Any] = {}
        while tag := next((tag for tag in self._awaited() if tag in self._held), None):
            before, _, self._held = self._held.partition(tag)
            self._release(before, delta, tag)
            self._part = {_THINK: "reasoning", _CALL: "call"}.get(tag, "content")
            self._skips_space = True
        if last or self._part != "call":
            safe = len(self._held) if last else self._safe_length()
            self._release(self._held[:safe], delta)
            self._held = self._held[safe:]
        return delta

    def _awaited(self) -> list[str]:
        if self._part != "content":
            return [_CLOSING[self._part]]
        may_think = not self._has_spoken and _THINK.startswith(self._held.lstrip()[: len(_THINK)])
        return [_THINK] * may_think + [_CALL] * bool(self._tools)

    def _safe_length(self) -> int:
        held, tags = self._held, self._awaited()
        starts = range(max(len(held) - len(_CALL) - 1, 0), len(held))
        return next((at for at in starts if any(t.startswith(held[at:]) for t in tags)), len(held))

    def _release(self, text: str, delta: dict[str, Any], tag: str = "") -> None:
        part = self._part
        if part == "call":
            if calls := self._calls_in(text):
                numbered = ({**call, "index": at} for at, call in enumerate(calls, self.calls))
                delta.setdefault("tool_calls", []).extend(numbered)
                self.calls += len(calls)
                return
            part, text = "content", _CALL + text + tag
        if text := text.lstrip() if self._skips_space else text:
            delta[part] = delta.get(part, "") + text
            self._skips_space = False
            self._has_spoken |= part == "content" and not text.isspace()

    def _calls_in(self, text: str) -> list[dict[str, Any]]:
        try:
            written = json.loads(text)
            calls = written if isinstance(written, list) else [written]
            known = [(c["name"], c.get("arguments", {})) for c in calls if c["name"] in self._tools]
        except (ValueError, TypeError, KeyError, RecursionError):
            return []
        as_text = ((name, a if isinstance(a, str) else json.dumps(a)) for name, a in known)
        return [call_of(*each) for each in as_text] if len(known) == len(calls) else []

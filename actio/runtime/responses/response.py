"""A chat completion's chunks as a response, and as the events of its stream."""

import uuid
from itertools import count

from actio.errors import ActioError
from actio.models.completion import Json, first_message
from actio.models.messages import text_of, thoughts_of
from actio.runtime.responses.continuing import response_id
from actio.runtime.traces.trace import Trace

_ECHOED: Json = {
    "instructions": None,
    "max_output_tokens": None,
    "metadata": {},
    "parallel_tool_calls": True,
    "previous_response_id": None,
    "store": True,
    "temperature": None,
    "text": {"format": {"type": "text"}},
    "tool_choice": "auto",
    "tools": [],
    "top_p": None,
}
_CUT_BY = {"length": "max_output_tokens", "content_filter": "content_filter"}


class Response:
    """Each method returns the events that it makes. Text streams, and a call comes whole."""

    def __init__(self, asked: Json, trace: Trace) -> None:
        self._trace = trace
        self._numbers = count()
        self._output: list[Json] = []
        self._open: Json | None = None
        self._pieces: list[str] = []
        self.body: Json = {
            **{
                name: usual if asked.get(name) is None else asked[name]
                for name, usual in _ECHOED.items()
            },
            "id": response_id(trace),
            "object": "response",
            "created_at": int(trace.time.timestamp()),
            "status": "in_progress",
            "error": None,
            "incomplete_details": None,
            "output": [],
        }

    def begin(self) -> list[Json]:
        self.body["model"] = self._trace.model
        return [self._event(kind, response={**self.body}) for kind in ("created", "in_progress")]

    def add(self, chunk: Json) -> list[Json]:
        delta = (chunk.get("choices") or [{}])[0].get("delta") or {}
        thought = next(iter(thoughts_of(delta).values()), "")
        words = text_of(delta) or text_of({"content": delta.get("refusal")})
        return [*self._write("reasoning", thought), *self._write("message", words)]

    def finish(self, completion: Json) -> list[Json]:
        events = self._close()
        for call in first_message(completion).get("tool_calls") or ():
            events += self._call(call)
        reason = next((choice.get("finish_reason") for choice in completion["choices"]), None)
        cut, usage = _CUT_BY.get(reason or ""), self._trace.usage
        self.body |= {
            "status": "incomplete" if cut else "completed",
            "incomplete_details": cut and {"reason": cut},
            "output": self._output,
            "usage": {
                "input_tokens": usage.prompt_tokens,
                "input_tokens_details": {
                    "cached_tokens": usage.cached_tokens,
                    "cache_write_tokens": 0,
                },
                "output_tokens": usage.completion_tokens,
                "output_tokens_details": {"reasoning_tokens": 0},
                "total_tokens": usage.prompt_tokens + usage.completion_tokens,
            },
        }
        return [*events, self._event(self.body["status"], response=self.body)]

    def fail(self, error: ActioError) -> list[Json]:
        self.body |= {
            "status": "failed",
            "error": {"code": "server_error", "message": error.message},
        }
        return [self._event("failed", response=self.body)]

    def _write(self, kind: str, text: str) -> list[Json]:
        if not text:
            return []
        events = []
        if not self._open or self._open["type"] != kind:
            events += self._close()
            own: Json = {"role": "assistant"} if kind == "message" else {"summary": []}
            self._open = _item(kind, "msg" if kind == "message" else "rs", content=[], **own)
            events.append(self._of_item("output_item.added", item=self._open))
            events.append(self._of_part("content_part.added", part=self._part("")))
        self._pieces.append(text)
        return [*events, self._of_part(f"{self._part('')['type']}.delta", delta=text, logprobs=[])]

    def _close(self) -> list[Json]:
        if not self._open:
            return []
        part = self._part("".join(self._pieces))
        events = [
            self._of_part(f"{part['type']}.done", text=part["text"], logprobs=[]),
            self._of_part("content_part.done", part=part),
            self._done({**self._open, "content": [part]}),
        ]
        self._open, self._pieces = None, []
        return events

    def _call(self, call: Json) -> list[Json]:
        function = call.get("function") or {}
        name, arguments = function.get("name"), function.get("arguments") or "{}"
        signed = {"extra_content": call["extra_content"]} if "extra_content" in call else {}
        item = _item("function_call", "fc", name=name, arguments="", **signed)
        item["call_id"] = call.get("id") or item["id"]
        own = {"item_id": item["id"]}
        return [
            self._of_item("output_item.added", item=item),
            self._of_item("function_call_arguments.delta", delta=arguments, **own),
            self._of_item("function_call_arguments.done", arguments=arguments, name=name, **own),
            self._done({**item, "arguments": arguments}),
        ]

    def _done(self, item: Json) -> Json:
        event = self._of_item("output_item.done", item={**item, "status": "completed"})
        self._output.append(event["item"])
        return event

    def _part(self, text: str) -> Json:
        if self._open and self._open["type"] == "reasoning":
            return {"type": "reasoning_text", "text": text}
        return {"type": "output_text", "text": text, "annotations": []}

    def _of_part(self, kind: str, **fields: object) -> Json:
        return self._of_item(kind, item_id=(self._open or {})["id"], content_index=0, **fields)

    def _of_item(self, kind: str, **fields: object) -> Json:
        return self._event(kind, output_index=len(self._output), **fields)

    def _event(self, kind: str, **fields: object) -> Json:
        return {"type": f"response.{kind}", "sequence_number": next(self._numbers), **fields}


def _item(kind: str, prefix: str, **fields: object) -> Json:
    return {"type": kind, "id": f"{prefix}_{uuid.uuid4().hex}", "status": "in_progress", **fields}

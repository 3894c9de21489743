"""The items of a Responses request as chat messages."""

from typing import Any

from actio.errors import InvalidRequestError
from actio.models.completion import Json, are_objects, is_text

_ROLES = ("user", "assistant", "system", "developer")


def unserved(field: str, what: str) -> InvalidRequestError:
    message = f"{field}: Actio cannot serve {what}, as it calls the upstream's chat completions."
    return InvalidRequestError(message, param=field, code="unsupported_parameter")


def messages_of(items: list[Json]) -> list[Json]:
    messages: list[Json] = []
    thoughts: Json = {}
    for at, item in enumerate(items):
        field = f"input[{at}]"
        match {"type": "message", **item}:
            case {"type": "message", "role": role, "content": content} if role in _ROLES:
                messages.append({"role": role, "content": _content(content, f"{field}.content")})
            case {"type": "function_call", "call_id": str(), "name": str(), "arguments": str()}:
                if not messages or messages[-1]["role"] != "assistant":
                    messages.append({"role": "assistant", "content": None})
                messages[-1].setdefault("tool_calls", []).append(_call(item))
                messages[-1] |= thoughts
            case {"type": "function_call_output", "call_id": str(call), "output": output}:
                content, thoughts = _content(output, f"{field}.output"), {}
                messages.append({"role": "tool", "tool_call_id": call, "content": content})
            case {"type": "reasoning"}:
                # Some upstreams want the thinking that led to a call back with its result.
                text = item.get("content") and _content(item["content"], f"{field}.content")
                thoughts = {"reasoning_content": text} if text else {}
            case {"type": "message" | "function_call" | "function_call_output" as kind}:
                message = f"{field}: lacks a field of a `{kind}`, or has one of the wrong type."
                raise InvalidRequestError(message, param=field)
            case _:
                raise unserved(field, f"an item of the type `{item['type']}`")
    return messages


def _call(item: Json) -> Json:
    function = {"name": item["name"], "arguments": item["arguments"]}
    signed = {"extra_content": item["extra_content"]} if "extra_content" in item else {}
    return {"id": item["call_id"], "type": "function", "function": function, **signed}


def _content(content: Any, field: str) -> str | list[Json]:
    if isinstance(content, str):
        return content
    if not are_objects(content):
        raise InvalidRequestError(f"{field}: expected a text or a list of parts.", param=field)
    parts = [_part(part, f"{field}[{at}]") for at, part in enumerate(content)]
    return "\n".join(part["text"] for part in parts) if all(map(is_text, parts)) else parts


def _part(part: Json, field: str) -> Json:
    match part:
        case {"type": "input_text" | "output_text" | "reasoning_text" | "text", "text": str(text)}:
            return {"type": "text", "text": text}
        case {"type": "refusal", "refusal": str(text)}:
            return {"type": "text", "text": text}
        case {"type": "input_image", "image_url": str(url)}:
            image = {"url": url, "detail": part.get("detail") or "auto"}
            return {"type": "image_url", "image_url": image}
        case {"type": "input_file", "file_data": str(data)}:
            return {"type": "file", "file": {"file_data": data, "filename": part.get("filename")}}
    raise unserved(field, f"a part of the type `{part.get('type')}` that is not given inline")

"""Mends requests that an upstream's chat template or schema refuses."""

import re
import tomllib
from collections.abc import Callable, Collection
from importlib.resources import files

import orjson

from actio.errors import UpstreamError
from actio.models.completion import Json
from actio.models.messages import join_content, merge_neighbours

_DATA = tomllib.loads(files(__package__).joinpath("quirks.toml").read_text("utf-8"))
_OVERFLOW = re.compile("|".join(_DATA["overflow"]), re.IGNORECASE)
_SYMPTOMS: dict[str, re.Pattern[str]] = {
    name: re.compile("|".join(p), re.IGNORECASE)
    for name, p in (_DATA["remedies"] | _DATA["own"]).items()
}
OWN_REMEDIES = frozenset(_DATA["own"])
"""They change what is asked for, so they are for Actio's own calls and never a caller's."""
# llama-server answers 500 when a template raises, and OpenAI 403 to `logprobs`.
_REFUSALS = {400, 403, 413, 422, 500}
_TOKENS_FOR_THINKING = 4000


def is_overflow(error: UpstreamError) -> bool:
    return _complains(error, _OVERFLOW)


def remedy_for(error: UpstreamError, refused: Json, *, own: bool = False) -> str | None:
    """The first remedy that the error calls for and that would change the refused request."""
    for name, symptom in _SYMPTOMS.items():
        is_allowed = own or name not in OWN_REMEDIES
        if is_allowed and _complains(error, symptom) and _REMEDIES[name](refused) != refused:
            return name
    return None


def apply_remedies(body: Json, names: Collection[str]) -> Json:
    for name, remedy in _REMEDIES.items():
        if name in names:
            body = remedy(body)
    return body


def _complains(error: UpstreamError, symptom: re.Pattern[str]) -> bool:
    return error.status in _REFUSALS and bool(symptom.search(orjson.dumps(error.body()).decode()))


def _developer_as_system(body: Json) -> Json:
    messages = [
        {**m, "role": "system"} if m["role"] == "developer" else m for m in body["messages"]
    ]
    return {**body, "messages": messages}


def _one_system_message(body: Json) -> Json:
    ordered = sorted(body["messages"], key=lambda message: message["role"] != "system")
    merged = merge_neighbours(ordered, lambda a, b: a["role"] == b["role"] == "system")
    return {**body, "messages": merged}


def _no_system_message(body: Json) -> Json:
    system, *rest = _one_system_message(body)["messages"]
    if system["role"] != "system":
        return body
    if rest and rest[0]["role"] == "user":
        content = join_content(system.get("content"), rest[0].get("content"))
        return {**body, "messages": [{**rest[0], "content": content}, *rest[1:]]}
    return {**body, "messages": [{**system, "role": "user"}, *rest]}


def _alternating_roles(body: Json) -> Json:
    def same_turn(first: Json, second: Json) -> bool:
        return first["role"] == second["role"] != "tool" and not first.get("tool_calls")

    return {**body, "messages": merge_neighbours(body["messages"], same_turn)}


def _without(*fields: str) -> Callable[[Json], Json]:
    return lambda body: {name: value for name, value in body.items() if name not in fields}


def _max_completion_tokens(body: Json) -> Json:
    """Models that want this name think first, out of the same allowance."""
    if "max_tokens" not in body:
        return body
    allowed = body["max_tokens"] + _TOKENS_FOR_THINKING
    return {**_without("max_tokens")(body), "max_completion_tokens": allowed}


def _strict_schema(body: Json) -> Json:
    if not (shape := (body.get("response_format") or {}).get("json_schema")):
        return body
    strict = {"type": "json_schema", "json_schema": {**shape, "strict": True}}
    return {**body, "response_format": strict}


def _schema_in_the_prompt(body: Json) -> Json:
    shape = (body.get("response_format") or {}).get("json_schema")
    if not shape:
        return body
    *before, last = body["messages"]
    wanted = f"Answer in JSON that fits this schema: {orjson.dumps(shape['schema']).decode()}"
    messages = [*before, {**last, "content": join_content(last["content"], wanted)}]
    return {**body, "messages": messages, "response_format": {"type": "json_object"}}


# They are applied in this order.
_REMEDIES: dict[str, Callable[[Json], Json]] = {
    "developer_as_system": _developer_as_system,
    "one_system_message": _one_system_message,
    "no_system_message": _no_system_message,
    "alternating_roles": _alternating_roles,
    "no_cache_salt": _without("cache_salt"),
    "no_stream_options": _without("stream_options"),
    "no_token_ids": _without("return_token_ids"),
    "no_thinking_switch": _without("chat_template_kwargs"),
    "no_reasoning_effort": _without("reasoning_effort"),
    "max_completion_tokens": _max_completion_tokens,
    "no_temperature": _without("temperature"),
    "no_logprobs": _without("logprobs", "top_logprobs"),
    "strict_schema": _strict_schema,
    "schema_in_the_prompt": _schema_in_the_prompt,
}

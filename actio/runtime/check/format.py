"""Whether a reply keeps to the format that was asked for."""

from typing import Any

import orjson

from actio.runtime.turn import Turn

_DETAIL_CHARACTERS = 200


def wants_json(turn: Turn) -> bool:
    if turn.supports == "none" or turn.housekeeping:
        return False
    return (turn.fields.get("response_format") or {}).get("type") in ("json_object", "json_schema")


def broken_format(turn: Turn, reply: str) -> str | None:
    if wants_json(turn):
        return _broken_json(reply, turn.fields["response_format"].get("json_schema"))
    return None


def _broken_json(reply: str, described: Any) -> str | None:
    from jsonschema import Draft202012Validator, SchemaError
    from jsonschema.exceptions import best_match
    from referencing import Registry
    from referencing.exceptions import Unresolvable

    try:
        value = orjson.loads(reply)
    except orjson.JSONDecodeError:
        return "it is not JSON."
    schema = described.get("schema") if isinstance(described, dict) else None
    if not isinstance(schema, dict):
        return None
    try:
        Draft202012Validator.check_schema(schema)
        # An empty registry, or a `$ref` would be fetched from the network.
        error = best_match(Draft202012Validator(schema, registry=Registry()).iter_errors(value))
    except (SchemaError, Unresolvable, RecursionError):
        return None
    return error and f"at {error.json_path}, {error.message[:_DETAIL_CHARACTERS]}."

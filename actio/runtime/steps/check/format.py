"""Whether a reply keeps to the format that was asked for."""

import orjson

from actio.models.completion import Json
from actio.runtime.steps.read import Reading
from actio.runtime.turn import Turn

_DETAIL_CHARACTERS = 200


def wants_json(turn: Turn, reading: Reading) -> bool:
    if turn.options.supports == "none" or reading.housekeeping:
        return False
    return (turn.fields.get("response_format") or {}).get("type") in ("json_object", "json_schema")


def broken_json(reply: str, response_format: Json) -> str | None:
    from jsonschema import Draft202012Validator, SchemaError
    from jsonschema.exceptions import best_match
    from referencing import Registry
    from referencing.exceptions import Unresolvable

    try:
        value = orjson.loads(reply)
    except orjson.JSONDecodeError:
        return "it is not JSON."
    described = response_format.get("json_schema")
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

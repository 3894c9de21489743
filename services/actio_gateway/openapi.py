"""What FastAPI cannot see: the key that a route needs, and the bodies that are read raw."""

from typing import Any

from fastapi import FastAPI
from fastapi.encoders import jsonable_encoder
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from actio_gateway.roles import ROLES

_REFERENCE = "#/components/schemas/{model}"
_raw_bodies: list[type[BaseModel]] = []

MAY_STREAM: dict[int | str, dict[str, Any]] = {200: {"content": {"text/event-stream": {}}}}
"""The `responses` of a route that takes `stream`."""


def raw_body(model: type[BaseModel]) -> dict[str, Any]:
    """The `openapi_extra` of a route whose body is this model."""
    _raw_bodies.append(model)
    content = {"application/json": {"schema": {"$ref": _REFERENCE.format(model=model.__name__)}}}
    return {"requestBody": {"required": True, "content": content}}


def complete_document(app: FastAPI) -> None:
    generate = app.openapi

    def openapi() -> dict[str, Any]:
        document = generate()
        models = [(model, "validation") for model in _raw_bodies]
        _, found = models_json_schema(models, ref_template=_REFERENCE)  # type: ignore[arg-type]
        # As in FastAPI's own: generators take a field with `"default": null` for a required one.
        raw = jsonable_encoder(found["$defs"], exclude_none=True)
        document["components"]["schemas"] = raw | document["components"]["schemas"]
        document["components"]["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
        for path, operations in document["paths"].items():
            for method, operation in operations.items():
                role = ROLES.get(f"{method.upper()} {path}", "operator")
                operation["security"] = [] if role == "public" else [{"key": [role]}]
        return document

    app.openapi = openapi  # type: ignore[method-assign]

"""What the API's description says beyond what APIFlask finds: each route's roles, limit, answer and refusals."""

import re
from types import NoneType
from typing import Any, Final, get_type_hints

from apiflask import APIFlask
from flask import Response
from pydantic import TypeAdapter

from console.web.errors import Refused
from console.web.routing import LARGEST_BODY, endpoints

Json = dict[str, Any]

_FILE: Final = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_REFUSALS: Final = {
    "401": "No key, or a wrong one.",
    "403": "This key’s role may not do this.",
    "404": "There is no such thing.",
    "409": "Stale, or not allowed now.",
    "413": "Too large.",
    "422": "Malformed.",
    "429": "Too many wrong keys.",
    "503": "It could not be saved, so it did not happen.",
}


def describe(app: APIFlask, under: str = "/api/") -> Json:
    spec: Any = app.spec
    answers = {endpoint: get_type_hints(endpoint.view)["return"] for endpoint in endpoints(app)}
    schemas, shared = TypeAdapter.json_schemas(
        [(kind, "validation", TypeAdapter(kind)) for kind in {Refused, *answers.values()} - {Response, NoneType}],
        ref_template="#/components/schemas/Answer.{model}",
    )

    def content(kind: Any) -> Json:
        schema = schemas.get((kind, "validation"), {"type": "object"})
        return _FILE if kind is Response else {"application/json": {"schema": schema}}

    components = spec["components"]
    components["schemas"] |= {f"Answer.{name}": schema for name, schema in shared["$defs"].items()}
    components["responses"] = {
        code: {"description": why, "content": content(Refused)} for code, why in _REFUSALS.items()
    }
    components["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
    for endpoint, answer in answers.items():
        operation = spec["paths"][re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", endpoint.path)][endpoint.method.lower()]
        operation |= {"x-roles": list(endpoint.roles), "security": [{"key": []}] if endpoint.roles else []}
        operation["responses"] = {
            "200": {"description": "Done.", "content": content(answer)},
            **{code: {"$ref": f"#/components/responses/{code}"} for code in _REFUSALS if endpoint.roles},
        }
        if endpoint.limit > LARGEST_BODY:  # With no type of its own, such a body is a file.
            body = operation.setdefault("requestBody", {"content": _FILE})
            body["description"] = f"At most {endpoint.limit // 1024:,} KB."
    spec["info"]["description"] = "A refusal changes nothing. Each operation’s `x-roles` are those whose keys it takes."
    return {**spec, "paths": {path: methods for path, methods in spec["paths"].items() if path.startswith(under)}}

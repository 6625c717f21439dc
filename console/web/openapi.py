"""The API's OpenAPI 3.1 description, worked out from the routes and their types."""

import inspect
import re
from collections.abc import Iterable
from importlib.metadata import version
from typing import Any, Final, get_type_hints

from flask import Response
from pydantic import TypeAdapter
from pydantic.json_schema import JsonSchemaMode

from console.app import subjects
from console.web.errors import Refused
from console.web.routing import LARGEST_BODY, Endpoint
from jobs.worker import Task

Json = dict[str, Any]

_PARAMETER: Final = re.compile(r"<(?:(\w+)(?:\((.*?)\))?:)?(\w+)>")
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


def describe_all(_: Task) -> Json:
    """A job, since building every schema would hold up the screens."""
    return describe(endpoint for found in subjects().values() for endpoint in found.endpoints)


def describe(endpoints: Iterable[Endpoint]) -> Json:
    api = [endpoint for endpoint in endpoints if not endpoint.page]
    wanted: list[tuple[object, JsonSchemaMode, TypeAdapter[Any]]] = [("refused", "validation", TypeAdapter(Refused))]
    for endpoint in api:
        for part, kind in get_type_hints(endpoint.view, include_extras=True).items():
            if part in ("body", "query", "return") and kind not in (Response, type(None)):
                wanted.append(((endpoint, part), "validation", TypeAdapter(kind)))
    found, shared = TypeAdapter.json_schemas(wanted, ref_template="#/components/schemas/{model}")
    schemas = {key: schema for (key, _), schema in found.items()}
    paths: dict[str, Json] = {}
    for endpoint in api:
        parts = {part: schemas.get((endpoint, part)) for part in ("body", "query", "return")}
        operation = _operation(endpoint, parts, shared["$defs"])
        paths.setdefault(_PARAMETER.sub(r"{\3}", endpoint.path), {})[endpoint.method.lower()] = operation
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Pay Cards",
            "version": version("paycards"),
            "description": "A refusal changes nothing. Each operation’s `x-roles` are those whose keys it takes.",
        },
        "security": [{"key": []}],
        "paths": paths,
        "components": {
            "schemas": shared["$defs"],
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
            "responses": {
                status: {"description": text, "content": _json(schemas["refused"])}
                for status, text in _REFUSALS.items()
            },
        },
    }


def _json(schema: Json) -> Json:
    return {"application/json": {"schema": schema}}


def _operation(endpoint: Endpoint, parts: dict[str, Json | None], shared: Json) -> Json:
    view = endpoint.view
    subject = view.__module__.rpartition(".")[2]
    summary, _, more = (inspect.getdoc(view) or "").partition("\n")
    sends_file = get_type_hints(view).get("return") is Response
    operation: Json = {
        "operationId": f"{subject}_{view.__name__}",
        "tags": [subject],
        "summary": summary,
        "x-roles": list(endpoint.roles),
        "parameters": [*_in_path(endpoint.path), *_in_query(parts["query"], shared)],
        "responses": {
            "200": {
                "description": "Done.",
                "content": _FILE if sends_file else _json(parts["return"] or {"type": "object"}),
            },
            **{status: {"$ref": f"#/components/responses/{status}"} for status in _REFUSALS if endpoint.roles},
        },
    }
    if more.strip():
        operation["description"] = more.strip()
    if not endpoint.roles:
        operation["security"] = []
    # A route that raises the limit without naming a type takes a file.
    if parts["body"] or endpoint.limit > LARGEST_BODY:
        operation["requestBody"] = {
            "required": True,
            "description": f"At most {endpoint.limit // 1024:,} KB.",
            "content": _json(parts["body"]) if parts["body"] else _FILE,
        }
    return operation


def _in_path(path: str) -> Iterable[Json]:
    for converter, choices, name in _PARAMETER.findall(path):
        schema: Json = {"type": "integer", "minimum": 0} if converter == "int" else {"type": "string"}
        if converter == "any":
            schema["enum"] = re.findall(r"[\w.-]+", choices)
        yield {"name": name, "in": "path", "required": True, "schema": schema}


def _in_query(reference: Json | None, shared: Json) -> Iterable[Json]:
    query = shared[reference["$ref"].rpartition("/")[2]] if reference else {}
    for name, schema in query.get("properties", {}).items():
        yield {"name": name, "in": "query", "required": name in query.get("required", ()), "schema": schema}

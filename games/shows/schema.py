"""The settings' own types, as JSON Schema. Error messages and the editor's form are both read from them."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from pydantic import BaseModel

Schema = dict[str, Any]


@cache
def schema_of(model: type[BaseModel]) -> Schema:
    """With references written out, and `optional` marking what may be left out altogether."""
    whole = model.model_json_schema()

    def plain(node: Schema) -> Schema:
        if "anyOf" in node:
            node = {**node["anyOf"][0], **node, "optional": True}
        if "$ref" in node:
            node = {**whole["$defs"][node["$ref"].rpartition("/")[2]], **node}
        node = {key: value for key, value in node.items() if key not in ("anyOf", "$ref", "$defs")}
        for key in ("items", "additionalProperties", "propertyNames"):
            if isinstance(node.get(key), dict):
                node[key] = plain(node[key])
        if "properties" in node:
            node["properties"] = {key: plain(field) for key, field in node["properties"].items()}
        if "oneOf" in node:
            node["type"] = "object"
            node["kinds"] = {kind["properties"]["kind"]["const"]: kind for kind in map(plain, node.pop("oneOf"))}
        return node

    return plain(whole)


def keys_of(node: Schema) -> list[str]:
    """The keys that a table takes, if it takes only certain ones."""
    return list(node.get("properties") or node.get("propertyNames", {}).get("enum", ()))


def inside(node: Schema, part: str | int) -> Schema:
    if isinstance(part, int):
        return node.get("items") or {}
    return node.get("properties", {}).get(part) or node.get("additionalProperties") or {}


def without_kinds(node: Schema, place: Iterable[str | int]) -> tuple[tuple[str | int, ...], Schema, Schema]:
    """Turns the location of a pydantic error into the key in the file, the schema around it, and its own schema."""
    key: list[str | int] = []
    table = node
    for part in place:
        if part in node.get("kinds", ()):
            node = node["kinds"][part]
        elif part != "[key]":
            key.append(part)
            table, node = node, inside(node, part)
    return tuple(key), table, node


def as_filled(node: Schema, value: Any) -> Schema:
    """For a round, the schema of its own kind. A tie-break or a bonus that names none is of the first kind."""
    if "kinds" not in node:
        return node
    kind = value.get("kind") if isinstance(value, dict) else None
    if "optional" in node:
        return {**node["kinds"].get(str(kind), next(iter(node["kinds"].values()))), **node}
    return dict(node["kinds"].get(str(kind), {}))


def schema_at(model: type[BaseModel], settings: Any, key: Iterable[str | int]) -> Schema:
    node = schema_of(model)
    for part in key:
        settings = settings[part] if isinstance(part, int) else (settings or {}).get(part)
        node = as_filled(inside(node, part), settings)
    return node

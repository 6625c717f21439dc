"""Pydantic's errors, put as a producer needs them: which key, what is wrong, and what to write instead."""

import json
from collections.abc import Mapping
from typing import Any, Final

from pydantic import BaseModel, ValidationError

from games.shows.problems import Key, Problem, nearest
from games.shows.schema import Schema, keys_of, schema_of, without_kinds
from games.wording.prose import listed

MOST_PROBLEMS: Final = 60  # Looking for what each unknown key was meant to be is slow, and nobody reads more.


def schema_problems(model: type[BaseModel], error: ValidationError) -> list[Problem]:
    found: dict[Key, Problem] = {}
    meant: set[Key] = set()
    missing: set[Key] = set()
    for each in error.errors()[:MOST_PROBLEMS]:
        key, table, node = without_kinds(schema_of(model), each["loc"])
        if each["type"] == "extra_forbidden" or each["loc"][-1:] == ("[key]",):
            found[key] = unknown_key(key, keys_of(table))
            meant.add((*key[:-1], nearest(str(key[-1]), keys_of(table)) or ""))
        elif each["type"].startswith("union_tag"):
            found[key] = _bad_kind(key, each["input"], list(node["kinds"]))
        elif each["type"] == "missing":
            found[key] = Problem(key, "This is missing.", f"Give it {_wanted(node)}.")
            missing.add(key)
        # A list is also reported as too short when its entries are at fault.
        elif not any(other[: len(key)] == key for other in found):
            found[key] = _bad_value(key, each["input"], node)
    # A misspelt key is one mistake, though it leaves the right one missing too.
    return [problem for key, problem in found.items() if key not in missing & meant]


def unknown_key(key: Key, known: list[str]) -> Problem:
    close = nearest(str(key[-1]), known)
    others = f"The keys here are {listed(known)}." if len(known) < 20 else "The editor lists every key."
    return Problem(key, "There is no such key.", f"Did you mean “{close}”?" if close else f"Remove it. {others}")


def _bad_kind(key: Key, table: Any, kinds: list[str]) -> Problem:
    if not isinstance(table, Mapping):
        return _bad_value(key, table, {"type": "object"})
    if "kind" in table:
        return _bad_value((*key, "kind"), table["kind"], {"enum": kinds})
    misspelt = nearest("kind", set(table) - {"id"})
    if misspelt:
        return unknown_key((*key, misspelt), ["kind"])
    return Problem((*key, "kind"), "This is missing.", f"Give it {_wanted({'enum': kinds})}.")


def _bad_value(key: Key, value: object, node: Schema) -> Problem:
    close = nearest(value, node.get("enum", ())) if isinstance(value, str) else None
    text = json.dumps(value, ensure_ascii=False, default=str)
    fault = "This is empty." if value in ("", [], {}) else f"{text[:50]}{'…' if len(text) > 50 else ''} cannot be used."
    return Problem(key, fault, f"Did you mean “{close}”?" if close else f"Give it {_wanted(node)}.")


def _wanted(node: Schema) -> str:
    if "wanted" in node:
        return str(node["wanted"])
    if "enum" in node or "const" in node:
        return listed((f'"{choice}"' for choice in node.get("enum") or [node["const"]]), "or")
    match node.get("type"):
        case "integer":
            return f"a whole number from {node['minimum']} to {node['maximum']:,}, in digits alone"
        case "boolean":
            return "true or false"
        case "string" if "pattern" in node:
            return f"text of the form {node['pattern']}"
        case "string":
            return f"text of up to {node.get('maxLength')} characters"
        case "array":
            return f"a list of {node.get('minItems', 0)} to {node.get('maxItems')} entries"
    return "a section with its own keys" + (f": {listed(keys_of(node))}" if keys_of(node) else "")

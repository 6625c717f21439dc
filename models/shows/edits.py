"""Changing a show file's text with its comments kept.

tomlkit files the comment above a section under the section before, so moving or removing a round would take the
wrong comments along. The text is therefore cut into sections first, and tomlkit edits within one of them.
"""

import re
import tomllib
from dataclasses import dataclass, field
from typing import Any, Final, Literal, NamedTuple

import tomlkit
from tomlkit.exceptions import TOMLKitError

from games.programme.standard import free_place, standard_plan
from games.refusal import BadInput
from games.shows.checking import unplanned
from games.shows.plan import Break
from games.shows.problems import Key, key_text
from games.shows.schema import schema_at, schema_of
from games.shows.show import Show
from models.shows.library import Unreadable, parse, read
from show_configs import SHIPPED

_HEADER: Final = re.compile(r"""\s*\[(?P<listed>\[?)\s*["']?(?P<name>[\w-]+)["']?\s*(?P<after>[\].])""")
_PLAN_COMMENT: Final = "# The run of show, in minutes and seconds. Its length leaves out the breaks."
_ORDER: Final = ["", *Show.model_fields]


class Edit(NamedTuple):
    action: Literal["set", "add", "remove", "up", "down", "plan"]
    key: Key
    value: str | bool = ""  # as typed; for "add", the kind of round; for "plan", the minutes


@dataclass
class _Section:
    name: str  # "" for the keys at the top of the file
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip("\n") + "\n"


def edited(text: str, edit: Edit) -> str:
    try:
        settings, sections = parse(text), _sections(text)
        if parse(_joined(sections)) != settings:
            raise ValueError("the file's layout misled the cut")
        _make(edit, sections, settings)
        return _joined(sections)
    except (Unreadable, LookupError, TypeError, ValueError, AttributeError, TOMLKitError) as error:
        message = f"The form cannot change {key_text(edit.key)} as the file stands. Change it in the File tab."
        raise BadInput("bad_edit", message) from error


def _sections(text: str) -> list[_Section]:
    sections = [current := _Section("")]
    for line in text.replace("\r\n", "\n").split("\n"):
        if header := _HEADER.match(line):
            above: list[str] = []
            while current.lines and current.lines[-1].lstrip().startswith("#"):
                above.insert(0, current.lines.pop())
            kin = [section for section in sections if section.name == header["name"]]
            if not kin or (header["listed"] and header["after"] == "]"):
                sections.append(current := _Section(header["name"]))
            else:
                current = kin[-1]
            current.lines += above
        current.lines.append(line)
    return sections


def _joined(sections: list[_Section]) -> str:
    return "\n".join(section.text for section in sections).lstrip("\n")


def _make(edit: Edit, sections: list[_Section], settings: dict[str, Any]) -> None:
    name, *within = edit.key
    top = schema_of(Show)["properties"][name]
    if name == "plan" and name not in settings and edit.action == "set" and edit.value == "":
        return
    places = [at for at, section in enumerate(sections) if section.name == name]
    if name == "plan" and edit.action in ("plan", "add"):
        _plan(edit, sections, settings)
    elif top["type"] not in ("object", "array") or (name in settings and not places):
        _change(sections[0], edit, settings)
    elif edit.action == "add" and not within and (top["type"] == "array" or not places):
        _insert(sections, _starter(str(name), str(edit.value), sections, settings))
    elif top["type"] == "object":
        if edit.action == "remove" and not within:
            del sections[places[0]]
        else:
            section = sections[places[0]] if places else _insert(sections, _Section(str(name), [f"[{name}]"]))
            _change(section, edit, settings)
    elif within[1:]:
        _change(sections[places[int(within[0])]], edit, settings)
    elif edit.action == "remove":
        del sections[places[int(within[0])]]
    else:
        neighbour = dict(enumerate(places))[int(within[0]) + {"up": -1, "down": 1}[edit.action]]
        here, there = places[int(within[0])], neighbour
        sections[here], sections[there] = sections[there], sections[here]


def _plan(edit: Edit, sections: list[_Section], settings: dict[str, Any]) -> None:
    """Plans a standard programme in place of whatever was planned, or adds one break in the best place that is free."""
    show = unplanned(settings)
    if show is None:
        raise BadInput("bad_edit", "Fix the show’s other problems first. The plan is made from its rounds.")
    section = next((each for each in sections if each.name == "plan"), None) or _insert(sections, _Section("plan"))
    if edit.action == "plan":
        section.lines = [_PLAN_COMMENT, "[plan]"]
    document: Any = tomlkit.parse(section.text)
    plan = document.setdefault("plan", tomlkit.table())
    if edit.action == "plan":
        standard = standard_plan(show, int(edit.value)).model_dump()
        added = standard.pop("breaks")
        plan.update(length=standard["length"], breaks=tomlkit.array().multiline(True), times=standard["times"])
    else:
        taken = [each["after"] for each in plan.setdefault("breaks", tomlkit.array().multiline(True))]
        added = [Break(after=free_place(show, taken)).model_dump()]
    for each in added:
        _append(plan["breaks"], each)
    section.lines = document.as_string().split("\n")


def _append(rows: Any, values: dict[str, Any]) -> None:
    row = tomlkit.inline_table() if isinstance(rows, tomlkit.items.Array) else tomlkit.table()
    row.update(values)
    rows.append(row)


def _insert(sections: list[_Section], new: _Section) -> _Section:
    earlier = _ORDER[: _ORDER.index(new.name) + 1]
    sections.insert(max(at for at, section in enumerate(sections) if section.name in earlier) + 1, new)
    return new


def _starter(name: str, kind: str, sections: list[_Section], settings: dict[str, Any]) -> _Section:
    """A new section is a copy of this show's last like it, or else of a shipped show's, comments and all."""
    files = sorted(SHIPPED.glob("*.toml"), key=lambda file: file.stem != "pay-cards")
    ids = [each.get("id") for each in settings.get(name, ())] if kind else []
    number = next(number for number in range(len(ids) + 1, 2 * len(ids) + 2) if f"round{number}" not in ids)
    for section in (*reversed(sections), *(each for file in files for each in _sections(read(file)))):
        if section.name == name and not kind:
            return _Section(name, list(section.lines))
        if section.name == name and tomllib.loads(section.text)[name][0].get("kind") == kind:
            document: Any = tomlkit.parse(section.text)
            document[name][0].update(id=f"round{number}", title=f"Round {number}")
            return _Section(name, document.as_string().split("\n"))
    # A plug-in's kind is in no shipped show, so it starts from its own defaults.
    label = schema_of(Show)["properties"]["rounds"]["items"]["kinds"][kind]["title"]
    added = {"id": f"round{number}", "kind": kind, "title": f"Round {number}", "name": label}
    return _Section(name, tomlkit.dumps({name: [added]}).split("\n"))


def _change(section: _Section, edit: Edit, settings: dict[str, Any]) -> None:
    document = tomlkit.parse(section.text)
    *path, last = edit.key
    if section.name and isinstance(edit.key[1], int):
        path[1] = 0  # a section holds one round
    table: Any = document
    for part in path:
        table = table[part] if isinstance(part, int) else table.setdefault(part, {})
    node = schema_at(Show, settings, edit.key)
    # An entry of a pay table or of the wording is taken out by emptying it.
    emptied = edit.value == "" and (
        node.get("optional") or "properties" not in schema_at(Show, settings, edit.key[:-1])
    )
    if edit.action == "add":
        _append(table[last], table[last][-1].unwrap())
    elif edit.action == "remove":
        del table[last]
    elif edit.action != "set":
        raise LookupError(edit.action)
    elif emptied:
        table.pop(last, None)
    else:
        table[last] = _typed(edit.value, node)
    section.lines = document.as_string().split("\n")


def _typed(value: str | bool, node: dict[str, Any]) -> object:
    """What cannot be read as its type is kept as typed, for the check to name. "1.500" is never guessed at."""
    if isinstance(value, bool):
        return value
    if node["type"] == "array":
        return [_typed(each, node["items"]) for each in re.findall(r"[^\s,;]+", value)]
    return int(value) if node["type"] == "integer" and re.fullmatch(r"\s*-?\d{1,15}\s*", value) else value

"""The editor's form, laid out from the settings' own types. A new setting or kind of round needs no work here."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, Final

from babel import Locale, localedata
from babel.core import get_global
from babel.numbers import get_territory_currencies

from games.programme.standard import STANDARD_BREAKS
from games.rounds.registry import standard_wording
from games.shows.checking import blanks_of, examine, unplanned
from games.shows.plan import CLOSING, INTRO, MOST_BREAKS, Break, summary
from games.shows.problems import Key, Problem
from games.shows.schema import Schema, as_filled, inside, keys_of, schema_of
from games.shows.settings import MOST_MONEY
from games.shows.show import Show
from games.wording.money import POINTS

Node = dict[str, Any]

_TABS: Final = {"rounds": "Rounds", "tiebreak": "Rounds", "bonus": "Bonus", "wording": "Wording"}
_WORDING_GROUPS: Final = {
    "What the host says": ("host", "fact", "throw", "time"),
    "Captions on the board": ("caption",),
    "Labels on the board": ("board", "pays", "tier", "blurb", "fame", "run", "stage", "stages"),
    "Cards and hands": ("card", "rank", "ranks", "suit", "hand"),
    "The operator’s prompts": ("prompt",),
}


@cache
def _currencies() -> dict[str, str]:
    names = Locale("en").currencies
    codes = {code for territory in get_global("territory_currencies") for code in get_territory_currencies(territory)}
    return {POINTS: "Points, not money"} | {code: f"{code} · {names.get(code, code)}" for code in sorted(codes)}


@cache
def _locales() -> dict[str, str]:
    english, names = Locale("en"), {}
    for code in localedata.locale_identifiers():
        language, _, territory = code.partition("_")
        if language in english.languages and territory in english.territories:
            names[code] = f"{english.languages[language]} ({english.territories[territory]})"
    return dict(sorted(names.items(), key=lambda named: named[1]))


def _table(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}


class Form:
    def __init__(self, settings: Mapping[str, Any], problems: list[Problem], themes: list[str]) -> None:
        self.settings = settings
        self.problems = problems
        self.pickers = {"currency": _currencies(), "locale": _locales(), "theme": {t: t.capitalize() for t in themes}}
        self.currency = str(_table(settings.get("money")).get("currency", "USD"))

    def tabs(self) -> dict[str, list[Node]]:
        basics: list[Node] = []
        tabs = {"Show": [{"control": "group", "key": [], "label": "The show", "nodes": basics, "problems": []}]}
        for node in self._fields(schema_of(Show), self.settings, ()):
            if "nodes" in node:
                tabs.setdefault(_TABS.get(node["key"][0], "Show"), []).append(node)
            else:
                basics.append(node)
        wording = tabs.pop("Wording")
        return {**tabs, "Run of show": [self._plan()], "Wording": wording}

    def _plan(self) -> Node:
        """Its boxes are the show's own segments, so it is not laid out from its type alone."""
        show, plan = unplanned(self.settings), _table(self.settings.get("plan"))
        times, titles = _table(plan.get("times")), show.timed_segments() if show else {}
        rows = plan["breaks"][: MOST_BREAKS + 1] if isinstance(plan.get("breaks"), list) else []
        places = {segment: title for segment, title in titles.items() if segment != CLOSING}

        def box(key: Key, label: str, value: Any, **more: Any) -> Node:
            return self._plain(("plan", *key), label, "") | self._control({"type": "string", **more}, value)

        def row(at: int, planned: Mapping[str, Any]) -> Node:
            after = box(("breaks", at, "after"), "After", planned.get("after"), enum=places, labels=places)
            length = box(("breaks", at, "length"), "Length", planned.get("length", Break(after=INTRO).length))
            return self._plain(("plan", "breaks", at), str(at + 1), "") | {"nodes": [after, length]}

        breaks = [row(at, _table(planned)) for at, planned in enumerate(rows)]
        sound, _ = examine(self.settings)
        return self._plain(("plan",), "Run of show", "") | {
            "control": "plan",
            "standard": list(STANDARD_BREAKS),
            "planned": "plan" in self.settings,
            "length": box(("length",), "Length, without its breaks", plan.get("length")),
            # A time that is left over from a removed round keeps its box, so that it can be emptied.
            "nodes": [box(("times", key), titles.get(key, key), times.get(key)) for key in [*{**titles, **times}][:40]],
            "breaks": self._plain(("plan", "breaks"), "Breaks", "")
            | {"nodes": breaks, "full": len(rows) >= MOST_BREAKS},
            "summary": summary(sound.plan) if sound else "",
        }

    def _fields(self, schema: Schema, table: Mapping[str, Any], key: Key) -> Iterator[Node]:
        for name in keys_of(schema):
            field = inside(schema, name)
            if "const" not in field and "file_only" not in field:
                title = field.get("title") or standard_wording()[f"pays_{name}"]
                yield self._node({**field, "title": title}, table.get(name, field.get("default")), (*key, name))

    def _node(self, schema: Schema, value: Any, key: Key) -> Node:
        node = self._plain(key, schema["title"], schema.get("description", "")) | {"house": "house_rule" in schema}
        if key == ("wording",):
            return node | {"control": "wording", "nodes": self._wording(_table(value))}
        if schema["type"] == "object":
            absent = value is None and schema.get("optional", False)
            nodes = [] if absent else list(self._fields(as_filled(schema, value), _table(value), key))
            return node | {"control": "group", "nodes": nodes, "optional": "optional" in schema, "absent": absent}
        if schema["type"] == "array" and schema["items"].get("type") != "integer":
            return node | self._list(schema, value if isinstance(value, list) else [], key)
        return node | self._control(schema, value)

    def _plain(self, key: Key, label: str, help_text: str) -> Node:
        # A fault in one of a row of numbers belongs to the box that holds them all.
        here = [p for p in self.problems if p.key == key or (p.key[:-1] == key and isinstance(p.key[-1], int))]
        return {"key": key, "label": label, "help": help_text, "problems": [f"{p.fault} {p.fix}" for p in here]}

    def _list(self, schema: Schema, entries: list[Any], key: Key) -> Node:
        kinds, nodes = schema["items"].get("kinds", {}), []
        for at, entry in enumerate(entries[: schema["maxItems"] + 1]):
            own = as_filled(schema["items"], entry)
            title = str(_table(entry).get("title") or at + 1)
            node = self._node({**own, "type": "object", "title": title, "description": ""}, entry, (*key, at))
            nodes.append(node | {"kind": own.get("title", "")})
        return {
            "control": "rounds" if kinds else "rows",
            "nodes": nodes,
            "kinds": [[kind, own["title"]] for kind, own in kinds.items()],
            "full": len(entries) >= schema["maxItems"],
        }

    def _control(self, schema: Schema, value: Any) -> Node:
        if schema["type"] == "boolean":
            return {"control": "switch", "value": value is True}
        text = ", ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value)
        options = self.pickers.get(schema.get("picker", "")) or {
            choice: schema.get("labels", {}).get(choice, choice) for choice in schema.get("enum", ())
        }
        if options:
            options = options | {text: options.get(text, text)}  # What the file has is offered, even if it is wrong.
            return {"control": "choice", "value": text, "options": list(options.items())}
        if schema.get("maximum") == MOST_MONEY:
            in_chips = "chips" in self.settings and "money" not in schema
            return {"control": "number", "value": text, "unit": "chips" if in_chips else self.currency}
        return {"control": schema.get("picker") or ("number" if schema["type"] == "integer" else "text"), "value": text}

    def _wording(self, wording: Mapping[str, Any]) -> list[Node]:
        groups: dict[str, list[Node]] = {title: [] for title in (*_WORDING_GROUPS, "Other")}
        for name, standard in standard_wording().items():
            title = next((title for title, kin in _WORDING_GROUPS.items() if name.partition("_")[0] in kin), "Other")
            line = self._plain(("wording", name), name, " ".join(f"{{{blank}}}" for blank in blanks_of(name)))
            groups[title].append(line | {"control": "text", "value": str(wording.get(name, "")), "standard": standard})
        return [{"label": title, "nodes": lines} for title, lines in groups.items()]

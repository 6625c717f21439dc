"""Every kind of round: the shipped ones, and plug-ins from the entry point group `paycards.rounds`."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, Final, TypeVar

from pydantic import GetCoreSchemaHandler, GetPydanticSchema
from pydantic_core import CoreSchema, core_schema

from games.engine.moves import MoveKind
from games.plugins import installed
from games.refusal import BadInput
from games.rounds.base import RoundRules
from games.rounds.play_or_pay import PlayOrPay
from games.rounds.royal_flush.rules import RoyalFlush
from games.rounds.strategy import Strategy
from games.rounds.tiebreak import Tiebreak
from games.rounds.wild import WildCard
from games.views.types import Part
from games.wording.lines import COMMON_WORDING

T = TypeVar("T")

_SHIPPED: Final[dict[str, type[RoundRules]]] = {
    "strategy": Strategy,
    "wild": WildCard,
    "tiebreak": Tiebreak,
    "royal_flush": RoyalFlush,
    "play_or_pay": PlayOrPay,
}


def _merged(what: str, tables: Iterable[Mapping[str, T]]) -> dict[str, T]:
    """Kinds may share a name only if they mean the same by it. So a plug-in cannot change another show."""
    merged: dict[str, T] = {}
    for table in tables:
        for name, value in table.items():
            if merged.setdefault(name, value) != value:
                raise BadInput("bad_plugin", f"A plug-in has a {what} called “{name}”, and that name is taken.")
    return merged


@cache
def round_kinds() -> dict[str, type[RoundRules]]:
    return _merged("kind of round", [_SHIPPED, installed("paycards.rounds")])


@cache
def move_kinds() -> dict[str, MoveKind]:
    return _merged("move", ({move.name: move for move in kind.moves} for kind in round_kinds().values()))


@cache
def standard_wording() -> dict[str, str]:
    return _merged("line of wording", [COMMON_WORDING, *(kind.wording for kind in round_kinds().values())])


def kinds_for(part: Part, default: str | None = None) -> GetPydanticSchema:
    """Reads a section of a show file as the kind that it names. Plug-ins are looked for on first use, not on import."""

    def kind_of(section: Any) -> Any:
        return section.get("kind", default) if isinstance(section, Mapping) else getattr(section, "kind", None)

    def schema(_: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        kinds = {name: handler.generate_schema(kind) for name, kind in round_kinds().items() if part in kind.plays_as}
        return core_schema.tagged_union_schema(kinds, kind_of)

    return GetPydanticSchema(schema)

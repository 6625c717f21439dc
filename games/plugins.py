"""What other installed packages add to Pay Cards, through Python's entry points."""

from functools import cache
from importlib.metadata import entry_points
from typing import Any

from games.refusal import BadInput


@cache
def installed(group: str) -> dict[str, Any]:
    """Everything registered in an entry point group, by name."""
    found = {}
    for point in entry_points(group=group):
        try:
            found[point.name] = point.load()
        except Exception as error:
            message = f"The plug-in {point.value} cannot be loaded: {error}. Repair or uninstall it."
            raise BadInput("bad_plugin", message) from error
    return found

"""What other installed packages add to Pay Cards, through Python's entry points."""

from functools import cache
from typing import Any


@cache
def installed(group: str) -> dict[str, Any]:
    """Everything registered in an entry point group, by name."""
    from importlib.metadata import entry_points  # slow to import, and the shipped shows never need it

    return {point.name: point.load() for point in entry_points(group=group)}

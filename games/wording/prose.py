"""Lists, counts and chances, as a sentence has them."""

from collections.abc import Iterable


def listed(words: Iterable[object], last: str = "and") -> str:
    *most, final = map(str, words)
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, thing: str) -> str:
    return f"1 {thing}" if count == 1 else f"{count:,} {thing}s"


def percent(chance: float) -> str:
    """Never 0% for what can happen, or 100% for what may not."""
    if 0 < chance < 0.00095:
        return f"{chance:.2%}" if chance >= 0.00005 else "<0.01%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{chance:.1%}"

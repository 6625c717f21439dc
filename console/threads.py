"""Work that would hold up the server, such as a call to another computer or a look at a slow drive."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, ParamSpec, TypeVar, cast

import gevent

P = ParamSpec("P")
T = TypeVar("T")


def in_thread(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """The server goes on meanwhile."""

    def run() -> tuple[Any, Exception | None]:
        try:
            return work(*args, **kwargs), None
        except Exception as error:  # gevent would print it
            return None, error

    result, error = gevent.get_hub().threadpool.apply(run)
    if error:
        raise error
    return cast(T, result)


def giving_way(items: Iterable[T], every: int = 25) -> Iterator[T]:
    """For a long loop. Moves go first after so many items."""
    for number, item in enumerate(items, 1):
        yield item
        if number % every == 0:
            gevent.idle()

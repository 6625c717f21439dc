"""Who holds a show's championship, and with what run."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple, Protocol


class Run(NamedTuple):
    """Consecutive wins, and all that was won in them in one currency."""

    wins: int
    total: int
    seat: int = 0  # where the champion sits; a ruling on an earlier episode can make that a challenger's seat

    def after_winning(self, amount: int) -> "Run":
        return self._replace(wins=self.wins + 1, total=self.total + amount)


def retires(wins: int, win_limit: int) -> bool:
    return 0 < win_limit <= wins


class ChampionshipEvent(NamedTuple):
    """An episode won, a champion arriving with a run under way, or a champion withdrawing or retiring."""

    kind: Literal["win", "arrival", "withdrawal", "retirement"]
    contestant: int | None  # None when the computer won, which leaves the championship vacant
    episode: int | None = None
    wins: int = 1
    amount: int = 0
    currency: str = ""
    win_limit: int = 0
    first_seat: int | None = None  # who sat where a champion is put


class Seatings(Protocol):
    """Whether someone played in an episode, and whether as its champion. Looked up only when a run may have ended."""

    def played(self, event: ChampionshipEvent, contestant: int) -> bool: ...

    def defended(self, event: ChampionshipEvent, contestant: int) -> bool: ...


# A championship is vacated when it passes on without its holder having lost, retired or withdrawn.
Ending = Literal["defeated", "retired", "withdrew", "vacated"]
_LEAVING: dict[str, Ending] = {"withdrawal": "withdrew", "retirement": "retired"}


class Reign(NamedTuple):
    contestant: int
    wins: int
    totals: Mapping[str, int]  # by currency
    episodes: tuple[int, ...]
    win_limit: int = 0  # as it stood at the last win
    ended: Ending | None = None

    def run(self, currency: str) -> Run:
        return Run(self.wins, self.totals.get(currency, 0))

    def ending(self, ended: Ending) -> "Reign":
        return Reign(self.contestant, self.wins, self.totals, self.episodes, self.win_limit, ended)

    def at_limit(self, later_limit: int) -> bool:
        """Lowering the limit retires a champion. Raising it brings nobody back."""
        limit = self.win_limit
        return retires(self.wins, limit) or (later_limit != limit and retires(self.wins, later_limit))


def reigns(
    events: Iterable[ChampionshipEvent], seatings: Seatings, win_limit: int = 0, defender: int | None = None
) -> Iterator[Reign]:
    """The line of champions, from a show's championship events in order. Only the last can still be reigning.

    `win_limit` is the one in force after the last event, and `defender` whoever has been seated as champion since.
    """
    reign: Reign | None = None
    for event in events:
        if reign and (ended := _ending(reign, event, seatings)):
            yield reign.ending(ended)
            reign = None
        if event.kind not in _LEAVING and event.contestant is not None:
            reign = _extended(reign or Reign(event.contestant, 0, {}, ()), event)
    if reign:
        yield reign.ending("retired") if reign.at_limit(win_limit) and reign.contestant != defender else reign


def _ending(reign: Reign, event: ChampionshipEvent, seatings: Seatings) -> Ending | None:
    holder = reign.contestant
    if event.kind in _LEAVING and event.contestant != holder:
        return None  # a later ruling has given the championship to someone else
    # Reinstating an old episode can take a run past the limit. A match already played as champion still counts in it.
    if reign.at_limit(event.win_limit) and not (event.kind == "win" and seatings.defended(event, holder)):
        return "retired"
    if event.kind != "win":
        return _LEAVING.get(event.kind, "vacated")
    if event.contestant == holder:
        return None
    return "defeated" if seatings.played(event, holder) else "vacated"


def _extended(reign: Reign, event: ChampionshipEvent) -> Reign:
    totals = {**reign.totals, event.currency: reign.totals.get(event.currency, 0) + event.amount}
    episodes = reign.episodes if event.episode is None else (*reign.episodes, event.episode)
    return Reign(reign.contestant, reign.wins + event.wins, totals, episodes, event.win_limit)


def reigning(
    latest_first: Iterable[ChampionshipEvent], seatings: Seatings, win_limit: int = 0, defender: int | None = None
) -> Reign | None:
    """The present champion, reading back no further than the last change of hands."""
    recent: list[ChampionshipEvent] = []
    holders: set[int | None] = set()
    for event in latest_first:
        if event.kind not in _LEAVING:
            holders.add(event.contestant)
        if len(holders) > 1:
            break
        recent.append(event)
    line = list(reigns(reversed(recent), seatings, win_limit, defender))
    return line[-1] if line and line[-1].ended is None else None

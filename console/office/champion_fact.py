"""What the host may say of a returning champion. The reader works it out, since it takes every past run."""

from contextlib import suppress

import gevent

from console.reader.link import Reader
from console.reader.records import records
from games.refusal import Refusal
from games.results.champions import Run
from games.results.fame import fact_about
from games.shows.show import Show
from models.database.tables import episodes
from models.episodes.on_air import OnAir
from models.office.fame import CutOff, cut_off_on_air, line_of_champions
from models.office.history import find_episode


def _fact(episode_id: int, show: Show, run: Run, champion: int | None) -> str:
    """It is said on air, so it rests only on what the audience will have seen by then."""
    with records.database.read() as connection:
        episode = find_episode(connection, episode_id)
        earlier = episodes.c.position < episode.position
        aired = earlier & cut_off_on_air(connection).aired
        whole = line_of_champions(connection, episode.show, show.win_limit, CutOff(earlier, latest_changes=True))
        line = line_of_champions(connection, episode.show, show.win_limit, CutOff(aired, latest_changes=True))
    if not line or line[-1].contestant != champion or line[:-1] != whole[:-1]:
        return ""  # Episodes air in another order than they were played in, and a record might not hold in both.
    return fact_about(run, line[:-1], show.money.currency, show.win_limit, show.voice())


class ChampionFact:
    def __init__(self, on_air: OnAir, reader: Reader) -> None:
        self._on_air = on_air
        self._reader = reader
        self._about: object = None
        self._fact = ""

    def fact(self) -> str:
        """Empty until the reader has answered."""
        log = self._on_air.log
        if log is None or log.episode.run is None or log.episode.game.finished:
            return ""
        run = log.episode.run
        if (about := (log.info, run)) != self._about:  # `info` is made afresh whenever the records change.
            self._about, self._fact = about, ""
            gevent.spawn(self._ask, about, log.id, log.episode.game.show, run, log.info.people[run.seat].id)
        return self._fact

    def _ask(self, about: object, episode_id: int, show: Show, run: Run, champion: int | None) -> None:
        with suppress(Refusal):
            fact = self._reader.call(_fact, episode_id, show, run, champion)
            if about == self._about:
                self._fact = fact

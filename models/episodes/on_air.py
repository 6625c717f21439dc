"""The one writer of episode logs. It holds the episode on air in memory, and changes it only after a commit."""

from collections.abc import Callable, Mapping, Sequence
from random import SystemRandom
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, func, select

from games.engine.entries import Entry, RulingEntry, StartEntry, TournamentPlace, move_entry
from games.engine.episode import GAME_KINDS, Episode, advance, begin, start_entry
from games.engine.moves import Move
from games.programme.timing import timed
from games.refusal import Refusal
from games.results.champions import Reign
from games.shows.show import Show
from games.views.types import Mode
from models.clock import Clock
from models.database.file import Database
from models.database.settings import save_setting, setting
from models.database.tables import episodes, seats
from models.episodes.champions import champion, true_run
from models.episodes.continuing import check_not_held_up, check_paid_once, link, take_up
from models.episodes.log import Folded, Log, append, episode_info, load
from models.episodes.numbering import number_episode, retake_position, take_number_back
from models.episodes.pace import save_pace
from models.episodes.results import save_result
from models.episodes.seating import Player, Seated, correct_name, seat_players

ExtraWrite = Callable[[Connection, int], object]  # more to save in the same transaction, given the episode's id


class NewEpisode(NamedTuple):
    show_name: str
    show: Show
    players: Sequence[Player]
    rehearsal: bool = False
    exhibition: bool = False
    boards: Mapping[str, Mapping[str, Any]] | None = None
    moves: Sequence[Move] = ()  # a practice preset's, made before anything is shown
    hint: str = ""
    finale: Sequence[Move] = ()
    ruling: RulingEntry | None = None
    output: Mode = "live"
    booking: Row[Any] | None = None  # its place in a tape day
    continues: int | None = None  # the episode whose match it takes up, with the same players
    tournament: TournamentPlace | None = None


class OnAir:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.rng = SystemRandom()
        self.log: Log | None = None
        self.seq = 0
        self.reload()

    def reload(self) -> None:
        """Reads the latest episode from the disk."""
        with self.database.read() as connection:
            latest = connection.scalar(select(func.max(episodes.c.id)))
            self.log = load(connection, latest) if latest else None
            self.seq = max(setting(connection, "seq", 0), self.log.last.seq if self.log else 0)
        self.clock = Clock(self.log.last.at if self.log else 0)

    def current(self) -> Log:
        if self.log is None:
            raise Refusal("no_episode", "No episode is on air. Start one first.")
        return self.log

    @property
    def busy(self) -> bool:
        """A real episode is under way."""
        return self.log is not None and not (self.log.episode.rehearsal or self.log.episode.game.finished)

    def check_free(self) -> None:
        if self.busy:
            raise Refusal("episode_on_air", "An episode is still on air. Finish or abandon it first.")

    def start(self, new: NewEpisode, by: str, also: ExtraWrite | None = None) -> None:
        self.check_free()
        clock, show = Clock(), new.show
        with self.database.write() as connection:
            entry, seated = take_up(connection, new.continues) if new.continues else self._seat(connection, new)
            entry |= {"show_name": new.show_name, "contestants": [person.contestant_id for person in seated]}
            staged: list[Entry] = [*map(move_entry, new.moves), *([new.ruling] if new.ruling else [])]
            entry["output"] = new.output
            if new.tournament:
                entry["tournament"] = new.tournament
            if new.hint:
                entry |= {"hint": new.hint, "finale": (len(staged), list(new.finale))}
            connection.execute(episodes.delete().where(episodes.c.id == self._rehearsal_id()))
            added = episodes.insert().values(
                show=new.show_name,
                title=show.title,
                rehearsal=new.rehearsal,
                exhibition=new.exhibition,
                currency=show.money.currency,
                win_limit=show.win_limit,
                started_at=(now := clock.now()),
                status="unfinished",
            )
            episode_id = connection.execute(added.returning(episodes.c.id)).scalar_one()
            rows = [{"episode_id": episode_id, "seat": n, "winnings": 0, **p._asdict()} for n, p in enumerate(seated)]
            connection.execute(seats.insert(), rows)
            if not new.rehearsal:
                number_episode(connection, episode_id, new.show_name, new.booking)
                if new.continues:
                    link(connection, episode_id, new.continues)
            first = line = append(connection, episode_id, None, entry, self.seq + 1, now, by, None)
            episode = begin(line.entry)
            for each in staged:
                episode = advance(episode, each, self.rng)
                line = append(connection, episode_id, line, episode.entry, line.seq + 1, now, "practice preset", None)
            timing = timed(None, episode, now)
            log = Log(episode_info(connection, episode_id, episode), episode, first, line, now, timing)
            if also:
                also(connection, episode_id)
        self.log, self.seq, self.clock = log, line.seq, clock

    def _seat(self, connection: Connection, new: NewEpisode) -> tuple[StartEntry, list[Seated]]:
        reign = None
        if not (new.rehearsal or new.exhibition):
            position = retake_position(connection, new.show_name, new.booking.number) if new.booking else None
            if position is None:
                check_not_held_up(connection, new.show_name)
            reign = champion(connection, new.show_name, new.show.win_limit, position)
        players = [Player(id=reign.contestant), *new.players] if reign else list(new.players)
        return self._start_entry(new, players, reign), seat_players(connection, players, new.rehearsal)

    def _rehearsal_id(self) -> int | None:
        return self.log.id if self.log and self.log.episode.rehearsal else None

    def _start_entry(self, new: NewEpisode, players: list[Player], reign: Reign | None) -> StartEntry:
        try:
            return start_entry(
                new.show,
                len(players),
                rehearsal=new.rehearsal,
                exhibition=new.exhibition,
                computers=[seat for seat, player in enumerate(players) if player.computer],
                boards=new.boards,
                run=reign.run(new.show.money.currency) if reign else None,
            )
        except Refusal as refusal:
            if reign and refusal.code == "too_many_players":
                refusal.message += " The champion takes seat 0, so list only the challengers."
            raise

    def enter(self, entry: Entry, by: str, also: ExtraWrite | None = None, at: int | None = None) -> None:
        """Adds an entry to the episode on air. `at` is when it happened, if that was not just now."""
        log = self.current()
        episode = advance(log.episode, entry, self.rng)
        with self.database.write() as connection:
            log = self._save(connection, log, episode, by, at=at)
            if also:
                also(connection, log.id)
        self.log, self.seq = log, log.last.seq

    def rule_on(self, episode_id: int, ruling: RulingEntry, by: str, folded: Folded | None = None) -> None:
        """A ruling on any episode. One that is off air must stay finished, so later results stand."""
        on_air = self.current()
        if episode_id == on_air.id:
            self.enter(ruling, by)
            return
        with self.database.write() as connection:
            log = load(connection, episode_id, folded)
            # Assume that the prize stands, so that the user is told to void the episode, and not asked about the prize.
            if not advance(log.episode, {**ruling, "prize_stands": True}, self.rng).game.finished:
                raise Refusal("episode_off_air", "That would reopen an episode that is off air. Void it instead.")
            seq = self._save(connection, log, advance(log.episode, ruling, self.rng), by).last.seq
            save_setting(connection, "seq", seq)
            on_air = self._with_true_run(connection, on_air, by)
        self.log, self.seq = on_air, seq

    def rename(
        self,
        episode_id: int,
        seat: int,
        name: str,
        by: str,
        on_air_name: str | None = None,
        folded: Folded | None = None,
    ) -> None:
        on_air = self.current()
        entry: Entry = {"kind": "rename", "seat": seat}
        with self.database.write() as connection:
            log = on_air if episode_id == on_air.id else load(connection, episode_id, folded)
            old = correct_name(connection, episode_id, seat, name, log.episode.rehearsal, on_air_name)
            log = self._save(connection, log, advance(log.episode, entry), by, f"{old} to {on_air_name or name}")
            on_air = self._billed(connection, log if log.id == on_air.id else on_air)
        self.log = on_air

    def refresh(self, by: str) -> None:
        """Updates the episode on air after a change to the roster or to the championship."""
        if self.log:
            with self.database.write() as connection:
                log = self._with_true_run(connection, self._billed(connection, self.log), by)
            self.log = log

    def _billed(self, connection: Connection, log: Log) -> Log:
        return log._replace(info=episode_info(connection, log.id, log.episode))

    def _with_true_run(self, connection: Connection, log: Log, by: str) -> Log:
        """The run goes into the log, so that a replay shows what the audience saw."""
        run = true_run(connection, log)
        if run == log.episode.run:
            return log
        entry: Entry = {"kind": "run", "run": list(run) if run else None}
        return self._save(connection, log, advance(log.episode, entry), by)

    def _save(
        self,
        connection: Connection,
        log: Log,
        episode: Episode,
        by: str,
        names: str | None = None,
        at: int | None = None,
    ) -> Log:
        entry = episode.entry
        changes_game = entry["kind"] in GAME_KINDS
        line = append(connection, log.id, log.last, entry, self.seq + changes_game, at or self.clock.now(), by, names)
        timing = timed(log.timing, episode, line.at)
        if changes_game and (episode.game.finished or log.episode.game.finished):
            check_paid_once(connection, log.id, log.episode, episode)
            if log.episode.game.struck and not episode.game.struck:
                take_number_back(connection, log.id)
            save_result(connection, log.id, episode.game)
            save_pace(connection, log.id, episode, timing)
        return Log(log.info, episode, log.first, line, line.at if changes_game else log.played_at, timing)

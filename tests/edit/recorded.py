"""Episodes recorded on a clock that the test winds, so that a long one takes no time to make."""

from random import Random

from games.engine.computer import advise
from models.database.file import Database
from models.episodes.on_air import NewEpisode, OnAir
from models.episodes.seating import Player
from models.recordings.recording import recording_of
from tests.episodes import NAMES, shipped


def cast(show, names=("Ada", "Grace")):
    """These names, and as many more as the show needs."""
    return [*names, *NAMES[len(names) : shipped(show).seats[0]]]


class Recorder:
    """Each entry comes `pace` milliseconds after the last, unless it says `after`."""

    def __init__(self, data, show="pay-cards", names=("Ada", "Grace"), pace=4000, seed=1, **options):
        names = cast(show, names)
        self.data, self.pace, self.rng = data, pace, Random(seed)
        self.database = Database(data)
        self.on_air = OnAir(self.database)
        self.on_air.rng = Random(seed)
        self.on_air.start(NewEpisode(show, shipped(show), [Player(name=name) for name in names], **options), "operator")
        self.on_air.clock = self
        self.time = self.began = self.on_air.log.first.at
        self.id = self.on_air.log.id

    def now(self):
        return self.time

    @property
    def game(self):
        return self.on_air.log.episode.game

    @property
    def elapsed(self):
        return self.time - self.began

    def enter(self, kind, after=None, **fields):
        self.time += self.pace if after is None else after
        self.on_air.enter({"kind": kind, **fields}, "operator")
        return self

    def step(self, after=None):
        return self.enter("move", after, **advise(self.game, self.rng))

    def until(self, stage):
        while self.game.stage != stage:
            self.step()
        return self

    def recording(self):
        with self.database.read() as connection:
            return recording_of(connection, self.id)

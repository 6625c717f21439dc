"""Whole episodes played through the rules alone, with no server."""

import tomllib
from random import Random

from games.engine.computer import advise
from games.engine.episode import advance, begin, start_entry
from games.shows.show import Show
from games.views.roles import LIVE, EpisodeInfo, Person, Views
from show_configs import SHIPPED

NAMES = ["Ada", "Grace", "Alan", "Mary", "Kofi", "Ines", "Ravi", "Yuki", "Omar", "Lena", "Tomás", "Noor"]


def show_data(name="pay-cards"):
    return tomllib.loads((SHIPPED / f"{name}.toml").read_text(encoding="utf-8"))


def shipped(name="pay-cards"):
    return Show.model_validate(show_data(name))


class Table:
    """An episode to play by hand. `options` are those of `start_entry`, such as rehearsal, boards and run."""

    def __init__(self, show=None, names=NAMES[:2], seed=0, **options):
        show = show or shipped()
        self.rng = Random(seed)
        self.log = [start_entry(show, len(names), **options)]
        self.episode = begin(self.log[0])
        self.info = EpisodeInfo(1, "show", show, [Person(seat + 1, name) for seat, name in enumerate(names)])

    @property
    def game(self):
        return self.episode.game

    def views(self, output=LIVE):
        return Views(self.episode, self.info, len(self.log), output)

    def enter(self, **entry):
        self.episode = advance(self.episode, entry, self.rng)
        self.log.append(self.episode.entry)
        return self

    def move(self, move, **fields):
        if move in ("undo", "redo"):
            return self.enter(kind=move, **fields)
        return self.enter(kind="move", move=move, **fields)

    def rule(self, ruling, **fields):
        return self.enter(kind="ruling", ruling=ruling, reason="The judges say so", **fields)

    def tie(self, **fields):
        """Rules the runner-up level with the leader."""
        scores = self.game.match_scores
        leader, second = sorted(range(len(scores)), key=lambda seat: -scores[seat])[:2]
        return self.rule(
            "adjust", round=self.game.rounds[0].id, seat=second, amount=scores[leader] - scores[second], **fields
        )

    def step(self):
        return self.move(**advise(self.game, self.rng))

    def until(self, stage, round_id=None):
        """The computer plays on until that stage of that round."""
        while not (self.game.stage == stage and (round_id is None or self.game.round.id == round_id)):
            self.step()
        return self

    def public_views(self):
        """The public view now, and after each move to the end."""
        yield self.views().public
        while not self.game.finished:
            yield self.step().views().public


def bonus_board(picks):
    """A bonus board on which slots 1, 2, 3 and so on turn up `picks`."""
    rest = [rank + suit for suit in "SHDC" for rank in ("10", "J", "Q", "K", "A") if rank + suit not in picks]
    rest.remove(next(card for card in reversed(rest) if card.startswith("A")))
    return {"cards": [*picks, *rest, *([] if "STOP" in picks else ["STOP"])]}

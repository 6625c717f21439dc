"""The budget's quick way through a match gives the game that the computer would play move by move."""

from random import Random

import pytest

from games.engine.game import Game
from games.engine.self_play import SelfPlay, whole_match
from tests.episodes import shipped


def variant(name, **changes):
    show = shipped(name)
    return show.model_copy(update={"rounds": tuple(rules.model_copy(update=changes) for rules in show.rounds)})


class FirstPick(Random):
    """Deals at random, but a player always picks the first of what is open to them."""

    def choice(self, seq):
        return seq[0]

    def sample(self, population, k):
        return population[:k] if isinstance(population, list) else super().sample(population, k)

    def randbytes(self, n):
        return bytes(n)


@pytest.mark.parametrize(
    ("show", "seats"),
    [
        (shipped(), 2),
        (shipped("party"), 2),
        (variant("heat", given_card="face_down"), 2),
        (shipped("play-or-pay"), 5),
        (variant("play-or-pay", play_on=True, ante=2, card_left=3), 3),
    ],
)
def test_both_ways_give_the_same_cards_and_money(show, seats):
    for seed in range(60):
        quick = whole_match(show, seats, tuple(show.match(seats)), FirstPick(seed))
        assert quick == SelfPlay(Game.of(show, seats), FirstPick(seed)).to_winner()

import json
from random import Random

import pytest

from games.engine.practice import preset, presets_for
from games.refusal import Refusal
from tests.episodes import NAMES, Table, shipped


def rehearsed(key, name="pay-cards", seats=2):
    staged = preset(shipped(name), key, Random(4), seats)
    table = Table(shipped(name), NAMES[:seats], rehearsal=True, boards=json.loads(json.dumps(staged.boards)))
    for move in staged.moves:
        table.move(**move)
    return table, staged.hint


@pytest.mark.parametrize("name", ["pay-cards", "party"])
def test_five_of_a_kind(name):
    table, hint = rehearsed("five_of_a_kind", name)
    seat = table.game.turn
    assert hint.startswith("Turn card 9 and keep it")
    assert table.move("turn", slot=9).move("keep").views().public["players"][seat]["hand_kind"] == "five_of_a_kind"


@pytest.mark.parametrize(("key", "ended", "prize"), [("top_prize", "royal_flush", 50_000), ("stop", "stop", 250)])
def test_the_bonus_endings(key, ended, prize):
    table, hint = rehearsed(key)
    assert hint.startswith("Turn card 4, then card 5")
    bonus = table.move("turn", slot=4).move("turn", slot=5).views().public["round"]["bonus"]
    assert (bonus["ended"], bonus["prize"]) == (ended, prize)


@pytest.mark.parametrize(("name", "seats", "decider"), [("pay-cards", 2, "tiebreak"), ("play-or-pay", 4, "deal5")])
def test_the_hint_leads_to_a_tied_match(name, seats, decider):
    table, hint = rehearsed("tied_match", name, seats)
    voice = table.info.voice

    def spoken(move):
        card = (
            f"the {voice.card(move['card'])}"
            if "card" in move
            else f"card {move['slot']}"
            if "slot" in move
            else "the card"
        )
        return f"{move['move'].capitalize()} {card},"

    [move] = [move for move in table.game.legal if hint.startswith(spoken(move))]
    assert table.move(**move).move("next").move("next").game.round.id == decider


def test_a_show_offers_only_what_can_happen_in_it():
    assert list(presets_for(shipped())) == ["five_of_a_kind", "tied_match", "stop", "top_prize"]
    assert presets_for(shipped("play-or-pay")) == {"tied_match": "A tied match"}
    with pytest.raises(Refusal, match="cannot happen"):
        preset(shipped("play-or-pay"), "stop", Random(0))

import json
from random import Random

import pytest

from games.engine.computer import computer_move
from games.engine.entries import move_entry
from games.engine.episode import advance
from games.engine.practice import preset, presets_for
from games.refusal import Refusal
from games.shows.checking import examine
from models.database.file import Database
from models.episodes.on_air import NewEpisode, OnAir
from models.episodes.seating import Player
from tests.episodes import NAMES, Table, shipped, show_data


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


def start_rehearsal(folder, show, key, seats=2):
    """As the server starts it, with the computer in every seat."""
    on_air = OnAir(Database(folder))
    players = [Player(computer=True)] * seats
    on_air.start(NewEpisode("show", show, players, True, **preset(show, key, Random(4), seats)._asdict()), "operator")
    return on_air


@pytest.mark.parametrize(
    ("key", "reached"),
    [
        ("five_of_a_kind", lambda game: "five_of_a_kind" in [award.why for award in game.round.awards]),
        ("tied_match", lambda game: game.scores[0] == game.scores[1]),
        ("stop", lambda game: (game.round.table.ended, len(game.round.table.picks)) == ("stop", 5)),
        ("top_prize", lambda game: game.round.awards[0].amount == 50_000),
    ],
)
def test_the_computer_plays_on_to_the_rare_moment(key, reached, tmp_path):
    on_air = start_rehearsal(tmp_path, shipped(), key)
    on_air.enter({"kind": "note", "text": "Cameras ready"}, "operator")
    for seed in range(10):
        episode, rng = on_air.log.episode, Random(seed)
        while episode.game.stage != "result":
            episode = advance(episode, move_entry(computer_move(episode, rng)), rng)
        assert reached(episode.game)


def test_a_tied_match_can_be_rehearsed_where_the_cards_can_never_tie(tmp_path):
    data = show_data()
    # Every card is of a different rank, so one hand is always the higher.
    data["rounds"] = [data["rounds"][0] | {"groups": [1] * 13, "pays": {}, "high_hand": 77}]
    show, problems = examine(data)
    assert problems == []
    on_air = start_rehearsal(tmp_path, show, "tied_match")
    while on_air.log.episode.game.stage != "opening":
        on_air.enter(move_entry(computer_move(on_air.log.episode, Random(0))), "computer")
    assert (on_air.log.episode.game.round.id, on_air.log.episode.game.scores) == ("tiebreak", (77, 77))


def test_a_show_offers_only_what_can_happen_in_it():
    assert list(presets_for(shipped())) == ["five_of_a_kind", "tied_match", "stop", "top_prize"]
    assert presets_for(shipped("play-or-pay")) == {"tied_match": "A tied match"}
    with pytest.raises(Refusal, match="cannot happen"):
        preset(shipped("play-or-pay"), "stop", Random(0))

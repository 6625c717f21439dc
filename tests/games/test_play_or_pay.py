import pytest

from games.cards import DECK
from games.refusal import Refusal
from games.shows.checking import examine
from games.shows.show import Show
from tests.episodes import NAMES, Table, show_data

# Spades and clubs go round one card at a time; seat 0 holds most hearts, seat 1 most diamonds.
HANDS = [list(DECK[seat::3]) for seat in range(3)]


def table_with(hands=HANDS, chips=None, seed=0, **settings):
    data = show_data("play-or-pay")
    data["rounds"][0] |= settings
    data["chips"] |= chips or {}
    boards = {"deal1": {"dealer": 2, "hands": hands}}
    return Table(Show.model_validate(data), NAMES[:3], seed, rehearsal=True, boards=boards).until("play")


def test_a_suit_is_built_round_the_corner_and_its_last_player_leads():
    table = table_with().move("play", card="5S")
    while (deal := table.views().public["round"]["deal"])["wanted"]:
        last = table.game.turn
        table.move(**table.game.legal[0])
    assert deal["suits"] == [{"suit": "S", "ranks": "5 6 7 8 9 10 J Q K A 2 3 4".split()}]
    assert table.game.turn == last == 2
    assert [move["card"] for move in table.game.legal] == [card for card in HANDS[2] if card[-1] != "S"]
    # Seat 0 played the ace and held the two, so the other two paid.
    assert (table.game.scores, deal["pot"]) == ((100, 99, 99), 2)


@pytest.mark.parametrize(("play_on", "turn"), [(False, 1), (True, 0)])
def test_one_card_a_turn_unless_the_house_plays_on(play_on, turn):
    assert table_with(play_on=play_on).move("play", card="AS").game.turn == turn


@pytest.mark.parametrize(
    ("move", "code"),
    [
        ({"move": "pay"}, "must_play"),
        ({"move": "play", "card": "9S"}, "not_next"),
        ({"move": "play", "card": "7S"}, "not_held"),
    ],
)
def test_a_wrong_move_is_named(move, code):
    with pytest.raises(Refusal) as refused:
        table_with().move("play", card="5S").move(**move)
    assert refused.value.code == code


def test_the_winner_takes_antes_payments_and_charges():
    table = table_with(ante=3, card_left=2).until("over")
    view = table.views().public
    deal, left = view["round"]["deal"], [player["cards_left"] for player in view["players"]]
    before = table.game.scores
    assert sum(before) + deal["pot"] == 300
    gains = [after - then for after, then in zip(table.move("next").game.scores, before, strict=True)]
    assert gains == [deal["pot"] + 2 * sum(left) if seat == deal["winner"] else -2 * left[seat] for seat in range(3)]
    assert table.move("next").views().public["round"]["deal"]["dealer"] == 0


def test_a_player_out_of_chips_owes_and_chips_pay_only_above_the_stack():
    game = table_with(chips={"start": 1, "value": 10}, deals=1, ante=5).until("closing").game
    assert min(game.scores) < 0
    assert game.winnings == tuple(
        10 * (score - 1) if seat == game.winner else 0 for seat, score in enumerate(game.scores)
    )


def test_a_shared_lead_brings_one_more_deal():
    table = table_with(deals=1).until("result").tie().move("next")
    assert (table.game.round.id, table.game.winner) == ("deal2", None)


def test_a_game_is_one_deal_for_each_player_and_the_longer_hands_are_left_of_the_dealer():
    table = Table(Show.model_validate(show_data("play-or-pay")), NAMES[:5], seed=3).until("closing")
    first = table.episode.deals[0].dealer
    assert [deal.dealer for deal in table.episode.deals] == [(first + n) % 5 for n in range(5)]
    for deal in table.episode.deals:
        assert [len(deal.hands[(deal.dealer + n) % 5]) for n in range(1, 6)] == [11, 11, 10, 10, 10]


@pytest.mark.parametrize(("seats", "code"), [(2, "too_few_players"), (13, "too_many_players")])
def test_it_seats_three_to_twelve(seats, code):
    with pytest.raises(Refusal) as refused:
        Table(Show.model_validate(show_data("play-or-pay")), ["Ada"] * seats)
    assert refused.value.code == code


@pytest.mark.parametrize(
    ("value", "settings", "refused"),
    [
        (10**9, {"ante": 10**9}, True),
        (10**9, {}, True),
        (1000, {"card_left": 10**9}, True),
        (10**6, {"ante": 100}, False),
        (0, {"ante": 10**9, "card_left": 10**9, "deals": 48}, False),
    ],
)
def test_a_show_whose_winnings_could_not_be_recorded_is_refused(value, settings, refused):
    data = show_data("play-or-pay")
    data["rounds"][0] |= settings
    data["chips"]["value"] = value
    assert [problem.key for problem in examine(data)[1]] == ([("chips", "value")] if refused else [])


def test_rulings_cannot_take_the_winnings_past_what_can_be_recorded():
    table = table_with(chips={"value": 10**6}).rule("adjust", round="deal1", seat=0, amount=10**6)
    for amount in (10**9, 1, -1):
        with pytest.raises(Refusal, match="adjustments cannot be worth more than"):
            table.rule("adjust", round="deal1", seat=1, amount=amount)

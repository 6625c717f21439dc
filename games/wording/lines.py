"""Every word that the audience and the host get. A show's `[wording]` can replace any line, key by key."""

from typing import Final

from games.cards import RANKS
from games.wording.board_words import BOARD_WORDS

_RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace"

# For each moment: the operator's prompt, the board's caption and the host's line.
_MOMENTS: Final = {
    "title": ("The title is up. Next brings on the players.", "", "Welcome to {title}!"),
    "meet": ("The players are on the board. Next opens the first round.", "", "Let’s meet today’s players: {names}."),
    "opening": ("The pay table is up. Next deals {round}.", "", "{round}: {game}. {blurb}"),
    "turn_card": ("{name} turns up a card.", "{name}, turn a card", "{name}, give me a number."),
    "turn_cards": ("{name} turns up {count} cards.", "{name}, turn {count} cards", "{name}, turn up {count} cards."),
    "take_card": ("{name} takes one of the cards showing.", "{name}, take a card", "{name}, which card will you take?"),
    "take_cards": (
        "{name} takes {count} of the cards showing.",
        "{name}, take {count} cards",
        "{name}, take any {count} of the cards showing.",
    ),
    "keep_or_give": (
        "{name} keeps the {card} or gives it up.",
        "{name}, keep it or give it?",
        "It’s the {card}. {name}, keep it or give it up?",
    ),
    "must_keep": (
        "{name} turns up a card and must keep it.",
        "{name} must keep the next card",
        "{name}, give me a number. This one you must keep.",
    ),
    "hands_full": ("Both hands are full. Next shows the payout.", "Both hands are full", "Let’s see what they pay."),
    "high_hand": (
        "The payout is up. Next goes on.",
        "{name} has the high hand",
        "{name} has the high hand: {hand}. That leaves {scores}.",
    ),
    "equal_hands": ("The payout is up. Next goes on.", "The hands are equal", "Equal hands! That leaves {scores}."),
    "cards_drawn": ("Both cards are up. Next shows the result.", "Both cards are up", "The higher card takes it."),
    "higher_card": (
        "{name} has the higher card. Next names the winner.",
        "{name} has the higher card",
        "{name} has the higher card, the {card}.",
    ),
    "winner": ("{name} has won. Next goes on.", "{name} wins with {money}", "Our winner, with {money}, is {name}!"),
    "trump": ("{name} names the trump suit.", "{name}, name your trump suit", "{name}, which suit will be trump?"),
    "pick": (
        "{name} turns up a card: pick {pick} of {picks}.",
        "Pick {pick} of {picks}",
        "{name}, pick {pick} of {picks}. Give me a number.",
    ),
    "royal_flush": (
        "Royal flush! Next pays {money} and turns over the rest.",
        "Royal flush!",
        "A royal flush in {suit}! {name}, you have won {money}!",
    ),
    "stop": (
        "STOP. Next pays {money} and turns over the rest.",
        "That’s the STOP card",
        "That’s the STOP card. {name}, your cards pay {money}.",
    ),
    "out_of_picks": (
        "No picks are left. Next pays {money} and turns over the rest.",
        "Out of picks",
        "That was the last pick. {name}, your cards pay {money}.",
    ),
    "bonus_result": (
        "The prize is up. Next closes the show.",
        "{name} wins {money}",
        "{money} for {name}. And here is where the other cards were.",
    ),
    "lead": ("{name} leads any card.", "{name} leads", "{name}, lead any card you like."),
    "play_or_pay": ("{name} plays the {card} or pays.", "{name}, play or pay", "{name}, the {card}: play or pay?"),
    "out_of_cards": ("{name} is out of cards. Next pays the pot.", "{name} is out of cards", "{name} is out of cards!"),
    "takes_pot": (
        "The standings are up. Next goes on.",
        "{name} takes the pot: {money}",
        "{name} takes the pot, {money}. That leaves {scores}.",
    ),
    "closing": (
        "The episode is finished.",
        "{name} wins {money}",
        "{name} finishes with {money}. Thanks for watching {title}!",
    ),
    "retires": (
        "The episode is finished, and {name} retires undefeated.",
        "{name} retires undefeated",
        "With {wins} wins, {name} retires undefeated. Thanks for watching {title}!",
    ),
    "struck": ("This episode is struck from the record. Start the next one, or undo.", "", "Stand by."),
}

WORDING: Final[dict[str, str]] = {
    **{
        f"{voice}_{moment}": line
        for moment, lines in _MOMENTS.items()
        for voice, line in zip(("prompt", "caption", "host"), lines, strict=True)
    },
    **{f"rank_{rank}": name for rank, name in zip(RANKS, _RANK_NAMES.split(), strict=True)},
    **{f"ranks_{rank}": name + "s" for rank, name in zip(RANKS, _RANK_NAMES.split(), strict=True)},
    "ranks_6": "sixes",
    "suit_S": "spades",
    "suit_H": "hearts",
    "suit_D": "diamonds",
    "suit_C": "clubs",
    "card": "{rank} of {suit}",
    "card_WILD": "wild card",
    "card_STOP": "STOP card",
    "hand_high_card": "{rank} high",
    "hand_pair": "pair of {first}",
    "hand_two_pair": "{first} and {second}",
    "hand_three_of_a_kind": "three {first}",
    "hand_full_house": "{first} full of {second}",
    "hand_four_of_a_kind": "four {first}",
    "hand_five_of_a_kind": "five {first}",
    "pays_high_card": "High card",
    "pays_pair": "One pair",
    "pays_two_pair": "Two pair",
    "pays_three_of_a_kind": "Three of a kind",
    "pays_full_house": "Full house",
    "pays_four_of_a_kind": "Four of a kind",
    "pays_five_of_a_kind": "Five of a kind",
    "pays_high_hand": "High hand",
    "pays_royal_flush": "Royal flush",
    "pays_royal_flush_in_trump": "Royal flush in trump",
    "pays_pot": "The pot",
    "pays_paid": "Paid to the pot",
    "pays_pass": "Cannot play",
    "pays_ante": "Ante",
    "pays_cards_left": "Cards left in hand",
    "pays_card_left": "Each card left in hand",
    "pays_nothing": "Nothing won",
    "pays_adjustment": "Ruling",
    "pays_chip_value": "Chips above the starting stack",
    "tier_one": "Pick {first}",
    "tier_range": "Picks {first}–{last}",
    "blurb_strategy": "Turn cards up, then take the ones that you want. Five make your hand.",
    "blurb_wild": "Turn a card, then keep it, or give it up and keep the next.",
    "blurb_tiebreak": "One card each. The higher card wins the match.",
    "blurb_royal_flush": "Find ten, jack, queen, king and ace of one suit within {picks} picks.",
    "blurb_play_or_pay": "Play the next card of the suit, or pay into the pot. First out takes it.",
    "stake_high_hand": "The high hand wins {money} on top.",
    "stake_match": "The match.",
    "stake_royal_flush": "A royal flush pays {money}, or {trump_money} in trump.",
    "stake_pot": "The pot holds {money}.",
    "score": "{name} with {money}",
    "chip": "{amount} chip",
    "chips": "{amount} chips",
    "run_win": "{wins} win",
    "run_wins": "{wins} wins",
    "fame_longest_run": "Longest run",
    "fame_biggest_run": "Biggest run",
    "fame_biggest_day": "Biggest day",
    "fame_fastest_royal_flush": "Fastest royal flush",
    "fame_picks": "{picks} picks",
    **BOARD_WORDS,
}

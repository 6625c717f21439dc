"""The lines that belong to no one kind of round. A show's `[wording]` can replace any line, key by key."""

from typing import Final

from games.cards import RANKS
from games.wording.board_words import BOARD_WORDS

SPEAKERS: Final = ("prompt", "caption", "host")
_RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace"


def wording(**lines: str | tuple[str, str, str]) -> dict[str, str]:
    """Lines by key. An announcement has three: the operator's prompt, the board's caption and the host's line."""
    keyed: dict[str, str] = {}
    for key, line in lines.items():
        keyed |= {key: line} if isinstance(line, str) else {f"{who}_{key}": line[at] for at, who in enumerate(SPEAKERS)}
    return keyed


COMMON_WORDING: Final = wording(
    title=("The title card is up. Next brings on the players.", "", "Welcome to {title}!"),
    meet=("The players are on the board. Next opens the first round.", "", "Let’s meet today’s players: {names}."),
    opening=("The pay table is up. Next deals {round}.", "", "{round}: {game}. {blurb}"),
    turn_card=("{name} turns up a card.", "{name}, turn a card", "{name}, give me a number."),
    winner=("{name} has won. Next goes on.", "{name} wins with {money}", "Our winner, with {money}, is {name}!"),
    closing=(
        "The episode is finished.",
        "{name} wins {money}",
        "{name} finishes with {money}. Thanks for watching {title}!",
    ),
    retires=(
        "The episode is finished, and {name} retires undefeated.",
        "{name} retires undefeated",
        "With {wins} wins, {name} retires undefeated. Thanks for watching {title}!",
    ),
    interval=("In a break. Next comes back to the show.", "", "We’re in a break."),
    recap=("The recap is up. Next goes on.", "", "Welcome back to {title}! The scores so far: {scores}."),
    previously=(
        "The recap is up. Next goes back to where the match stopped.",
        "",
        "Welcome to {title}! We ran out of time last time, and left it at {scores}.",
    ),
    continued=(
        "The programme is over. The match goes on in the next one.",
        "",
        "That’s all we have time for! We leave it at {scores}, and pick it up next time on {title}.",
    ),
    throw_prompt="Next goes to {break}, which lasts {length}.",
    throw_line="We’ll be right back after the break.",
    time_line="We’re out of time, so the match goes on the rounds that have been played.",
    goes_through=(
        "The match is finished. {next}",
        "{name} goes through",
        "{name} goes through to the {stage}, with {money}! {next}",
    ),
    wins_tournament=(
        "{tournament} is finished.",
        "{name} wins {tournament}",
        "{name} is the winner of {tournament}! Thanks for watching {title}!",
    ),
    struck=("This episode is struck from the record. Start the next one, or undo.", "", "Stand by."),
) | {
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
    "pays_nothing": "Nothing won",
    "pays_adjustment": "Ruling",
    "pays_chip_value": "Chips above the starting stack",
    "score": "{name} with {money}",
    "chip": "{amount} chip",
    "chips": "{amount} chips",
    "run_win": "{wins} win",
    "run_wins": "{wins} wins",
    "fame_longest_run": "Longest run",
    "fame_biggest_run": "Biggest run",
    "fame_biggest_day": "Biggest day",
    **BOARD_WORDS,
    "stage_heat": "Heat {number}",
    "stage_last": "Last {count}, match {number}",
    "stage_quarter_final": "Quarter-final {number}",
    "stage_semi_final": "Semi-final {number}",
    "stage_final": "Final",
    "stages_heat": "Heats",
    "stages_last": "Last {count}",
    "stages_quarter_final": "Quarter-finals",
    "stages_semi_final": "Semi-finals",
    "stages_final": "Final",
    "stage_reached": "Through to the {stage}",
    "stage_pair": "{name} v {other}",
    "stage_up_next": "Up next: {match}",
    "board_up_next": "Up next",
    "board_absent": "No-show",
    "board_leaderboard": "Leaderboard",
    "board_tournament_winner": "Tournament winner",
    "fame_tournaments": "Tournament winners",
    "fame_season": "{title}, season {season}",
    "fact_holds_record": "No champion has won more in a row than these {wins}.",
    "fact_at_record": "A win today breaks the record of {wins} in a row.",
    "fact_near_record": "One win from the record of {wins} in a row.",
    "fact_richest": "No run has won more than this {money}.",
    "fact_near_richest": "{money} short of the biggest run ever.",
    "fact_first": "The first champion in these records.",
    "fact_from_record": "{count} wins from the record of {wins} in a row.",
}

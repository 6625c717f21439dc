"""What is said in the Royal Flush round."""

from typing import Final

from games.wording.lines import wording

WORDING: Final = wording(
    trump=("{name} names the trump suit.", "{name}, name your trump suit", "{name}, which suit will be trump?"),
    pick=(
        "{name} turns up a card: pick {pick} of {picks}.",
        "Pick {pick} of {picks}",
        "{name}, pick {pick} of {picks}. Give me a number.",
    ),
    one_away=(
        "{name} turns up a card: pick {pick} of {picks}. The {card} wins {money}.",
        "The {card} wins {money}",
        "{name}, you are one card from {money}. Find the {card}. Give me a number.",
    ),
    royal_flush=(
        "Royal flush! Next pays {money} and turns over the rest.",
        "Royal flush!",
        "A royal flush in {suit}! {name}, you have won {money}!",
    ),
    stop=(
        "STOP. Next pays {money} and turns over the rest.",
        "That’s the STOP card",
        "That’s the STOP card. {name}, your cards pay {money}.",
    ),
    out_of_picks=(
        "No picks are left. Next pays {money} and turns over the rest.",
        "Out of picks",
        "That was the last pick. {name}, your cards pay {money}.",
    ),
    bonus_result=(
        "The prize is up. Next closes the show.",
        "{name} wins {money}",
        "{money} for {name}. And here is where the other cards were.",
    ),
    pays_royal_flush="Royal flush",
    pays_royal_flush_in_trump="Royal flush in trump",
    tier_one="Pick {first}",
    tier_range="Picks {first}–{last}",
    blurb_royal_flush="Find ten, jack, queen, king and ace of one suit within {picks} picks.",
    stake_royal_flush="A royal flush pays {money}, or {trump_money} in trump.",
    stake_one_royal_flush="A royal flush pays {money}.",
    stake_no_royal_flush="A royal flush is out of reach. The cards so far pay {money}.",
    fame_fastest_royal_flush="Fastest royal flush",
    fame_picks="{picks} picks",
)

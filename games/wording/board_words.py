"""The board's fixed labels. A show's `[wording]` can replace any; the board gets them without the prefix."""

from typing import Final

BOARD_WORDS: Final = {
    "board_rehearsal": "Rehearsal",
    "board_standby": "The show starts soon",
    "board_hold": "We’ll be right back",
    "board_meet": "Meet the players",
    "board_champion": "Champion",
    "board_challenger": "Challenger",
    "board_versus": "VS",
    "board_total": "Total",
    "board_prize": "Prize",
    "board_otherwise": "Otherwise",
    "board_winner": "Winner",
    "board_pays": "Pays",
    "board_wild": "WILD",
    "board_stop": "STOP",
    "board_trump": "Trump",
    "board_royal_flush": "Royal Flush",
    "board_picks_left": "Picks left",
    "board_consolation": "So far",
    "board_odds": "Chance of a royal flush",
    "board_pot": "Pot",
    "board_dealer": "Dealer",
    "board_chips": "Chips",
    "board_wanted": "Next card",
    "board_lead": "Any card",
    "board_standings": "Standings",
    "board_hall_of_fame": "Hall of Fame",
    "board_thanks": "Thanks for watching",
}

"""The lines of tournaments and of champions' records. A show's `[wording]` can replace any."""

from typing import Final

TOURNAMENT_WORDS: Final = {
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

"""A show's rulebook, written from its settings so that the two cannot differ."""

from typing import NamedTuple

from games.rounds.base.planning import Passage
from games.shows.show import Show
from games.wording.prose import counted, listed


class Chapter(NamedTuple):
    title: str
    name: str
    passage: Passage


def rulebook(show: Show) -> list[Chapter]:
    voice = show.voice()
    rounds = [Chapter(rules.title, rules.name, rules.rulebook(voice)) for _, rules in show.parts()]
    return [
        Chapter("The show", "", _overview(show)),
        *rounds,
        Chapter("When time runs out", "", _out_of_time(show)),
        Chapter("Champions", "", _champions(show)),
    ]


def _overview(show: Show) -> Passage:
    steps = [
        f"{show.title} is for {show.rounds[0].players()} players. The first seat is the champion’s, if there is one.",
        *([f"The match is played over {listed(rules.title for rules in show.rounds)}."] if show.rounds[1:] else []),
        "Whoever has the most chips at the end wins the match."
        if show.chips
        else "Everyone keeps what they win, and whoever has won most wins the match.",
    ]
    if show.bonus:
        steps.append("The winner goes on to the bonus round.")
    house_rules = [
        "A tied match is settled by the tie-break."
        if show.tiebreak
        else f"While the lead is shared at the end, one more round of {show.rounds[-1].name} is played, as before."
    ]
    if show.chips:
        voice = show.voice()
        house_rules += [
            f"Everyone starts with {voice.score(show.stack)}. A player who runs out plays on and owes.",
            f"A player wins {voice.money(show.chips.value)} for each chip above the starting stack, and never less "
            "than nothing."
            if show.chips.value
            else "Chips are worth no money.",
        ]
    return Passage(steps, house_rules)


def _out_of_time(show: Show) -> Passage:
    follows = "A tie is settled, and the bonus round follows, as usual." if show.bonus else "A tie is settled as usual."
    stakes = " Chips that were paid into its pot go back to the players." if show.chips else ""
    steps = [
        "Skip: the judges may rule that a round which has not opened will not be played. It pays nothing, but it can "
        "still take an adjustment, which counts like any other.",
        "Time: the judges may stop the match. The round in play pays nothing, however far it has gone, and later "
        f"rounds are not played.{stakes} The match is decided on the rounds that have been paid. {follows}",
        "To be continued: the judges may close the programme at any point. The next one opens with a recap, on the "
        "same cards and the same turn. It is one match, and it is paid once, when it ends.",
    ]
    house_rules = [
        "Adjustments stand when time is called, even one made in the round that was stopped.",
        "Time cannot be called while a tie is being settled, or once the match has its winner.",
    ]
    return Passage(steps, house_rules)


def _champions(show: Show) -> Passage:
    steps = [
        f"The winner of the match is champion{', whatever happens in the bonus,' if show.bonus else ''} and returns "
        "for the next episode.",
        "A champion’s run is their wins in a row, and its total is all that they won in those episodes. What they "
        "win in the episode that they lose still counts toward their career.",
    ]
    limit = f"A champion retires undefeated after {counted(show.win_limit, 'win')}."
    return Passage(steps, [limit if show.win_limit else "There is no limit to a champion’s run."])

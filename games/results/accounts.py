"""An episode's accounts: what each player won, line by line, and where their payment stands."""

from typing import Literal, NamedTuple

from games.engine.game import Game, Item
from games.shows.show import Show
from games.wording.money import POINTS, money_text
from games.wording.voice import Voice

Standing = Literal["nothing due", "unpaid", "paid", "underpaid", "overpaid"]


def pays_prizes(show: Show) -> bool:
    """False for a show that is played for chips with no value."""
    return show.chips is None or show.chips.value > 0


def amount_text(show: Show, amount: int, currency: str) -> str:
    """An amount as the show writes it. The show's template is not used for a currency that it had earlier."""
    money = show.money
    return money_text(amount, currency, money.locale, money.template if currency == money.currency else "")


def standing(won: int, paid: int, currency: str = "") -> Standing:
    if currency == POINTS:
        return "nothing due"
    if paid == won:
        return "paid" if won else "nothing due"
    if paid > won:
        return "overpaid"
    return "underpaid" if paid else "unpaid"


class StatementLine(NamedTuple):
    round: str
    what: str
    amount: str


class Statement(NamedTuple):
    lines: list[StatementLine]
    sums: list[StatementLine]  # how chips come to money, and a tournament's prize
    total: str


def line_of(item: Item, voice: Voice) -> StatementLine:
    what = voice.words[f"pays_{item.why}"]
    detail = item.reason or item.round.rules.explain(item.round.table, item.why, voice)
    return StatementLine(item.round.title, f"{what}: {detail}" if detail else what, voice.score(item.amount))


class PlacePrize(NamedTuple):
    tournament: str
    place: int
    amount: int


def statement(game: Game, seat: int, voice: Voice, prize: PlacePrize | None = None) -> Statement:
    """Every round has a line, so that a player who won nothing signs for that too."""
    items = [item for item in game.items() if item.seat == seat]
    lines: list[StatementLine] = []
    for played in game.booked:
        own = [line_of(item, voice) for item in items if item.round is played]
        if own or (played.paid and (played.part == "match" or played.seating.winner == seat)):
            lines += own or [line_of(Item(played, seat, 0, "nothing"), voice)]
    lines += [stood(item, voice) for item in game.displaced if item.seat == seat]
    sums: list[StatementLine] = []
    if chips := game.show.chips:
        lines.insert(0, StatementLine("Start", "Starting stack", voice.score(chips.start)))
        above = f"{voice.words['pays_chip_value']}, at {voice.money(chips.value)} each"
        sums.append(StatementLine("End", "Chips held", voice.score(game.scores[seat])))
        sums.append(StatementLine("End", above, voice.score(max(0, game.scores[seat] - chips.start))))
    if prize:
        sums.append(
            StatementLine("Tournament", f"Place {prize.place} in {prize.tournament}", voice.money(prize.amount))
        )
    return Statement(lines, sums, voice.money(game.winnings[seat] + (prize.amount if prize else 0)))


def stood(item: Item, voice: Voice) -> StatementLine:
    """A bonus prize that was left with a player who then lost the match by a ruling."""
    line = line_of(item, voice)
    return line._replace(what=f"{line.what} (stands by a ruling)")

"""An episode's accounts: what each player won, line by line, and where their payment stands."""

from typing import Literal, NamedTuple

from games.engine.game import Game, Item
from games.rounds.royal_flush import BonusBoard, RoyalFlush
from games.shows.show import Show
from games.wording.money import POINTS, money_text
from games.wording.voice import Voice

Standing = Literal["nothing due", "unpaid", "paid", "underpaid", "overpaid"]


def pays_prizes(show: Show) -> bool:
    """Chips that have no value come to nothing, whoever wins them."""
    return show.chips is None or show.chips.value > 0


def amount_text(show: Show, amount: int, currency: str) -> str:
    """As the show writes it. Its own template is for its present currency only."""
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
    sums: list[StatementLine]  # how chips come to money
    total: str


def line_of(item: Item, voice: Voice) -> StatementLine:
    what = voice.words[f"pays_{item.why}"]
    detail = _royal_detail(item, voice) or item.reason
    return StatementLine(item.round.title, f"{what}: {detail}" if detail else what, voice.score(item.amount))


def _royal_detail(item: Item, voice: Voice) -> str:
    """What a signer needs to check the prize's tier and its doubling."""
    rules, table = item.round.rules, item.round.table
    if not (item.why.startswith("royal_flush") and isinstance(rules, RoyalFlush) and isinstance(table, BonusBoard)):
        return ""
    suit, trump = (voice.words[f"suit_{suit}"] for suit in (table.royal_suit, table.trump))
    pick = len(table.picks)
    detail = f"{suit}, on pick {pick}, with {trump} as trump"
    if table.royal_suit != table.trump:
        return detail
    return f"{detail} ({rules.trump_multiplier} times {voice.score(rules.tier(pick).pays)})"


def statement(game: Game, seat: int, voice: Voice) -> Statement:
    """Every round has a line, so that a player who won nothing signs for that too."""
    items = [item for item in game.items() if item.seat == seat]
    lines: list[StatementLine] = []
    for played in game.rounds:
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
    return Statement(lines, sums, voice.money(game.winnings[seat]))


def stood(item: Item, voice: Voice) -> StatementLine:
    """A bonus prize that was left with a player who then lost the match by a ruling."""
    line = line_of(item, voice)
    return line._replace(what=f"{line.what} (stands by a ruling)")

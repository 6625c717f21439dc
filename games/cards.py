"""Cards as the API spells them: a rank then a suit ("10H"), or WILD, or STOP."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Final, Literal, get_args

from pydantic import Field

Card = str
Suit = Literal["S", "H", "D", "C"]

SUITS: Final[tuple[Suit, ...]] = get_args(Suit)
RANKS: Final = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
WILD: Final = "WILD"
STOP: Final = "STOP"
DECK: Final = tuple(rank + suit for suit in SUITS for rank in RANKS)
CardCode = Annotated[str, Field(pattern=f"^({'|'.join((*DECK, WILD, STOP))})$")]  # a card in a request
_PLACE: Final = {card: place for place, card in enumerate(DECK)}
OF_RANK: Final = {rank: DECK[height :: len(RANKS)] for height, rank in enumerate(RANKS)}
HEIGHT: Final = {rank: height for height, rank in enumerate(RANKS)}


def rank_of(card: Card) -> str:
    return card[:-1]


def suit_of(card: Card) -> str:
    return card[-1]


def naturals(cards: Iterable[Card]) -> list[Card]:
    """The cards that have a rank and a suit."""
    return [card for card in cards if card not in (WILD, STOP)]


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """By suit, then from two up to ace."""
    return tuple(sorted(cards, key=_PLACE.__getitem__))


@cache
def successor(card: Card) -> Card:
    """The next card up in the same suit, round the corner from ace to two."""
    return RANKS[(HEIGHT[rank_of(card)] + 1) % len(RANKS)] + suit_of(card)

"""The grid of numbered cards, which the match and the bonus share."""

from display.art import cards
from display.art.stage import wall
from display.pieces import Layer, Piece
from display.scenes.builder import Builder, Situation, card_grid, seat_colour

DEAL_AFTER, DEAL_GAP = 0.4, 0.045  # The deal waits for the panels to come in.


def card_id(now: Situation, slot: int) -> str:
    """The same wherever the card is, so that it flies from the grid to a hand, and from scene to scene."""
    return f"card/{now.round['id']}/{slot:02}"


def shown(now: Situation, slot: int, card: str, x: float, y: float, width: float, stands_for: str = "") -> Piece:
    art = now.face(card, width, stands_for)
    return Piece(card_id(now, slot), art, x, y, Layer.CARD, side=card, width=width)


def lay_grid(build: Builder, x: float, y: float, width: float, height: float, held: dict[int, str]) -> dict[int, Piece]:
    """Lays out every card but those `held`, by slot. Returns each of those as it stood in the grid, face up."""
    now = build.now
    view = now.view
    size, places = card_grid(len(view["board"]), width - 28, height - 28, x, y)
    turned = view["change"]["slot"] if view["change"] and "card_turned" in now.cues else None
    build.enter("open", 0.2)
    build.put("wall", wall(width, height), x, y, Layer.LIGHT)
    left_from, unpicked = {}, 0
    for slot, (across, down) in zip(view["board"], places, strict=True):
        number, card = slot["slot"], slot.get("card")
        name, delay = card_id(now, number), DEAL_AFTER + number * DEAL_GAP
        back = Piece(name, cards.back(number, size), across, down, Layer.CARD, "deal", delay, "back", size)
        if number in held:
            left_from[number] = shown(now, number, held[number], across, down, size)
            # It is under the card from the start, so that the card lifts out of it.
            build.add(Piece(f"socket/{number}", cards.socket(size), across, down, Layer.BAR, "under"))
        elif not card:
            build.add(back)
        elif slot.get("unpicked"):
            unpicked += 1
            art = now.face(card, size, dim=True)
            build.add(back._replace(art=art, side=card, via=back, pause=(unpicked - 1) * 0.09))
        else:
            # Players ask for a face-up card by its number too.
            to_take = now.round["kind"] == "strategy"
            face = back._replace(art=now.face(card, size, number=number * to_take), side=card)
            if number == turned:
                face = face._replace(via=back._replace(entrance="cut"))
            elif "cards_dealt" in now.cues:
                face = face._replace(via=back, pause=(len(places) - number) * DEAL_GAP + number * 0.02)
            build.add(face)
        if slot.get("pending") and view["turn"] is not None:
            build.put(f"pending/{number}", cards.halo(size, seat_colour(view["turn"])), across, down, Layer.BAR)
    return left_from

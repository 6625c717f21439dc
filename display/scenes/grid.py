"""The grid of numbered cards, which the match and the bonus share."""

import math

from display.art import cards
from display.pieces import Layer, Piece
from display.scenes.boxes import Box, in_rows
from display.scenes.builder import Builder
from display.scenes.scene import seat_colour

DEAL_AFTER, DEAL_GAP = 0.4, 0.045  # The deal waits for the panels to come in.
CARD_GAP = 14


def card_id(build: Builder, slot: int) -> str:
    """The same wherever the card is, so that it flies from the grid to a hand, and from scene to scene."""
    return f"card/{build.now.round['id']}/{slot:02}"


def shown(build: Builder, slot: int, card: str, x: float, y: float, width: float, stands_for: str = "") -> Piece:
    return build.card(card_id(build, slot), build.now.face(card, width, stands_for), card, x, y, width)


def _largest_cards(count: int, box: Box) -> tuple[int, int]:
    """The width of the largest cards that fit a box, and how many rows they take."""

    def card_width(rows: int) -> float:
        across, down = (box.width + CARD_GAP) / math.ceil(count / rows), (box.height + CARD_GAP) / rows
        return min(across - CARD_GAP, (down - CARD_GAP) / cards.TALL)

    def merit(rows: int) -> float:
        """One long row over several short ones looks lopsided, so it must give much larger cards."""
        return card_width(rows) * (0.8 if rows > 3 and count % rows == 1 else 1)

    rows = max(range(1, min(count, 8) + 1), key=merit)
    return int(card_width(rows)), rows


def grid(build: Builder, box: Box) -> None:
    """Lays out every card that is not in a player's hand."""
    now, view = build.now, build.now.view
    count, margin = len(view["board"]), 30 if build.over_camera else CARD_GAP
    size, rows = _largest_cards(count, box.inset(margin, margin))
    columns, pitch = math.ceil(count / rows), size * cards.TALL + CARD_GAP
    step = min(
        max(size * (1.16 if box.aspect > 1.2 else 1.3), size + CARD_GAP), (box.width - 2 * margin + CARD_GAP) / columns
    )
    if build.over_camera:  # It hides no more of the picture than it must.
        box = box.sized(box.width, rows * pitch - CARD_GAP + 2 * margin)
    build.enter("open", 0.2)
    build.wall(box)
    holders = now.players if now.round["hand_size"] else []
    held = {
        slot: card for player in holders for slot, card in zip(player.get("slots", []), player["hand"], strict=False)
    }
    turned = view["change"]["slot"] if view["change"] and "card_turned" in now.cues else None
    deck, unpicked = (box.x * build.zoom, box.top * build.zoom), 0
    for slot, (x, y) in zip(view["board"], in_rows(count, rows, step, pitch, box.x, box.y), strict=True):
        number, card = slot["slot"], slot.get("card")
        back = build.card(card_id(build, number), cards.back(number, size), "back", x, y, size)
        back = back._replace(entrance="deal", delay=DEAL_AFTER + number * DEAL_GAP, start=deck)
        if number in held:
            build.left_from[number] = shown(build, number, held[number], x, y, size)
            # It is under the card from the start, so that the card lifts out of it.
            socket = build.piece(f"socket/{number}", cards.socket(size), x, y, Layer.BAR)
            build.add(socket._replace(entrance="under", delay=0))
        elif not card:
            build.add(back)
        elif slot.get("unpicked"):
            art = now.face(card, size, dim=True).zoomed(build.zoom)
            build.add(back._replace(art=art, side=card, via=back, pause=unpicked * 0.09))
            unpicked += 1
        else:
            # In this round, players ask for a face-up card by its number too.
            art = now.face(card, size, number=number if now.round["kind"] == "strategy" else 0)
            face = back._replace(art=art.zoomed(build.zoom), side=card)
            if number == turned:
                face = face._replace(via=back._replace(entrance="cut"))
            elif "cards_dealt" in now.cues:
                face = face._replace(via=back, pause=(count - number) * DEAL_GAP + number * 0.02)
            build.add(face)
        if slot.get("pending") and view["turn"] is not None:
            build.put(f"pending/{number}", cards.halo(size, seat_colour(view["turn"])), x, y, Layer.BAR)

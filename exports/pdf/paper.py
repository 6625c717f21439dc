"""The look that every PDF shares, with fonts for names in many scripts."""

import io
import logging
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, Final

from fpdf import FPDF, FontFace

from exports.pdf.direction import ltr
from games.cards import STOP, WILD, Card, rank_of, suit_of
from models.office.account import Account
from models.office.history import day_text, label
from show_configs import SHIPPED
from show_configs.fonts import SOUTH_ASIAN, drawable, font_file, font_with, undrawn

INK, MUTED, RULE, TINT = "#141a33", "#5a6382", "#cfd4e4", "#f1f3f9"
GOLD, RED = "#e0a400", "#c0152f"
CARD_WIDTH, CARD_HEIGHT = 7.4, 10.0
_SUITS: Final = SHIPPED / "suits"
_JOINERS: Final = "\u200c\u200d"
# The body font is not given the joiners, so that they are set in the font of the syllable that they shape.
_ALL_BUT_JOINERS: Final = ((0, 0x200B), (0x200E, 0xFFFF))

logging.getLogger("fontTools").setLevel(logging.ERROR)


class Stationery(FPDF):
    def __init__(self, foot: str, landscape: bool = False) -> None:
        # As wide as A4 and as high as Letter, so that it prints whole on either.
        super().__init__("landscape" if landscape else "portrait", format=(210, 279))
        self.foot = foot
        self.spellings: dict[str, str] = {}  # on-air names, by full name
        self.set_title(self.foot)
        self.set_creator("Pay Cards")
        self.set_margins(18, 16, 18)
        self.set_auto_page_break(True, 20)
        self.c_margin = 0
        self.add_font("body", "", font_file("FiraSans-Regular"), unicode_range=_ALL_BUT_JOINERS)
        self.add_font("body", "B", font_file("FiraSans-SemiBold"), unicode_range=_ALL_BUT_JOINERS)
        self.add_font("display", "", font_file("Kanit-SemiBold"))
        self.style()
        self._fallbacks = ["body"]
        self._last_fallback: str | None = None
        self.set_fallback_fonts(self._fallbacks, exact_match=False)
        self.set_text_shaping(True, features={"liga": False})  # an “ff” in a hash must copy as two letters

    def legible(self, text: str) -> str:
        """Prepares text for printing. Pass all users' text through it, or a letter that no font has would vanish."""
        if text.isascii():
            return text
        if undrawn(text):
            text = "\n".join(map(drawable, self._with_on_air_names(text).split("\n")))
        for letter in dict.fromkeys(text):
            self._add_font_for(letter)
        return ltr(text)

    def _with_on_air_names(self, text: str) -> str:
        """A player's own choice of spelling is better than an automatic one."""
        for full_name, on_air_name in self.spellings.items():
            if undrawn(full_name):
                text = text.replace(full_name, on_air_name)
        return text

    def _add_font_for(self, letter: str) -> None:
        """A font is loaded only when it is needed, since the Chinese one takes seconds."""
        name = font_with(letter)
        if name is None or name.startswith("FiraSans") or name in self._fallbacks:
            return
        if name in SOUTH_ASIAN:
            self.add_font(name, "B", font_file(name))
        self.add_font(name, "", font_file(name.replace("Bold", "Regular") if name in SOUTH_ASIAN else name))
        self._fallbacks.append(name)
        self.set_fallback_fonts(self._fallbacks, exact_match=False)

    def get_fallback_font(self, char: str, style: str = "") -> str | None:
        """fpdf2 asks this about each letter that the current font lacks, in the order of the text."""
        if char not in _JOINERS or not self._last_fallback:
            self._last_fallback = super().get_fallback_font(char, style)
        return self._last_fallback

    def style(self, size: float = 9.5, colour: str = INK, bold: bool = False, family: str = "body") -> None:
        self.set_font(family, "B" if bold else "", size)
        self.set_text_color(colour)

    def say(self, text: str, size: float = 9.5, colour: str = INK, bold: bool = False, family: str = "body") -> None:
        self.style(size, colour, bold, family)
        self.multi_cell(0, size * 0.5, self.legible(text), align="L", new_x="LMARGIN", new_y="NEXT")

    def footer(self) -> None:
        self.set_y(-14)
        self.style(7.5, MUTED)
        self.cell(self.epw - 20, 4, self.legible(self.foot))
        self.cell(20, 4, f"Page {self.page_no()}", align="R")

    def letterhead(self, kind: str, heading: str, facts: Iterable[str]) -> None:
        self.add_page()
        self.say(kind.upper(), 8.5, MUTED, bold=True)
        self.say(heading, 21, family="display")
        self.say(" · ".join((*facts, f"printed {datetime.now().astimezone():%Y-%m-%d %H:%M %Z}")), 9, MUTED)
        self.ln(2)
        self.rule(GOLD, 0.8)
        self.ln(4)

    def rule(self, colour: str = RULE, width: float = 0.2) -> None:
        self.set_draw_color(colour)
        self.set_line_width(width)
        self.line(self.l_margin, self.y, self.w - self.r_margin, self.y)

    def room_for(self, height: float) -> None:
        if self.will_page_break(height):
            self.add_page()

    def section(self, title: str) -> None:
        self.room_for(52)
        self.ln(5)
        self.say(title, 13, family="display")
        self.ln(1)

    def grid(self, head: Sequence[str], rows: Iterable[Sequence[str]], widths: Sequence[int], figures: int = 0) -> None:
        """A table whose last `figures` columns are amounts."""
        self.style(9)
        self.set_draw_color(RULE)
        self.set_line_width(0.2)
        self.set_fill_color("#ffffff")
        options: dict[str, Any] = {
            "col_widths": widths,
            "text_align": ["LEFT"] * (len(head) - figures) + ["RIGHT"] * figures,
            "headings_style": FontFace(emphasis="BOLD", size_pt=8, color=MUTED, fill_color=TINT),
        }
        with self.table(borders_layout="HORIZONTAL_LINES", line_height=4.4, padding=(1.3, 2), **options) as table:
            for row in (head, *rows):
                table.row([self.legible(cell) for cell in row])

    def card(self, x: float, y: float, card: Card) -> None:
        colour = RED if card == STOP or (suit_of(card) in "HD" and card != WILD) else INK
        self.set_draw_color(MUTED)
        self.set_line_width(0.2)
        self.rect(x, y, CARD_WIDTH, CARD_HEIGHT, round_corners=True, corner_radius=0.9)
        word = card in (WILD, STOP)
        self.style(6.5 if word else 11, colour, family="display")
        self.set_xy(x, y + 0.6)
        self.cell(CARD_WIDTH, CARD_HEIGHT - 1.2 if word else 4.6, card if word else rank_of(card), align="C")
        if not word:
            shape = (_SUITS / f"{suit_of(card)}.svg").read_bytes().replace(b"<svg ", f'<svg fill="{colour}" '.encode())
            self.image(io.BytesIO(shape), x + 1.9, y + 5.3, 3.6, 3.6)


class Paper(Stationery):
    """About one episode."""

    def __init__(self, account: Account, kind: str) -> None:
        super().__init__(f"{account.episode.title}, episode {label(account.episode)} · {kind}")
        self.account, self.kind = account, kind
        self.spellings = {player.full_name: player.name for player in account.players}

    def masthead(self) -> None:
        episode = self.account.episode
        facts = [f"Taped {day_text(episode.tape_date)}", episode.air_date and f"airs {day_text(episode.air_date)}"]
        earlier, later = self.account.earlier, self.account.later
        facts += [earlier and f"continued from {label(earlier)}", later and f"continued in {label(later)}"]
        facts += ["tournament match" if episode.tournament_id else episode.exhibition and "exhibition"]
        facts += [f"record {episode.id}"]
        self.letterhead(self.kind, f"{episode.title} · Episode {label(episode)}", filter(None, facts))

"""The king, queen and jack: portraits in a window 172 units square, about its centre."""

from display.art.drawing.colours import burnt, darker, lighter, mix
from display.art.drawing.svg import box, circle, mirrored, oval, placed, polar, shape, star
from display.art.kit import Kit
from display.art.suits import pip

# Each suit is a royal house with its own complexion and hair.
_HOUSES = {
    "S": ("#f3c9a0", "#e8ebf2"),
    "H": ("#ffdcbc", "#d9822b"),
    "D": ("#e2a878", "#5a3020"),
    "C": ("#b97c52", "#3a3344"),
}


class _Portrait:
    def __init__(self, kit: Kit, suit: str) -> None:
        colours = kit.colours
        red, blue = colours.red_suit, colours.card_back
        self.suit = suit
        self.ink, self.gold, self.white, self.red = colours.black_suit, colours.gold, colours.card_face, red
        self.robe, self.lining = (red, blue) if suit in "HD" else (blue, red)
        self.skin, self.hair = _HOUSES[suit]

    def part(self, path: str, fill: str = "none", width: float = 1.8) -> str:
        return shape(path, fill, self.ink, width)

    def shoulders(self) -> str:
        beads = "".join(shape(circle(2, x, y), self.robe) for x, y in ((43, 52), (38, 62), (33, 72), (28, 81)))
        return (
            self.part("M-80 86C-78 56-56 42-22 34H22C56 42 78 56 80 86Z", self.robe)
            + self.part("M-30 37L-14 86H14L30 37Z", self.lining)
            + mirrored(
                shape("M62 54Q54 68 50 85M71 66Q65 75 63 85", stroke=darker(self.robe, 0.35), width=2.5)
                + self.part("M38 39L52 45L32 86H19Z", self.gold)
                + beads
            )
        )

    def face(self, lashes: bool = False) -> str:
        eye = (
            self.part("M5-10Q11-16 18-10Q11-6 5-10Z", "#ffffff", 1.2)
            + shape(circle(2.9, 11, -10.6), self.ink)
            + self.part("M5-10Q11-16 18-10" + ("l3-3" if lashes else ""), width=2)
            + self.part("M5-19Q12-23 19-18", width=1.4 if lashes else 2.6)
            + shape(circle(5.5, 15, 3), self.red, opacity=0.22)
        )
        return (
            self.part("M-10 16V36Q0 46 10 36V16Z", burnt(self.skin, 0.15))
            + self.part("M-24-32H24V-6C24 12 12 26 0 26C-12 26-24 12-24-6Z", self.skin)
            + mirrored(eye)
            + self.part("M-1-9L-4 3Q0 6 4 3", width=1.4)
        )

    def jewel(self, y: float) -> str:
        colour = self.red if self.suit in "HD" else self.ink
        return self.part(circle(13, 0, y), self.gold) + pip(self.suit, colour, 16, 0, y)

    def king(self) -> str:
        strand = mix(self.hair, self.ink, 0.45)
        ermine = "".join(shape(f"M{x} {y}l2.4 7h-4.8Z", self.ink) for x, y in ((46, 40), (35, 44), (24, 50)))
        sword = (
            self.part("M0-78L6-66V40H-6V-66Z", "#e4eaf5")
            + shape("M0-72V38", stroke="#8f9bb8", width=1.4)
            + self.part(box(8, 26, 2, 0, 58), self.lining)
            + self.part(box(30, 8, 4, 0, 43), self.gold)
            + self.part(circle(6, 0, 74), self.gold)
        )
        return (
            self.shoulders()
            + mirrored(self.part("M0 30H24L56 40Q52 62 0 66Z", self.white) + ermine)
            + mirrored(
                self.part("M20-36H30C38-20 34-6 40 8C46 24 30 32 20 24Z", self.hair)
                + shape("M29-24C32-10 29 0 34 12Q35 20 28 20", stroke=strand, width=1.3)
            )
            + self.face()
            + self.part("M-24-2Q-18 12 0 9Q18 12 24-2C28 24 14 44 0 54C-14 44-28 24-24-2Z", self.hair)
            + mirrored(shape("M16 20Q14 32 8 40M7 24Q6 34 2 44", stroke=strand, width=1.3))
            + self.part(oval(6, 3, 0, 16), self.red, 1)
            + mirrored(self.part("M0 7C8 4 13 12 22 8C19 18 6 17 0 12Z", self.hair, 1.4))
            + self.part("M-26-40C-30-76 30-76 26-40Z", self.robe)
            + self.part("M-29-36L-38-68L-22-52L-17-72L-8-54L0-76L8-54L17-72L22-52L38-68L29-36Z", self.gold)
            + mirrored(
                self.part(circle(3.6, 38, -69), self.white, 1.4) + self.part(circle(3, 17, -73), self.white, 1.4)
            )
            + self.part(circle(4, 0, -78), self.white, 1.4)
            + self.band(62)
            + self.jewel(70)
            + placed(sword, 66, 0)
        )

    def band(self, width: float) -> str:
        gems = mirrored(self.part(circle(2.8, width * 0.3, -34), self.lining, 1))
        return self.part(box(width, 12, 4, 0, -34), self.gold) + gems + self.part("M0-39l6 5l-6 5l-6-5Z", self.red, 1)

    def queen(self) -> str:
        pearls = "".join(
            placed(self.part(circle(2.8, *polar(21, turn)), self.white, 1), 0, 27) for turn in range(120, 241, 15)
        )
        petals = "".join(self.part(circle(8, *polar(9, turn)), self.red, 1.4) for turn in range(0, 360, 72))
        rose = (
            self.part("M0 8Q5 40-2 76", width=2.6)
            + self.part("M2 38Q4 22 17 20Q16 36 2 38Z", "#3c9a55", 1.3)
            + petals
            + self.part(circle(5, 0, 0), self.gold, 1.3)
        )
        return (
            mirrored(
                self.part("M10 50L56 44Q52 34 60 24Q50 20 52 6Q42 6 38-6Z", self.white)
                + shape("M24 42L54 25M24 32L47 9", stroke=self.gold, width=2)
            )
            + self.part(
                "M-26-40C-46-20-30 0-41 20C-48 36-34 48-20 44H20C34 48 48 36 41 20C30 0 46-20 26-40Z", self.hair
            )
            + mirrored(shape("M31-18C33-4 28 6 34 22Q36 32 29 36", stroke=mix(self.hair, self.ink, 0.45), width=1.3))
            + self.shoulders()
            + self.part("M-26 35L-10 30H10L26 35Q22 58 0 60Q-22 58-26 35Z", self.skin)
            + self.face(lashes=True)
            + mirrored(
                self.part("M0-34H27L26-4Q22-26 0-30Z", self.hair, 1.4) + self.part(oval(2.6, 4.4, 25, 8), self.gold, 1)
            )
            + shape("M-8 13Q-3 8 0 11Q3 8 8 13Q0 21-8 13Z", self.red)
            + shape("M-7 13Q0 15 7 13", stroke=darker(self.red, 0.5), width=1)
            + pearls
            + self.part(
                "M-25-38L-35-60Q-22-52-18-48Q-20-60-16-66Q-9-58-7-51Q-8-66 0-76Q8-66 7-51Q9-58 16-66"
                "Q20-60 18-48Q22-52 35-60L25-38Z",
                self.gold,
            )
            + mirrored(self.part(circle(3, 35, -61), self.white, 1.2) + self.part(circle(3, 16, -68), self.white, 1.2))
            + self.part(circle(3.6, 0, -77), self.red, 1.2)
            + self.band(54)
            + self.jewel(71)
            + placed(rose, -64, 6)
        )

    def jack(self) -> str:
        halberd = (
            self.part(box(5, 140, 1, 0, 15), burnt(self.gold, 0.5))
            + self.part("M0-81L6-62L0-54L-6-62Z", "#e4eaf5")
            + self.part("M-2-48Q-10-48-15-56Q-21-38-15-20Q-10-30-2-30Z", "#e4eaf5")
            + self.part(box(9, 22, 2, 0, -39), self.gold)
        )
        ruff = "".join(
            self.part(oval(6.5, 9, x, 38 - abs(x) * 0.2), self.white, 1.4) for x in (-27, 27, -17, 17, -6, 6)
        )
        return (
            self.shoulders()
            + mirrored(self.part("M18-36H30C36-20 32-8 38 4C42 18 26 24 18 16Z", self.hair))
            + self.face()
            + ruff
            + self.part("M-25-32H25V-20Q14-22 8-28Q-8-20-25-22Z", self.hair, 1.4)
            + shape("M-8 12Q0 19 8 12Q0 14-8 12Z", darker(self.red, 0.2), darker(self.red, 0.4), 1.4)
            + self.part("M14-48C18-76 46-84 68-72Q60-70 58-66L64-62Q54-60 50-56L54-52Q34-50 22-40Z", self.white)
            + shape("M20-46Q34-70 60-73", stroke=self.gold, width=2)
            + self.part("M-28-36C-54-42-44-66-14-68C14-72 44-56 30-36Z", self.robe)
            + shape("M-26-44Q-30-54-22-62M-8-44Q-10-56-4-64M10-44Q12-54 10-61", stroke=self.gold, width=2.4)
            + self.band(60)
            + self.jewel(68)
            + placed(halberd, -63, 0)
        )


def court(kit: Kit, rank: str, suit: str) -> str:
    portrait = _Portrait(kit, suit)
    halo = shape(circle(66, 0, -8), lighter(portrait.gold, 0.45))
    rays = placed(shape(star(24, 76, 60), lighter(portrait.gold, 0.2)), 0, -8)
    return rays + halo + {"K": portrait.king, "Q": portrait.queen, "J": portrait.jack}[rank]()

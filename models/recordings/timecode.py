"""SMPTE timecode. A frame is counted from 00:00:00:00, and labels wrap at midnight."""

import re
from fractions import Fraction
from typing import Final, NamedTuple

from games.refusal import BadInput

_LABEL: Final = re.compile(r"(\d\d?)[:;.]?(\d\d)[:;.]?(\d\d)[:;.]?(\d\d)", re.ASCII)


class Rate(NamedTuple):
    name: str
    base: int  # frames in a second of timecode
    ntsc: bool = False  # runs a thousandth slower than its base
    dropped: int = 0  # labels skipped at the top of each minute but every tenth

    @property
    def fps(self) -> Fraction:
        return Fraction(self.base * 1000, 1000 + self.ntsc)

    @property
    def title(self) -> str:
        return self.name.replace("df", " drop-frame")

    @property
    def day(self) -> int:
        return 144 * self._ten_minutes

    @property
    def _ten_minutes(self) -> int:
        return 600 * self.base - 9 * self.dropped

    def frames_in(self, milliseconds: int) -> int:
        """To the nearest frame. Markers and video both count this way, so they agree."""
        second = 1000 + self.ntsc
        return (2 * milliseconds * self.base + second) // (2 * second)

    def label(self, frame: int) -> str:
        tens, within = divmod(frame % self.day, self._ten_minutes)
        minutes = max(0, within - self.dropped) // (60 * self.base - self.dropped)
        seconds, frames = divmod(tens * 600 * self.base + within + minutes * self.dropped, self.base)
        return (
            f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{';' if self.dropped else ':'}{frames:02}"
        )

    def frame(self, label: str) -> int:
        """Reads 01:00:00:00, with any usual separator or none, as a keypad types it."""
        label = label.strip()
        match = _LABEL.fullmatch(label)
        # With only some of its separators, 10:0000:0 could be read more than one way.
        if not match or sum(not character.isdigit() for character in label) not in (0, 3):
            raise _bad(label, "write hours, minutes, seconds and frames, such as 01:00:00:00")
        hours, minutes, seconds, frames = map(int, match.groups())
        if hours > 23 or minutes > 59 or seconds > 59:
            raise _bad(label, "hours go up to 23, and minutes and seconds to 59")
        if frames >= self.base:
            raise _bad(label, f"at {self.title} fps, frames go up to {self.base - 1}")
        if ";" in label and not self.dropped:
            raise _bad(label, f"a semicolon means drop-frame, and the rate is {self.title} non-drop")
        if frames < self.dropped and not seconds and minutes % 10:
            raise _bad(label, f"drop-frame skips it, and that minute starts at frame {self.dropped:02}")
        return self._count(hours * 3600 + minutes * 60 + seconds, frames)

    def like(self, frame: int, other: "Rate") -> int:
        """The frame whose label is nearest to the one that `frame` has at another rate."""
        hours, minutes, seconds, frames = map(int, re.split("[:;]", other.label(frame)))
        first = self.dropped if not seconds and minutes % 10 else 0
        return self._count(hours * 3600 + minutes * 60 + seconds, max(first, frames * self.base // other.base))

    def _count(self, seconds: int, frames: int) -> int:
        return seconds * self.base + frames - self.dropped * (seconds // 60 - seconds // 600)


RATES: Final = {
    rate.name: rate
    for rate in (
        Rate("23.976", 24, ntsc=True),
        Rate("24", 24),
        Rate("25", 25),
        Rate("29.97", 30, ntsc=True),
        Rate("29.97df", 30, ntsc=True, dropped=2),
        Rate("30", 30),
        Rate("50", 50),
        Rate("59.94", 60, ntsc=True),
        Rate("59.94df", 60, ntsc=True, dropped=4),
        Rate("60", 60),
    )
}


def rate_named(name: str) -> Rate:
    plain = name.lower().replace(" ", "").removesuffix("ndf")
    rate = RATES.get("23.976" if plain == "23.98" else plain)
    if rate is None:
        raise BadInput("bad_rate", f"“{name[:20]}” is not a frame rate. Use one of {', '.join(RATES)}.")
    return rate


def _bad(label: str, why: str) -> BadInput:
    return BadInput("bad_timecode", f"“{label[:20]}” is not a timecode: {why}.")


def elapsed_text(seconds: int) -> str:
    """Such as 2:30 or 1:02:30."""
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"

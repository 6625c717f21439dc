"""Which outputs make sound. Unless the operator chooses, one on each computer does, so that nothing is heard twice."""

from collections import defaultdict
from typing import Final

from console.live.screens import Screen, Screens
from games.refusal import NotFound, Refusal
from games.views.layouts import LAYOUTS
from models.database.file import Database
from models.database.settings import save_setting, setting

_SETTING: Final = "muted_outputs"

Choices = dict[str, bool]  # whether each output is muted, by its label


def audible(screens: dict[str, Screen], muted: Choices) -> set[str]:
    """The connections that make sound."""
    by_speaker: defaultdict[object, dict[str, str]] = defaultdict(dict)
    for sid, screen in sorted(screens.items(), key=lambda entry: _rank(entry[1])):
        if screen.output and screen.sound:
            by_speaker[_speaker(screen)].setdefault(screen.label, sid)  # Of two with one name, the first will do.
    sids = set()
    for outputs in by_speaker.values():
        chosen = {sid for label, sid in outputs.items() if muted.get(label) is False}
        label, first = next(iter(outputs.items()))
        # Muting the first gives silence, and does not pass the sound on.
        sids |= chosen or (set() if muted.get(label) or _is_podium(screens[first]) else {first})
    return sids


def _speaker(screen: Screen) -> object:
    """NDI's sound goes to the mixer, and not to its computer's speakers."""
    return screen.computer, screen.output and screen.output.kind == "ndi"


def _is_podium(screen: Screen) -> bool:
    return screen.output is not None and screen.output.layout == "podium"


def _rank(screen: Screen) -> tuple[bool, bool, int]:
    """A window comes before a source, and the whole game before a part of it."""
    if not screen.output:
        return True, True, 0
    return _is_podium(screen), screen.output.kind == "source", list(LAYOUTS).index(screen.output.layout)


class Mutes:
    def __init__(self, database: Database, screens: Screens) -> None:
        self._database, self._screens = database, screens
        self.reload()

    def reload(self) -> None:
        with self._database.read() as connection:
            self._muted: Choices = setting(connection, _SETTING, {})
        self.apply()

    def apply(self) -> None:
        """Call this when an output has come or gone."""
        self._screens.set_audible(audible(self._screens.connected, self._muted))

    def set(self, label: str, muted: bool) -> None:
        """Changes that output alone."""
        screens = self._screens.connected
        named = [screen for screen in screens.values() if screen.output and screen.label == label]
        if not named:
            raise NotFound("no_such_output", f"No output called “{label}” is connected.")
        if not muted and not any(screen.sound for screen in named):
            raise Refusal("no_sound", f"“{label}” cannot play sound.")
        choices = {**self._muted, label: muted}
        if not muted:
            beside = [screens[sid] for sid in self._screens.audible if _speaker(screens[sid]) == _speaker(named[0])]
            choices |= {screen.label: False for screen in beside}
            # A choice that changes nothing is forgotten. Kept, it would double the sound of an output added later.
            without = {other: choice for other, choice in choices.items() if other != label}
            if audible(screens, without) == audible(screens, choices):
                choices = without
        with self._database.write() as connection:
            save_setting(connection, _SETTING, choices)
        self._muted = choices
        self.apply()

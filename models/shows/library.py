"""The shows, themes and logos on disk: the shipped ones, and the user's own in the data folder."""

import hashlib
import io
import re
import tomllib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, Final, NamedTuple

from pydantic import ValidationError

from games.refusal import BadInput, NotFound
from games.shows.checking import examine
from games.shows.look import UPLOADS, OwnLook
from games.shows.problems import Problem, nearest
from games.shows.schema_problems import schema_problems
from games.shows.show import Show
from games.shows.theme import MOST_SOUND_BYTES, Theme, is_font_file
from games.wording.prose import listed
from show_configs import SHIPPED
from show_configs.fonts import font_file

NAME: Final = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
MOST_BYTES: Final = 100_000
MOST_LINE: Final = 2_000
MOST_DEPTH: Final = 8
_PROBLEMS_TOLD: Final = 20


class Report(NamedTuple):
    """A show file and what is wrong with it."""

    file: Path
    show: Show | None  # None unless the file has the shape of a show
    problems: list[Problem]

    def passed(self) -> Show:
        if self.show and not self.problems:
            return self.show
        lines = [f"{self.file}: {problem}" for problem in self.problems[:_PROBLEMS_TOLD]]
        if self.problems[_PROBLEMS_TOLD:]:
            lines.append(f"…and {len(self.problems) - _PROBLEMS_TOLD} more.")
        raise BadInput("bad_show", "\n".join(lines))


class Unreadable(Exception):
    def __init__(self, fault: str, fix: str) -> None:
        self.problem = Problem((), fault, fix)


class Shows:
    def __init__(self, data: Path) -> None:
        self.folder = data / "shows"
        self.logos = data / "logos"
        self._themes = data / "themes"
        self.uploads = self._themes / UPLOADS

    def _files(self) -> dict[str, Path]:
        """A user's file takes the place of a shipped one of the same name, and so keeps its champion."""
        files = (*sorted(SHIPPED.glob("*.toml")), *sorted(self.folder.glob("*.toml")))
        return {file.stem: file for file in files if not file.name.startswith(".")}

    def names(self) -> list[str]:
        """Broken shows included, with the standard one first."""
        return sorted(self._files(), key=lambda name: name != "pay-cards")

    def file(self, name: str) -> Path:
        files = self._files()
        if name not in files:
            close = nearest(name, files)
            fix = f"Did you mean “{close}”?" if close else f"The shows are {listed(files)}."
            raise NotFound("no_such_show", f"There is no show called “{name[:60]}”. {fix}")
        return files[name]

    def is_own(self, name: str) -> bool:
        return self.file(name).parent == self.folder

    def is_shipped(self, name: str) -> bool:
        return (SHIPPED / self.file(name).name).is_file()

    def load(self, name: str) -> Show:
        return self.report(name).passed()

    def playable(self) -> dict[str, Show]:
        """Leaves out the broken ones. The Shows page says what is wrong with those."""
        reports = {name: self.report(name) for name in self.names()}
        return {name: show for name, (_, show, problems) in reports.items() if show and not problems}

    def report(self, name: str) -> Report:
        report = self.report_file(self.file(name))
        if NAME.fullmatch(name):
            return report
        fix = "Rename it with up to 40 small letters, digits and hyphens, such as quiz-night.toml."
        return report._replace(problems=[Problem((), "The file’s name cannot be a show’s name.", fix)])

    def named_or_at(self, show: str) -> Report:
        """For the command line, where a show may also be given by its path."""
        is_path = show not in self._files() and (Path(show).suffix or Path(show).name != show)
        return self.report_file(Path(show)) if is_path else self.report(show)

    def report_file(self, file: Path) -> Report:
        return self._with_assets(Report(file, *_examined(file, _stamp(file))))

    def report_text(self, file: Path, text: str) -> Report:
        """What would be wrong with the file if it held `text`."""
        try:
            return self._with_assets(Report(file, *examine(parse(text))))
        except Unreadable as error:
            return Report(file, None, [error.problem])

    # Themes and logos

    def _theme_folders(self) -> dict[str, Path]:
        files = (*sorted(SHIPPED.glob("themes/*/theme.toml")), *sorted(self._themes.glob("*/theme.toml")))
        return {file.parent.name: file.parent for file in files}

    def themes(self) -> list[str]:
        return list(self._theme_folders())

    def theme_file(self, theme: str, file: str) -> Path:
        folder = self.uploads if theme == UPLOADS else self._theme_folders().get(theme)
        if folder is None:
            raise NotFound("no_such_theme", f"There is no theme called “{theme[:60]}”.")
        return _within(folder, file)

    def theme(self, name: str) -> Theme:
        """If it is missing or broken, what the board would show in its place."""
        folder = self._theme_folders().get(name)
        return _theme(folder / "theme.toml", _stamp(folder / "theme.toml"))[0] if folder else Theme()

    def name_fonts(self, show: Show) -> list[Path]:
        """The files of the fonts that the show sets names in."""
        fonts = show.look.over(self.theme(show.theme)).fonts
        return [
            self.theme_file(UPLOADS if name in show.look.files() else show.theme, name)
            if is_font_file(name)
            else font_file(name)
            for name in (fonts.logo, fonts.display)
        ]

    def logo_file(self, file: str) -> Path:
        return _within(self.logos, file)

    def _with_assets(self, report: Report) -> Report:
        return report._replace(problems=[*report.problems, *(self._assets(report.show) if report.show else ())])

    def _assets(self, show: Show) -> Iterator[Problem]:
        if show.logo and not (self.logos / show.logo).is_file():
            yield Problem(("logo",), f"{show.logo} is missing.", f"Upload it in the editor, or put it in {self.logos}.")
        elif show.logo and (fault := picture_fault(self.logos / show.logo)):
            yield Problem(("logo",), f"{show.logo} cannot be drawn.", fault)
        yield from self._look_assets(show.look)
        folder = self._theme_folders().get(show.theme)
        if folder is None:
            fix = f"Use {listed(self.themes(), 'or')}, or add {self._themes / show.theme / 'theme.toml'}."
            yield Problem(("theme",), f"There is no theme called “{show.theme}”.", fix)
            return
        file = folder / "theme.toml"
        theme, problems = _theme(file, _stamp(file))
        for problem in problems:
            yield Problem(("theme",), f"In {file}, {problem._replace(fix='')}".strip(), problem.fix)
        for asset in theme.assets():
            if not (folder / asset).is_file():
                fix = f"Put it in {folder}, or take it out of theme.toml."
                yield Problem(("theme",), f"The theme’s file {asset} is missing.", fix)
            elif asset in theme.sounds.values() and (folder / asset).stat().st_size > MOST_SOUND_BYTES:
                yield Problem(("theme",), f"{asset} is over {MOST_SOUND_BYTES >> 20} MB.", "Save it as OGG or MP3.")
            elif asset in dict(theme.pictures).values() and (fault := picture_fault(folder / asset)):
                yield Problem(("theme",), f"The theme’s picture {asset} cannot be drawn.", fault)

    def _look_assets(self, look: OwnLook) -> Iterator[Problem]:
        for part in ("pictures", "fonts", "sounds"):
            for role, name in getattr(look, part).items():
                key = ("look", part, role)
                if part == "fonts" and not is_font_file(name):
                    try:
                        font_file(name)
                    except LookupError as error:
                        yield Problem(key, "A font is missing.", str(error))
                elif not (self.uploads / name).is_file():
                    fix = f"Upload it on the Look tab, or put it in {self.uploads}."
                    yield Problem(key, f"{name} is missing.", fix)
                elif part == "pictures" and (fault := picture_fault(self.uploads / name)):
                    yield Problem(key, f"{name} cannot be drawn.", fault)


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:20]


def picture_fault(file: Path) -> str:
    """Why the board cannot draw this picture, or nothing if it can."""
    return "" if file.is_relative_to(SHIPPED) else _picture_fault(file, _stamp(file))


@lru_cache(maxsize=256)
def _picture_fault(file: Path, stamp: tuple[int, ...]) -> str:
    from show_configs.pictures import MOST_BYTES, BadPicture, load_picture  # Pillow is slow to import

    try:
        with file.open("rb") as stream:
            content = stream.read(MOST_BYTES + 1)
        if not file.stem.endswith(digest_of(content)):  # An upload was tried when it was made.
            load_picture(content, (320, 320))
    except OSError as error:
        return f"The file cannot be read: {error.strerror}."
    except BadPicture as error:
        return str(error)
    return ""


def _within(folder: Path, file: str) -> Path:
    """Matched against what the folder holds, so that no spelling of a path can lead out of it."""
    for path in folder.glob("*"):
        if path.name == file and path.is_file():
            return path
    raise NotFound("no_such_file", f"There is no file called “{file[:100]}” in {folder.name}.")


def _stamp(file: Path) -> tuple[int, ...]:
    try:
        status = file.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


@lru_cache(maxsize=256)
def _examined(file: Path, stamp: tuple[int, ...]) -> tuple[Show | None, list[Problem]]:
    try:
        return examine(parse(read(file)))
    except Unreadable as error:
        return None, [error.problem]


@lru_cache(maxsize=32)
def _theme(file: Path, stamp: tuple[int, ...]) -> tuple[Theme, list[Problem]]:
    try:
        theme = Theme.model_validate(parse(read(file)))
    except Unreadable as error:
        return Theme(), [error.problem]
    except ValidationError as error:
        return Theme(), schema_problems(Theme, error)
    try:
        for font in theme.installed_fonts():
            font_file(font)
    except LookupError as error:
        return theme, [Problem(("fonts",), "A font is missing.", str(error))]
    return theme, []


def read(file: Path) -> str:
    try:
        if not file.is_file():
            raise Unreadable("There is no such file.", "Check the path.")
        with file.open("rb") as stream:
            content = stream.read(MOST_BYTES + 1)
        _check_size(content)
        return io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig").read()
    except OSError as error:
        raise Unreadable(f"The file cannot be read: {error.strerror}.", "Check its permissions.") from error
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Unreadable(f"Line {line} is not UTF-8 text.", "Save the file with the encoding UTF-8.") from error


def parse(text: str) -> dict[str, Any]:
    _check_size(text.encode(errors="replace"))
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > MOST_LINE:
            raise Unreadable(f"Line {number} is over {MOST_LINE:,} characters long.", "Break it up.")
    too_deep = Unreadable(f"Lists or sections are nested more than {MOST_DEPTH} deep.", "Compare with a shipped show.")
    try:
        settings = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except tomllib.TOMLDecodeError as error:
        at = re.search(r"line (\d+)", str(error))
        quoted = f": {lines[int(at[1]) - 1].strip()[:80]!r}" if at else ""
        fix = 'Write each key once, as key = value, with plain spaces, "straight quotes" and amounts in digits alone.'
        raise Unreadable(f"This is not valid TOML. {error}{quoted}.", fix) from error
    if _deeper(settings, MOST_DEPTH):
        raise too_deep
    return settings


def _check_size(content: bytes) -> None:
    if len(content) > MOST_BYTES:
        raise Unreadable(f"The file is over {MOST_BYTES // 1000} kB.", "Check that it is the right file.")


def _deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    within = value.values() if isinstance(value, dict) else value
    return not levels or any(_deeper(each, levels - 1) for each in within)

"""`paycards display`: the audience board."""

import logging
import os
import re
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import parse_qsl, urlsplit

import click

from cli.shared.options import data_option, layout_option, seat_option
from games.views.directions import DEFAULT_PORT
from games.views.layouts import LAYOUTS, LayoutName, backdrop_for, title_of
from jobs.priority import awake, favour_frames, starting_up

if TYPE_CHECKING:
    from display.outputs.feed import Feed
    from display.renderer import Renderer


def _size(_: click.Context, __: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    match = re.fullmatch(r"(\d{3,4})[xX](\d{3,4})", text)
    if not match or not all(120 <= int(side) <= 7680 for side in match.groups()):
        raise click.ClickException("--size takes WIDTHxHEIGHT, each from 120 to 7680, such as 1920x1080.")
    return int(match[1]), int(match[2])


def _colour(_: click.Context, __: click.Parameter, text: str | None) -> str | None:
    if text is None:
        return None
    digits = {"green": "00b140", "blue": "0047bb"}.get(text.lower(), text.removeprefix("#"))
    if not re.fullmatch(r"[0-9a-fA-F]{6}", digits):
        raise click.ClickException("--key-colour takes green, blue or six hex digits, such as 00b140.")
    return f"#{digits}"


def _server(_: click.Context, __: click.Parameter, text: str | None) -> str | None:
    if text is not None and not re.fullmatch(r"https?://[^/\s?#]+(/|/signin\?\S+)?", text):
        raise click.ClickException("--server takes an address such as http://127.0.0.1:8750, or the screen’s link.")
    return text


def _name(_: click.Context, option: click.Parameter, text: str | None) -> str | None:
    if text is not None and not (0 < len(text.strip()) <= 40 and text.isprintable()):
        raise click.ClickException(f"--{option.name} takes a name of 1 to 40 characters.")
    return text and text.strip()


@click.command()
@click.option("--server", callback=_server, metavar="URL", help="[default: the one on this computer that uses --data]")
@click.option("--monitor", type=click.IntRange(0), metavar="N", help="Which monitor; the first is 0.")
@click.option("--windowed", is_flag=True, help="Open in a window. A double click on it fills the screen.")
@click.option(
    "--beside-console",
    is_flag=True,
    help="Fill the second monitor, or --monitor. Until it is plugged in, use a window.",
)
@click.option("--size", callback=_size, metavar="WxH", help="The size of the window, the screenshot or NDI.")
@click.option("--screenshot", type=click.Path(path_type=Path), metavar="FILE", help="Save the picture and exit.")
@layout_option
@seat_option
@click.option(
    "--backdrop",
    type=click.Choice(["stage", "transparent"]),
    help="Only a PNG or NDI can be transparent; elsewhere that is green. [default: the layout’s own]",
)
@click.option("--key-colour", callback=_colour, metavar="COLOUR", help="A flat backdrop: green, blue or RRGGBB.")
@click.option("--test-card", is_flag=True, help="Show the test card, whatever is on air.")
@click.option("--volume", type=click.IntRange(0, 100), default=100, help="Percent of the volume set on the console.")
@click.option("--mute", is_flag=True, help="Play no sound on this board.")
@click.option("--sound-device", metavar="NAME", help="[default: the computer’s usual one]")
@click.option("--name", callback=_name, help="What the Screens page and the console’s warnings call this output.")
@click.option(
    "--key-monitor",
    type=click.IntRange(0),
    metavar="N",
    help="Key and fill for a hardware mixer: the key goes on this monitor, and the fill on --monitor.",
)
@click.option("--ndi", callback=_name, metavar="NAME", help="Send NDI under this name, and open no window.")
@click.option("--fps", type=click.Choice([25, 30, 50, 60]), help="NDI’s frame rate. [default: 60]")
@data_option
def display(**options: Any) -> None:
    """Show the audience board, in a window or by NDI. Ctrl+Q closes the window."""
    import pygame

    from display.outputs.feed import FeedError
    from display.outputs.monitors import ScreenError

    asked = _Asked(**options)
    _check(asked)
    logging.basicConfig(format="%(message)s")
    try:
        if asked.screenshot:
            _save_screenshot(asked, asked.screenshot)
        elif asked.ndi:
            _send_ndi(asked, asked.ndi)
        else:
            _open_window(asked)
    except (FeedError, ScreenError, pygame.error) as error:
        raise click.ClickException(str(error)) from error


class _Asked(NamedTuple):
    server: str | None
    monitor: int | None
    windowed: bool
    beside_console: bool
    size: tuple[int, int] | None
    screenshot: Path | None
    layout: LayoutName
    seat: int
    backdrop: str | None
    key_colour: str | None
    test_card: bool
    volume: int
    mute: bool
    sound_device: str | None
    name: str | None
    key_monitor: int | None
    ndi: str | None
    fps: int | None
    data: Path

    def address(self) -> str:
        from models.folder import last_url

        return (self.server or "").partition("/signin")[0] or last_url(self.data) or f"http://127.0.0.1:{DEFAULT_PORT}"

    def key(self) -> str | None:
        from models.keys import stored_key

        in_link = dict(parse_qsl(urlsplit(self.server or "").query)).get("key")
        return in_link or os.environ.get("PAYCARDS_KEY") or stored_key(self.data, "screen")

    def renderer(self, feed: "Feed", can_be_clear: bool) -> "Renderer":
        from display.renderer import Renderer

        backdrop = backdrop_for(self.layout, self.key_colour or self.backdrop, can_be_clear)
        size = self.size or LAYOUTS[self.layout].size
        return Renderer(size, feed.look, backdrop, self.test_card, self.layout, self.seat, feed.picture)


def _check(asked: _Asked) -> None:
    keyed = asked.key_monitor is not None
    faults = {
        "Give --backdrop or --key-colour, not both.": asked.backdrop and asked.key_colour,
        "Give only one of --screenshot, --ndi and --key-monitor.": bool(asked.screenshot) + bool(asked.ndi) + keyed > 1,
        "--sound-device is for a window. NDI carries its own sound.": asked.sound_device and asked.ndi,
        "--fps is for --ndi.": asked.fps and not asked.ndi,
        "NDI needs an even width, such as 1920x1080.": asked.ndi and asked.size and asked.size[0] % 2,
        "Key and fill needs no backdrop: leave out --key-colour and --backdrop stage.": (
            keyed and (asked.key_colour or asked.backdrop == "stage")
        ),
        "Give --monitor for the fill, in place of --beside-console.": keyed and asked.beside_console,
        "The key and the fill each need a monitor: give --monitor and --key-monitor different numbers.": (
            asked.key_monitor == (asked.monitor or 0) and not (asked.windowed or asked.size)
        ),
    }
    for message, found in faults.items():
        if found:
            raise click.ClickException(message)


def _save_screenshot(asked: _Asked, file: Path) -> None:
    import pygame

    from display.outputs.feed import Feed

    feed = Feed(asked.address, asked.key)
    renderer = asked.renderer(feed, can_be_clear=file.suffix.lower() == ".png")
    if not asked.test_card:
        renderer.show(feed.one_view(), 0)
    try:
        pygame.image.save(renderer.still(), file)
    except (OSError, pygame.error) as error:
        raise click.ClickException(f"Cannot write {file}: {error}") from error


def _send_ndi(asked: _Asked, name: str) -> None:
    from models.extras import how_to_install

    if not find_spec("cyndilib"):
        raise click.ClickException(f"NDI needs the “ndi” extra. {how_to_install('video,ndi')}")

    with starting_up():
        from display.outputs.feed import Feed, Output
        from display.outputs.ndi import NdiOutput, Options

    favour_frames()
    feed = Feed(asked.address, asked.key, Output(asked.name or name, "ndi", asked.layout, asked.seat, not asked.mute))
    options = Options(name, asked.fps or 60, asked.volume / 100)
    output = NdiOutput(feed, asked.renderer(feed, can_be_clear=True), options)
    click.echo(f"Sending NDI as “{name}”. Press Ctrl+C to stop.")
    feed.start()
    with suppress(KeyboardInterrupt), awake():
        output.run()
    feed.stop()


def _open_window(asked: _Asked) -> None:
    with starting_up():
        from display.outputs.feed import Feed, Output
        from display.outputs.monitors import need_monitor, start_video
        from display.outputs.window import Options, Window
        from display.sound import Speaker

    favour_frames()
    keyed = asked.key_monitor is not None
    monitor = asked.monitor if asked.monitor is not None else 1 if asked.beside_console else 0
    start_video()
    if not asked.beside_console:
        need_monitor(max(monitor, asked.key_monitor or 0))
    backdrop = backdrop_for(asked.layout, asked.key_colour or asked.backdrop, can_be_clear=False)
    options = Options(
        monitor=monitor,
        windowed=asked.windowed,
        size=asked.size,
        backdrop="transparent" if keyed else backdrop,
        test_card=asked.test_card,
        volume=asked.volume / 100,
        layout=asked.layout,
        seat=asked.seat,
        key_monitor=asked.key_monitor,
        title=asked.name,
    )
    speaker = Speaker(asked.sound_device)
    name = asked.name or ("Board" if asked.layout == "full" else title_of(asked.layout, asked.seat))
    if keyed and not asked.name:
        name = f"{name}, key and fill"
    feed = Feed(
        asked.address, asked.key, Output(name, "window", asked.layout, asked.seat, speaker.works and not asked.mute)
    )
    window = Window(feed, speaker, options)
    feed.start()
    with suppress(KeyboardInterrupt):
        window.run()
    feed.stop()
    speaker.close()

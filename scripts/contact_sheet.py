"""Draws every scene of the board in both themes: a full-size picture of each, and one sheet of them all a theme.

python scripts/contact_sheet.py FOLDER [--size 1024x768] [--hard-names] [--rehearsal] [--only SCENE]
python scripts/contact_sheet.py FOLDER --layout grid --layout strip [--bright]
python scripts/contact_sheet.py docs/images --readme
"""

import argparse
import math
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import pygame
from PIL import Image, ImageDraw, ImageFont

from display.renderer import Renderer
from display.themes import from_disk
from games.views.layouts import LAYOUTS
from games.views.types import State
from scripts.studio_picture import three_cameras, wide_shot
from show_configs.fonts import font_file
from tests.display import gallery
from tests.episodes import NAMES

THEMES = ("modern", "marquee")
SHEET_WIDTH, CAPTION = 1920, 30


def picture(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


class Mixer:
    """Lays one or more layouts over a camera's picture, as OBS would."""

    def __init__(
        self, layouts: list[str], size: tuple[int, int], bright: bool, data: Path | None = None, **options: object
    ) -> None:
        self.renderers = [Renderer(size, from_disk(data), layout=layout, **options) for layout in layouts]
        behind = three_cameras if "camera" in layouts else wide_shot
        self._camera = pygame.image.frombytes(behind(bright).resize(size).tobytes(), size, "RGB")

    def still(self, view: State) -> Image.Image:
        mixed = self._camera.copy()
        for renderer in self.renderers:
            renderer.show(view, 0, settled=True)
            mixed.blit(renderer.still(), (0, 0))
        return picture(mixed)


def contact_sheet(options: argparse.Namespace, theme: str) -> None:
    layouts = options.layout or ["full"]
    size = tuple(map(int, options.size.split("x"))) if options.size else LAYOUTS[layouts[0]].size
    mixer = Mixer(layouts, size, options.bright, options.data, backdrop=options.backdrop, seat=options.seat)
    columns = 4 if size[0] > size[1] else 7
    width, thumbnails = SHEET_WIDTH // columns, {}
    for name, view in gallery.every_scene(
        theme, gallery.HARD_NAMES if options.hard_names else NAMES, options.rehearsal
    ):
        if options.only and name not in options.only:
            continue
        still = mixer.still(view)
        still.save(options.folder / f"{theme}-{name}.png", compress_level=1)
        thumbnails[name] = still.resize((width, width * size[1] // size[0]), Image.Resampling.LANCZOS)
    pitch = width * size[1] // size[0] + CAPTION
    sheet = Image.new("RGB", (SHEET_WIDTH, math.ceil(len(thumbnails) / columns) * pitch))
    font = ImageFont.truetype(font_file("FiraSans-Regular"), 17)
    for place, (name, thumbnail) in enumerate(thumbnails.items()):
        x, y = place % columns * width, place // columns * pitch
        sheet.paste(thumbnail, (x, y))
        ImageDraw.Draw(sheet).text((x + 8, y + pitch - CAPTION + 3), name, font=font)
    sheet.save(options.folder / f"{theme}.png")
    print(options.folder / f"{theme}.png")


def readme_pictures(folder: Path) -> None:
    for theme, scene, file in (("modern", "wild", "board.png"), ("marquee", "bonus", "board-marquee.jpg")):
        renderer = Renderer((1280, 720), from_disk())
        renderer.show(next(view for name, view in gallery.every_scene(theme) if name == scene), 0)
        picture(renderer.still()).save(folder / file, optimize=True, quality=85)
    view = dict(gallery.every_scene())["wild"]
    Mixer(["camera"], (1280, 720), bright=True).still(view).save(folder / "layout-camera.jpg", quality=88)
    Mixer(["grid", "strip"], (1280, 720), bright=False).still(view).save(folder / "layout-overlays.jpg", quality=88)
    # The last three picks of a royal flush.
    played = gallery.table(picks=gallery.ROYAL).until("play", "bonus").move("trump", suit="H")
    last, rate = len(gallery.ROYAL), 16
    renderer = Renderer((640, 360), from_disk())
    renderer.show(gallery.public(gallery.turn(played, range(1, last - 2))), 0)
    surface, frames = renderer.surface(), []
    picks = {round((0.5 + step) * rate): last - 2 + step for step in range(3)}
    for frame in range(7 * rate):
        if frame in picks:
            renderer.show(gallery.public(gallery.turn(played, [picks[frame]])), frame / rate)
        renderer.update(surface, frame / rate)
        frames.append(picture(surface))
    frames[0].save(
        folder / "board.webp", save_all=True, append_images=frames[1:], duration=1000 // rate, quality=45, method=6
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--layout", action="append", choices=LAYOUTS, help="May be repeated, to lay one over another.")
    parser.add_argument("--seat", type=int, default=0, help="A podium's seat.")
    parser.add_argument("--bright", action="store_true", help="A bright studio behind clear layouts, not a dark one.")
    parser.add_argument("--size", help="Without it, the layout's own.")
    parser.add_argument("--theme", action="append", help="Only this theme. May be repeated.")
    parser.add_argument("--only", action="append", metavar="SCENE", help="Only this scene. May be repeated.")
    parser.add_argument("--data", type=Path, help="A data folder, for themes of your own.")
    parser.add_argument("--backdrop", help='A key colour such as "#00b140".')
    parser.add_argument("--hard-names", action="store_true", help="Long names, and names in other scripts.")
    parser.add_argument("--rehearsal", action="store_true")
    parser.add_argument("--readme", action="store_true", help="Write the pictures that the docs show instead.")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    if options.readme:
        readme_pictures(options.folder)
        return
    for theme in options.theme or THEMES:
        contact_sheet(options, theme)


if __name__ == "__main__":
    main()

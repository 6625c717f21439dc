"""A drawn stand-in for a camera's picture, to judge the layouts over: a studio with people in it."""

from random import Random

from PIL import Image, ImageDraw, ImageFilter

from games.views.layouts import CAMERA_WINDOWS

WIDTH, HEIGHT = 1920, 1080
# Skin, hair and clothes.
_PEOPLE = (("#e8b48e", "#5b3119", "#1f8a9c"), ("#8d5a3b", "#17110e", "#2b3350"), ("#f1c9a5", "#c9922f", "#b8326a"))


def _room(bright: bool, seed: int) -> Image.Image:
    """A set that is out of focus."""
    chance = Random(seed)
    wall, floor = ("#f3ece0", "#d9c7a8") if bright else ("#171a2e", "#0a0a12")
    lights = ("#ffffff", "#bfe0f5", "#ffd9a0", "#f5c4cf") if bright else ("#2c3f8f", "#5a2a70", "#b9772c", "#1d6a80")
    image = Image.new("RGB", (WIDTH // 4, HEIGHT // 4), wall)
    draw = ImageDraw.Draw(image, "RGBA")
    for left in range(-20, 480, 62):
        draw.rounded_rectangle((left, 14, left + 40, 196), 8, chance.choice(lights) + "b0")
    draw.rectangle((0, 206, 480, 270), floor)
    for _ in range(34):
        draw.circle((chance.uniform(0, 480), chance.uniform(0, 170)), chance.uniform(3, 9), "#fff0d060")
    return image.filter(ImageFilter.GaussianBlur(2.6)).resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC)


def _person(image: Image.Image, who: int, x: float, y: float, size: float) -> None:
    """Head and shoulders, about the middle of a face that is twice `size` high."""
    skin, hair, clothes = _PEOPLE[who]
    layer = Image.new("RGBA", (WIDTH * 2, HEIGHT * 2))
    draw = ImageDraw.Draw(layer)

    def at(left: float, top: float, right: float, foot: float) -> tuple[float, ...]:
        return tuple(2 * side for side in (x + left * size, y + top * size, x + right * size, y + foot * size))

    draw.rounded_rectangle(at(-1.02, -1.2, 1.02, 0.1 if who == 1 else 1.5), size * 1.9, hair)
    draw.rounded_rectangle(at(-1.9, 1.3, 1.9, 9), size * 2.2, clothes)
    draw.pieslice(at(-0.62, 0.5, 0.62, 2.1), 0, 180, "#f4f1ea")
    draw.rounded_rectangle(at(-0.36, 0.5, 0.36, 1.7), size * 0.7, skin)
    draw.ellipse(at(-0.8, -0.95, 0.8, 1.05), skin)
    draw.chord(at(-0.86, -1.12, 0.86, 0.3), 185, 355, hair)
    for side in (-0.32, 0.32):
        draw.ellipse(at(side - 0.07, -0.08, side + 0.07, 0.1), "#2a1a14")
    draw.chord(at(-0.32, 0.26, 0.32, 0.7), 0, 180, "#fffaf2")
    layer = layer.reduce(2)
    image.paste(layer, (0, 0), layer)


def wide_shot(bright: bool) -> Image.Image:
    """The host on the left, as a director would frame them beside the grid."""
    image = _room(bright, 0)
    _person(image, 2, 1400, 430, 90)
    _person(image, 1, 400, 340, 135)
    return image


def three_cameras(bright: bool) -> Image.Image:
    """A close-up behind each of the camera layout's windows."""
    image = Image.new("RGB", (WIDTH, HEIGHT))
    for who, window in enumerate(CAMERA_WINDOWS):
        close_up = _room(bright, who)
        _person(close_up, who, WIDTH / 2, 460, 270)
        image.paste(close_up.resize((window.width, window.height), Image.Resampling.LANCZOS), (window.left, window.top))
    return image

import numpy as np
import pygame
import pytest
from PIL import Image

from display.art.drawing.bands import as_surface, lay


def noise(width, height, seed):
    """Tall enough for several bands, of which the first is empty."""
    levels = np.random.default_rng(seed).integers(1, 256, (height, width, 4), np.uint8)
    levels[: height // 3] = 0
    return Image.fromarray(levels)


@pytest.mark.parametrize("place", [(0, 0), (-30, -400), (250, 300), (900, 0)])
def test_laying_in_bands_is_the_same_as_all_at_once(place):
    image, layer = noise(400, 600, 1), noise(300, 700, 2)
    whole = Image.new("RGBA", image.size)
    whole.paste(layer, place)
    expected = Image.alpha_composite(image, whole)
    lay(image, layer.size, layer.crop, *place)
    assert image.tobytes() == expected.tobytes()


def test_a_surface_has_the_pixels_of_its_part_of_the_image():
    image, box = noise(400, 600, 1), (7, 150, 390, 599)
    assert pygame.image.tobytes(as_surface(image, box), "RGBA") == image.crop(box).tobytes()

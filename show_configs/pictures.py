"""The one loader of users' pictures. Uploads, `check` and the board all use it, so they agree on what can be drawn."""

import io
from typing import Final

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

MOST_BYTES: Final = 32 * 2**20
MOST_PIXELS: Final = 4096 * 4096
_FORMATS: Final = ("PNG", "JPEG", "WEBP", "GIF")
# The kind of colour that a profile describes, and Pillow's mode for it.
_PROFILE_MODES: Final = {"RGB": "RGB", "CMYK": "CMYK", "GRAY": "L"}


class BadPicture(Exception):
    """Its text tells the user the cause and what to do."""


def load_picture(data: bytes, box: tuple[int, int], cover: bool = False, most_pixels: int = MOST_PIXELS) -> Image.Image:
    """The picture upright, in 8-bit sRGB with alpha.

    An SVG is drawn to fit within `box`, or to cover it. Any other picture keeps its own size.
    """
    if len(data) > MOST_BYTES:
        raise BadPicture(f"The picture is over {MOST_BYTES >> 20} MB. Export it smaller.")
    opened = open_raster(data, most_pixels)
    if opened is None:
        from show_configs.svg import draw_svg

        return draw_svg(data, box, cover)
    try:
        image = _in_srgb(_in_eight_bits(ImageOps.exif_transpose(opened)), opened.info.get("icc_profile"))
    except (OSError, ValueError, SyntaxError):
        raise _damaged() from None
    image.info.clear()  # The profile no longer applies, and a photograph's details should not be kept.
    return image


def open_raster(data: bytes, most_pixels: int = MOST_PIXELS) -> Image.Image | None:
    """Reads the header alone, so that a huge picture is refused before it is unpacked. None for other formats."""
    side = round(most_pixels**0.5)
    too_large = BadPicture(f"The picture has too many pixels. Make it at most {side:,} by {side:,}.")
    try:
        opened = Image.open(io.BytesIO(data), formats=_FORMATS)
    except UnidentifiedImageError:
        return None
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise _damaged() from None
    if opened.width * opened.height > most_pixels:
        raise too_large
    return opened


def _damaged() -> BadPicture:
    return BadPicture("The picture is damaged or cut short. Export it again.")


def _in_eight_bits(image: Image.Image) -> Image.Image:
    """Pillow scales 16-bit colour down, but clips 16-bit grey, which turns nearly all of it white."""
    if not image.mode.startswith("I"):
        return image
    levels, clear = image.convert("I"), image.info.get("transparency")
    grey = levels.point([level >> 8 for level in range(2**16)], "L")
    grey.info.clear()
    if clear is not None:
        grey.putalpha(levels.point([0 if level == clear else 255 for level in range(2**16)], "L"))
    return grey


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    plain = image.convert("RGBA")
    if not profile:
        return plain
    try:
        own = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        mode = _PROFILE_MODES[own.profile.xcolor_space.strip()]
        source = image if image.mode == mode else plain.convert(mode)
        converted = ImageCms.profileToProfile(source, own, ImageCms.createProfile("sRGB"), outputMode="RGB")
    except (ImageCms.PyCMSError, OSError, KeyError):
        return plain  # Browsers also ignore a profile that is broken.
    assert converted
    converted.putalpha(plain.getchannel("A"))
    return converted

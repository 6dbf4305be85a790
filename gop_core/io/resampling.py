"""Pillow's `resize`, on several cores."""

from typing import Any

from PIL import Image as Pillow

from gop_core.io.geometry import Size
from gop_core.threads import has_spare_core, share

_CHEAP_TO_COPY = 2**23  # pixels


def resized(picture: Pillow.Image, size: Size, **how: Any) -> Pillow.Image:
    """A picture at another size, with each channel of an RGB one on a thread of its own.

    Strips would share out more evenly, but they round differently, and saved files must remake.
    """
    is_large = picture.width * picture.height > max(size[0] * size[1], _CHEAP_TO_COPY)
    if is_large or picture.mode != "RGB" or not has_spare_core():
        return picture.resize(size, **how)
    channels = list(picture.split())

    def resize(number: int) -> None:
        channels[number] = channels[number].resize(size, **how)

    share(resize, range(3), 3)
    return Pillow.merge("RGB", channels)

"""Sizes and crops: which part of a picture becomes the world, and at how many cells."""

import re
from typing import NamedTuple

from gop_core.io.errors import GopError

Size = tuple[int, int]
"""A (width, height), as Pillow and people give it."""
Box = tuple[float, float, float, float]

_NUMBER = r"(\d+\.?\d*|\.\d+)"


class Crop(NamedTuple):
    """A shape, and the point to cut it around, in fractions of the picture."""

    width: float
    height: float
    x: float = 0.5
    y: float = 0.5

    def __str__(self) -> str:
        width, height, x, y = (f"{number:.9f}".rstrip("0").rstrip(".") for number in self)
        return f"{width}:{height}" + ("" if self[2:] == (0.5, 0.5) else f"@{x},{y}")


def parse_size(size: object) -> Size | None:
    """A box from 800, "800x600" or (800, 600); None from "full"."""
    text = "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)
    text = text.lower().replace(" ", "")
    if not isinstance(size, tuple | list):  # 1,920 is one number, but 800,600 is two
        text = re.sub(r"(?<![\d,.])(\d\d?)[,.](\d{3})(?![\d,.])", r"\1\2", text)
    if text == "full":
        return None
    match = re.fullmatch(
        r"0*([1-9]\d{0,8})(?:[x,*\N{MULTIPLICATION SIGN}]0*([1-9]\d{0,8}))?(px)?", text
    )
    if not match:
        raise GopError(f"a size is written like 800, 800x600 or full, not {size!r}")
    return int(match[1]), int(match[2] or match[1])


def parse_crop(crop: object) -> Crop:
    """A crop from "9:16", "9:16@0.3,0.5", or those numbers in a tuple."""
    text = str(crop)
    if isinstance(crop, tuple | list):
        text = "@".join(",".join(map(str, pair)) for pair in (crop[:2], crop[2:]) if pair)
    match = re.fullmatch(
        rf"{_NUMBER}[:x/,*\xd7]{_NUMBER}(?:@{_NUMBER},{_NUMBER})?", text.lower().replace(" ", "")
    )
    if match:
        parsed = Crop(*(round(float(number), 9) for number in match.groups() if number))
        if min(parsed[:2]) > 0 and max(parsed[:2]) < 1e9 and max(parsed[2:]) <= 1:
            return parsed
    raise GopError(
        f"a crop is written like 9:16, or 9:16@0.3,0.5 with a point in 0..1, not {crop!r}"
    )


def fit(picture: Size, box: Size | None, crop: Crop | None, *, enlarge: bool = True) -> Size:
    """The size of the picture after the crop, fitted to the box."""
    shape = picture if crop is None else (crop.width, crop.height)
    own = _largest(shape, picture)
    if box is None or (not enlarge and own[0] <= box[0] and own[1] <= box[1]):
        return own
    return _largest(shape, box)


def region(picture: Size, crop: Crop | None) -> Box:
    """The pixels that the crop keeps: as many as it can, as near its point as they can be."""
    if crop is None:
        return 0, 0, *picture
    width, height = _largest((crop.width, crop.height), picture)
    left = min(max(round(crop.x * picture[0] - width / 2), 0), picture[0] - width)
    top = min(max(round(crop.y * picture[1] - height / 2), 0), picture[1] - height)
    return left, top, left + width, top + height


def _largest(shape: tuple[float, float], box: Size) -> Size:
    factor = min(box[0] / shape[0], box[1] / shape[1])
    return max(1, round(shape[0] * factor)), max(1, round(shape[1] * factor))

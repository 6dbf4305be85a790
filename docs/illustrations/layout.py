"""Labels, rows and small files. Every clone carries the docs' pictures."""

from collections.abc import Sequence
from pathlib import Path

from PIL import ImageDraw, ImageFont
from PIL.Image import Image, Resampling, new

_GAP = 4


def at_height(picture: Image, height: int) -> Image:
    width = round(picture.width * height / picture.height)
    return picture.resize((width, height), Resampling.LANCZOS)


def labelled(picture: Image, label: str) -> Image:
    """The picture, with a caption beneath it."""
    card = new("RGB", (picture.width, picture.height + 26), "#181818")
    card.paste(picture)
    pen, font, left = ImageDraw.Draw(card), ImageFont.load_default(16), 8.0
    for letter in label:  # one by one, or an option's two hyphens would join into a dash
        pen.text((left, picture.height + 3), letter, "#eee", font)
        left += font.getlength(letter) + 2 * (letter == "-")
    return card


def captioned(pictures: dict[str, Image], height: int) -> list[Image]:
    """A row of pictures, from their captions."""
    return [labelled(at_height(picture, height), label) for label, picture in pictures.items()]


def save(path: Path, *rows: Sequence[Image]) -> None:
    """A JPEG of rows of pictures, lighter than gop's own, which are for print."""
    width = max(sum(picture.width + _GAP for picture in row) for row in rows) - _GAP
    sheet = new("RGB", (width, sum(row[0].height + _GAP for row in rows) - _GAP), "white")
    top = 0
    for row in rows:
        left = 0
        for picture in row:
            sheet.paste(picture, (left, top))
            left += picture.width + _GAP
        top += row[0].height + _GAP
    sheet.save(path, quality=76, optimize=True)


def save_moving(path: Path, film: Sequence[Image], milliseconds: int | list[int]) -> None:
    """A lossy WebP, far lighter than gop's own GIF or lossless WebP."""
    film[0].save(path, save_all=True, append_images=film[1:], duration=milliseconds, quality=62)

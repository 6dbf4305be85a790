"""Open and decode with Pillow: our formats only, and under our limit in place of its own."""

import importlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import IO

from PIL import ExifTags, Image, ImageFile
from PIL.JpegImagePlugin import JpegImageFile

from gop_core.io.errors import LIMIT, GopError
from gop_core.io.geometry import Box, Size
from gop_core.io.input_formats import identify, unreadable
from gop_core.io.pictures.colors import deep_to_grey
from gop_core.io.pictures.jpeg import load_jpeg
from gop_core.io.pictures.jpeg2000 import Jpeg2000File
from gop_core.io.pictures.pillow_limits import pixel_limit
from gop_core.io.pictures.png_reader import PngFile
from gop_core.io.pictures.psd import PsdFile
from gop_core.io.pictures.tiff import TiffFile

_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_LARGE = 40_000_000  # Pillow's AVIF decoder stops at half of Pillow's limit
_UNSUPPORTED = "unsupported", "not supported", "not yet supported", "cannot handle"


def open_header(file: IO[bytes]) -> ImageFile.ImageFile:
    """The picture, known by its content and not yet decoded."""
    name = identify(file)
    file.seek(0)
    with pixel_limit(LIMIT), _blaming_ourselves(name):
        if name in _OPENERS:
            return _OPENERS[name](file)
        importlib.import_module(f"PIL.{name}ImagePlugin")
        return Image.OPEN[name.upper()][0](file, "")


def upright_size(header: Image.Image) -> Size:
    return (header.height, header.width) if _orientation(header) > 4 else header.size


def reduce_early(header: Image.Image, box: Box, size: Size) -> Box:
    """Have a JPEG decode at a fraction of its size, with detail to spare. The box shrinks too."""
    spare = min((box[2] - box[0]) / size[0], (box[3] - box[1]) / size[1]) / 1.5
    if header.format not in ("JPEG", "MPO") or spare < 2:
        return box
    (width, height), stored = upright_size(header), header.size
    drafted = header.draft(None, (max(1, int(stored[0] / spare)), max(1, int(stored[1] / spare))))
    factor = drafted[1][2] / stored[0] if drafted else 1
    # The last pixel of a reduced JPEG is only partly picture, and turning may bring it first.
    left = -width * factor % 1 if _orientation(header) in (2, 3, 6, 7) else 0
    top = -height * factor % 1 if _orientation(header) in (3, 4, 7, 8) else 0
    return (
        left + box[0] * factor,
        top + box[1] * factor,
        left + box[2] * factor,
        top + box[3] * factor,
    )


def decode(header: ImageFile.ImageFile) -> Image.Image:
    """The first picture in the file, upright, with 8 bits a sample. Uses up the header."""
    turn = _TURNS.get(_orientation(header))
    picture: Image.Image = header
    if isinstance(header, TiffFile) and header.deep:
        with pixel_limit(None):  # it would count each byte as a pixel
            picture = header.deep_picture()
    else:
        if "transparency" in header.info and "RGB;16B" in str(header.tile[0].args):
            # Pillow keeps the high byte of each pixel, but the whole of their key.
            header.info["transparency"] = tuple(key >> 8 for key in header.info["transparency"])
        with _room_for(header), _blaming_ourselves(str(header.format)):
            if isinstance(header, JpegImageFile):
                load_jpeg(header)
            else:
                header.load()
        if header.format == "TGA" and header.mode == "RGBA" and not header.getbbox():
            header.putalpha(255)  # many programs leave the fourth byte of every pixel at 0
        if header.mode[0] in "IF":
            picture = deep_to_grey(header)
    if turn is not None:
        picture = picture.transpose(turn)
    if picture is not header:
        header.close()
    return picture


def _room_for(picture: Image.Image) -> AbstractContextManager[None]:
    """Let Pillow work on this picture, which has passed our own limit."""
    pixels = picture.width * picture.height
    fits = 2 * pixels <= min(Image.MAX_IMAGE_PIXELS or LIMIT, 2 * _LARGE)
    return (
        nullcontext()
        if fits or picture.format not in ("AVIF", "GIF", "TIFF")
        else pixel_limit(2 * pixels)
    )


@contextmanager
def _blaming_ourselves(name: str) -> Iterator[None]:
    """Report a variant that the decoder lacks as such, and not as damage.

    Only a decoder's wording tells a variant that it lacks from a damaged file.
    """
    try:
        yield
    except (OSError, RuntimeError, SyntaxError, ValueError) as error:
        detail = " ".join(str(error).split())
        if isinstance(error, GopError) or not any(word in detail.lower() for word in _UNSUPPORTED):
            raise
        raise unreadable(f"a rare kind of {name.upper()} ({detail})") from error


def _orientation(header: Image.Image) -> int:
    """The EXIF orientation that decoding leaves to us."""
    if header.format == "HEIF" or (isinstance(header, TiffFile) and not header.deep):
        return 1
    with suppress(Exception):  # viewers ignore EXIF that they cannot read
        # A PNG's own getexif would decode the whole picture.
        orientation = Image.Image.getexif(header).get(ExifTags.Base.Orientation)
        if orientation in _TURNS:
            return int(orientation)
    return 1


def _open_heif(file: IO[bytes]) -> ImageFile.ImageFile:
    from pillow_heif import HeifImageFile

    return HeifImageFile(file)  # type: ignore[no-untyped-call]


def _open_avif(file: IO[bytes]) -> ImageFile.ImageFile:
    from PIL.AvifImagePlugin import AvifImageFile
    from pillow_heif import open_heif

    header = AvifImageFile(file)
    # Pillow does not tell an AVIF's color space, but libheif reads the same container.
    file.seek(0)
    header.info["nclx_profile"] = open_heif(file).info.get("nclx_profile")
    return header


_OPENERS: dict[str, Callable[[IO[bytes]], ImageFile.ImageFile]] = {
    "Avif": _open_avif,
    "Heif": _open_heif,
    "Jpeg2K": Jpeg2000File,
    "Png": PngFile,
    "Psd": PsdFile,
    "Tiff": TiffFile,
}

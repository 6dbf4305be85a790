"""Open and decode with Pillow: our formats only, and under our limit in place of its own."""

import importlib
import io
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import IO

from PIL import ExifTags, Image, ImageFile

from gop_core.io.errors import LIMIT, GopError, NotAPictureError
from gop_core.io.geometry import Box, Size
from gop_core.io.read.colors import deep_to_grey
from gop_core.io.read.tiff import TiffFile

_KINDS = "JPEG, PNG, HEIC, WebP, AVIF, GIF, TIFF or BMP"
_PLUGINS = ("Jpeg", "Png", "WebP", "Gif", "Bmp", "Ppm", "Tiff")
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
_lock = threading.RLock()


def open_header(file: IO[bytes]) -> ImageFile.ImageFile:
    """The picture, known by its content and not yet decoded."""
    start = file.read(64)
    file.seek(0)
    if not start:
        raise GopError("the file is empty")
    if start[4:8] == b"ftyp":
        return _open_heif(file, brands=start[8 : int.from_bytes(start[:4])])
    for name in _PLUGINS:
        importlib.import_module(f"PIL.{name}ImagePlugin")
        factory, accepts = Image.OPEN[name.upper()]
        if accepts and accepts(start) is True:
            with _limit(LIMIT):
                header = TiffFile(file) if name == "Tiff" else factory(file, "")
            if name == "Png":
                _note_png_chunks(header, file)
            return header
    raise NotAPictureError(f"this is not a picture in {_KINDS}")


def upright_size(header: Image.Image) -> Size:
    return (header.height, header.width) if _orientation(header) > 4 else header.size


def draft(header: Image.Image, box: Box, size: Size) -> Box:
    """Have a JPEG decode at a fraction of its size, with detail to spare. The box shrinks too."""
    spare = min((box[2] - box[0]) / size[0], (box[3] - box[1]) / size[1]) / 1.5
    if header.format not in ("JPEG", "MPO") or spare < 2:
        return box
    (width, height), stored = upright_size(header), header.size
    drafted = header.draft(None, (max(1, int(stored[0] / spare)), max(1, int(stored[1] / spare))))
    factor = drafted[1][2] / stored[0] if drafted else 1
    # The last pixel of a draft is only partly picture, and turning may bring it first.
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
        with _limit(None):  # it would count each byte as a pixel
            picture = header.deep_picture()
    else:
        if "transparency" in header.info and "RGB;16B" in str(header.tile[0].args):
            # Pillow keeps the high byte of each pixel, but the whole of their key.
            header.info["transparency"] = tuple(key >> 8 for key in header.info["transparency"])
        with _room_for(header):
            header.load()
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
        else _limit(2 * pixels)
    )


def png_chunks(file: IO[bytes]) -> Iterator[tuple[bytes, int]]:
    """Each chunk's name and length, with the file standing at the chunk's data."""
    place = file.seek(8)
    while len(head := file.read(8)) == 8 and head[4:] != b"IEND":
        length = int.from_bytes(head[:4])
        yield head[4:], length
        place = file.seek(place + 12 + length, io.SEEK_SET)


@contextmanager
def _limit(pixels: int | None) -> Iterator[None]:
    """Pillow has one limit for the whole process, so ours stands in as briefly as it can."""
    with _lock:
        before, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, pixels
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS = before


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


def _note_png_chunks(header: Image.Image, file: IO[bytes]) -> None:
    """Pillow passes over cICP, and finds EXIF after the pixels only by decoding them."""
    for name, length in png_chunks(file):
        if name == b"eXIf":
            header.info["exif"] = file.read(min(length, 2**20))
        elif name == b"cICP":
            keys = "color_primaries", "transfer_characteristics"
            header.info["nclx_profile"] = dict(zip(keys, file.read(2), strict=True))


def _open_heif(file: IO[bytes], brands: bytes) -> ImageFile.ImageFile:
    from PIL.AvifImagePlugin import AvifImageFile
    from pillow_heif import HeifImageFile, is_supported, open_heif

    if b"avif" not in brands and b"avis" not in brands:
        if not is_supported(file):
            raise GopError(f"this is a video or a raw file, not a picture in {_KINDS}")
        return HeifImageFile(file)  # type: ignore[no-untyped-call]
    header = AvifImageFile(file)
    # Pillow does not tell an AVIF's color space, but libheif reads the same container.
    file.seek(0)
    header.info["nclx_profile"] = open_heif(file).info.get("nclx_profile")
    return header

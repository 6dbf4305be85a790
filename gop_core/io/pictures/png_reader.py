"""PNGs, with room for an editor's metadata and with the chunks that Pillow passes over."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from PIL import PngImagePlugin

from gop_core.io.errors import GopError
from gop_core.io.pictures.pillow_limits import standing_in

METADATA_LIMIT = 64_000_000


class PngFile(PngImagePlugin.PngImageFile):
    def _open(self) -> None:
        assert self.fp is not None
        with _room_for_metadata():
            super()._open()
        for name, length in png_chunks(self.fp):
            if name == b"eXIf":  # after the pixels, Pillow finds it only by decoding them
                self.info["exif"] = self.fp.read(min(length, 2**20))
            elif name == b"cICP":
                keys = "color_primaries", "transfer_characteristics"
                self.info["nclx_profile"] = dict(zip(keys, self.fp.read(2), strict=True))

    def load_end(self) -> None:
        with _room_for_metadata():  # which may follow the pixels too
            super().load_end()


def png_chunks(file: IO[bytes]) -> Iterator[tuple[bytes, int]]:
    """Each chunk's name and length, with the file standing at the chunk's data."""
    place = file.seek(8)
    while len(head := file.read(8)) == 8 and head[4:] != b"IEND":
        length = int.from_bytes(head[:4])
        yield head[4:], length
        place = file.seek(place + 12 + length, io.SEEK_SET)


@contextmanager
def _room_for_metadata() -> Iterator[None]:
    try:
        with standing_in(
            PngImagePlugin, MAX_TEXT_CHUNK=METADATA_LIMIT, MAX_TEXT_MEMORY=METADATA_LIMIT
        ):
            yield
    except ValueError as error:
        if "MAX_TEXT" not in str(error):
            raise
        raise GopError(
            f"this PNG's metadata is over the limit of {METADATA_LIMIT // 10**6} MB; "
            "export a copy without it"
        ) from None

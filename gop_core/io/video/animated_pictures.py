"""`Animation`: a GIF or a WebP of several frames, as a browser plays it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from itertools import accumulate
from typing import Any

from PIL import Image as Pillow
from PIL import ImageSequence

from gop_core.arrays import Image
from gop_core.io.errors import check_limit, decoding
from gop_core.io.geometry import Crop, Size
from gop_core.io.input_formats import identify
from gop_core.io.open_file import OpenFile
from gop_core.io.pictures.colors import profile_of
from gop_core.io.pictures.decoders import open_header, upright_size
from gop_core.io.pictures.load import Picture
from gop_core.io.video.timelines import Timeline


def is_animated(file: OpenFile) -> bool:
    with suppress(Exception):  # what is wrong with a still is for `Picture` to say
        if identify(file.reader()) in ("Gif", "WebP"):
            return bool(getattr(open_header(file.reader()), "is_animated", False))
    return False


class Animation:
    """Each frame is drawn over the last, so the first is the only key. Stamps are milliseconds."""

    has_sound = False
    keys: Sequence[int] = (0,)

    def __init__(self, file: OpenFile) -> None:
        self.file = file
        header = open_header(file.reader())
        self.size, self._canvas = upright_size(header), (0, 0, *header.size)
        check_limit(*self.size, f"{file.name}: the picture")
        self._profile = profile_of(header, exif_colors=True)
        delays = [_delay(frame) for frame in self._decoded()]
        self._stamps = [0, *accumulate(delays[:-1])]
        self.timeline = Timeline(self._stamps, delays[-1], Fraction(1, 1000))

    def frames(self, key: int) -> Iterator[tuple[int, Pillow.Image]]:
        for stamp, frame in zip(self._stamps, self._decoded(), strict=False):
            yield stamp, frame.crop(self._canvas)  # Pillow lets a GIF's frames outgrow it

    def converter(self) -> Callable[[Pillow.Image, Size, Crop | None], Image]:
        return lambda frame, size, crop: _Frame(self, frame, self._profile).read(size, crop)

    def _decoded(self) -> Iterator[Pillow.Image]:
        with decoding(f"{self.file.name}: the animation"):
            for frame in ImageSequence.Iterator(open_header(self.file.reader())):
                frame.load()
                yield frame


class _Frame(Picture):
    """A decoded frame, read just as a still is."""

    def __init__(self, animation: Animation, frame: Pillow.Image, profile: bytes | None) -> None:
        self.name, self.size = animation.file.name, animation.size
        self._frame, self._profile = frame, profile

    @contextmanager
    def _opened(self) -> Iterator[tuple[Any, bytes | None]]:
        mode = "RGBA" if self._frame.has_transparency_data else "RGB"
        yield self._frame.convert(mode), self._profile


def _delay(frame: Pillow.Image) -> int:
    """A frame's time on show. Browsers take 10 ms or less to mean a tenth of a second."""
    delay = int(frame.info.get("duration", 0))
    return delay if delay > 10 else 100

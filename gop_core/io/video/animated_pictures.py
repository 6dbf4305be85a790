"""`Animation`: a GIF, WebP, PNG or AVIF of several frames, as a browser plays it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from itertools import accumulate, islice
from typing import Any

from PIL import Image as Pillow
from PIL import ImageSequence
from PIL.GifImagePlugin import GifImageFile

from gop_core.arrays import Image
from gop_core.io.errors import check_limit, decoding
from gop_core.io.geometry import Crop, Size
from gop_core.io.input_formats import identify
from gop_core.io.open_file import OpenFile
from gop_core.io.pictures.colors import profile_of
from gop_core.io.pictures.decoders import open_header, upright_size
from gop_core.io.pictures.load import Background, Picture
from gop_core.io.video.timelines import Timeline

_CLEAR = 2  # of a GIF's ways to dispose of a frame


def is_animated(file: OpenFile, plugins: Collection[str]) -> bool:
    """Whether this is a picture of several frames, for one of these plugins of Pillow's."""
    with suppress(Exception):  # what is wrong with a still is for `Picture` to say
        if identify(file.reader()) in plugins:
            return bool(getattr(open_header(file.reader()), "is_animated", False))
    return False


class Animation:
    """Each frame is drawn over the last, so the first is the only key. Stamps are milliseconds."""

    has_sound = lost_sound = False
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

    def converter(self) -> Callable[[Pillow.Image, Size, Crop | None, Background], Image]:
        return lambda frame, *how: _Frame(self, frame, self._profile).read(*how)

    def _decoded(self) -> Iterator[Pillow.Image]:
        with decoding(f"{self.file.name}: the animation"):
            picture = open_header(self.file.reader())
            if picture.format == "GIF":
                picture = _Gif(self.file.reader())
            # A PNG may begin with a still for viewers that know no animation.
            first = int(bool(picture.info.get("default_image")))
            for frame in islice(ImageSequence.Iterator(picture), first, None):
                frame.load()
                yield frame


class _Gif(GifImageFile):
    """A GIF whose frames clear to transparency, as in a browser.

    Pillow's clear to a color, unless the first frame happens to have transparency.
    """

    def load_end(self) -> None:
        super().load_end()
        is_first = self.tell() == 0
        if self.mode != "RGBA":
            self.tile = []  # so that converting does not load it again
            self.im, self._mode, self.palette = self.convert("RGBA").im, "RGBA", None
            self.info.pop("transparency", None)
        if self.disposal_method == _CLEAR or (is_first and self.disposal_method > _CLEAR):
            assert self.dispose_extent
            self.dispose = Pillow.new("RGBA", self.size).crop(self.dispose_extent).im


class _Frame(Picture):
    """A decoded frame, read just as a still is."""

    def __init__(self, animation: Animation, frame: Pillow.Image, profile: bytes | None) -> None:
        self.name, self.size = animation.file.name, animation.size
        self._frame, self._profile = frame, profile

    @contextmanager
    def _opened(self) -> Iterator[tuple[Any, bytes | None]]:
        frame = self._frame.convert("RGBA")
        is_opaque = frame.getchannel("A").getextrema() == (255, 255) and not self._profile
        is_plain = is_opaque or not self._frame.has_transparency_data
        yield frame.convert("RGB") if is_plain else frame, self._profile


def _delay(frame: Pillow.Image) -> int:
    """A frame's time on show. Browsers take 10 ms or less to mean a tenth of a second."""
    delay = round(frame.info.get("duration", 0))
    return delay if delay > 10 else 100

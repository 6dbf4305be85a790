"""`Source`: the picture that a run feeds on, at whatever sizes the run needs."""

import io
import re
import threading
from copy import copy
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Self

from numpy.typing import ArrayLike
from PIL import Image as Pillow

from gop_core.arrays import Image, as_image
from gop_core.io.errors import Target, naming
from gop_core.io.geometry import Crop, Size
from gop_core.io.pictures.load import Picture
from gop_core.io.recipes import READING
from gop_core.io.video.cameras import Camera
from gop_core.io.video.clips import Clip, open_clip


class Source:
    """A picture, a clip or a camera.

    It remembers its hash and its last few images, so the file may move during a run.
    """

    def __init__(self, path: Target | io.BytesIO | Camera, reading: int = READING) -> None:
        self.reading, self.is_camera = reading, isinstance(path, Camera)
        if isinstance(path, Camera):
            self._own: Picture | Clip | Camera = path
        else:
            clip = None if reading < 2 or isinstance(path, io.BytesIO) else open_clip(path)
            self._own = clip or Picture(path, exif_colors=reading > 1)
        self.clip = self._own if isinstance(self._own, Clip) else None
        self.name, self.size = "camera" if self.is_camera else self._own.name, self._own.size
        self.fps = None if isinstance(self._own, Picture) else self._own.fps
        self._reading_now = threading.Lock()
        self._recent = lru_cache(maxsize=0 if self.is_camera else 3)(self._read)

    def __reduce__(self) -> tuple[object, ...]:
        """How another process gets this source: by opening the file for itself."""
        return _reopened, (self.name, self.reading)

    @classmethod
    def of(cls, image: ArrayLike) -> Self:
        Pillow.fromarray(as_image(image)).save(file := io.BytesIO(), "PPM")
        return cls(file)

    @property
    def sha256(self) -> str:
        return "" if isinstance(self._own, Camera) else self._own.sha256

    def image(self, size: Size, crop: Crop | None, seconds: Fraction) -> Image:
        """The picture at this size and time, read-only."""
        with self._reading_now:
            return self._recent(size, crop, seconds)

    def reader(self) -> Clip | Camera:
        """A reader with which one run follows a source that moves."""
        assert not isinstance(self._own, Picture)
        return copy(self._own) if isinstance(self._own, Clip) else self._own

    def _read(self, size: Size, crop: Crop | None, seconds: Fraction) -> Image:
        _ = self.sha256  # of the file as it is now
        if not isinstance(self._own, Picture):
            return self._own.images(seconds, [size], crop)[0]
        image = self._own.read(size, crop)
        image.flags.writeable = False
        return image


@lru_cache(maxsize=2)
def _reopened(name: str, reading: int) -> Source:
    """A source in another process, which the tiles of a sheet share."""
    return Source(name, reading)


def files_in(folder: Path) -> list[Path]:
    """A folder's files that are not hidden, in natural order."""
    with naming(folder):
        files = [file for file in folder.iterdir() if file.name[0] != "." and file.is_file()]
    return sorted(files, key=natural_order)


def natural_order(file: Path) -> tuple[list[str | int], str]:
    """A sorting key by which img2 comes before img10, and capitals make no difference."""
    parts = re.split(r"([0-9]+)", file.name.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], file.name

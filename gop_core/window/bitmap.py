"""`Bitmap`: pixels on Java's side, which numpy fills and reads."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gop_core.arrays import Image
from gop_core.io.geometry import Size
from gop_core.threads import in_blocks
from gop_core.window.internals import java_class

_BLOCK = 2**17  # pixels that cross to Java at a time, few enough to stay in the cache
_spare: list[tuple[NDArray[np.uint8], Any]] = []


class Bitmap:
    """A BufferedImage. Java's pixels are ints whose bytes, high to low, are A, R, G, B."""

    def __init__(self, size: Size, *, alpha: bool = False) -> None:
        kind = java_class("java.awt.image.BufferedImage")
        try:
            self.image = kind(*size, kind.TYPE_INT_ARGB if alpha else kind.TYPE_INT_RGB)
        except java_class("java.lang.OutOfMemoryError"):
            raise MemoryError from None
        self.size = size
        self._pixels = self.image.getRaster().getDataBuffer().getData()

    @classmethod
    def of(cls, pixels: NDArray[np.uint8]) -> "Bitmap":
        """From RGB or RGBA."""
        bitmap = cls((pixels.shape[1], pixels.shape[0]), alpha=pixels.shape[2] == 4)
        bitmap.write(pixels)
        return bitmap

    def write(self, pixels: NDArray[np.uint8]) -> None:
        flat = np.ascontiguousarray(pixels).reshape(-1, pixels.shape[2])

        def send(run: slice, bytes_: NDArray[np.uint8], ints: Any) -> None:
            block = flat[run]
            count = len(block)
            if block.shape[1] == 4:
                bytes_[:count, 0], bytes_[:count, 1:] = block[:, 3], block[:, :3]
            else:
                # Four bytes from every third: each pixel, behind a byte that Java ignores.
                bytes_[0, 1:] = block[0]
                words = np.ndarray(count - 1, np.uint32, block, 2, (3,))
                bytes_[1:count].view(np.uint32)[:, 0] = words
            ints.get(0, self._pixels, run.start, count)

        _in_passages(send, flat)

    def read(self) -> Image:
        frame = np.empty((self.size[1], self.size[0], 3), np.uint8)
        flat = frame.reshape(-1, 3)

        def fetch(run: slice, bytes_: NDArray[np.uint8], ints: Any) -> None:
            block = flat[run]
            ints.put(0, self._pixels, run.start, len(block))
            for channel in range(3):
                block[:, channel] = bytes_[: len(block), channel + 1]

        _in_passages(fetch, flat)
        return frame


def _in_passages(work: Callable[[slice, NDArray[np.uint8], Any], None], pixels: Image) -> None:
    """Each block gets a passage: the same memory as numpy's bytes and as Java's ints."""
    import jpype.nio

    def lend(run: slice) -> None:
        try:
            passage = _spare.pop()
        except IndexError:
            memory = bytearray(4 * _BLOCK)
            ints = jpype.nio.convertToDirectBuffer(memory).asIntBuffer()
            passage = np.frombuffer(memory, np.uint8).reshape(-1, 4), ints
        work(run, *passage)
        _spare.append(passage)

    in_blocks(lend, pixels[:, 0], _BLOCK)

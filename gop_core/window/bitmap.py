"""`Bitmap`: pixels on Java's side, which numpy fills and reads."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gop_core.arrays import Image
from gop_core.io.geometry import Size
from gop_core.window.internals import java_class

_BLOCK = 2**17  # pixels that cross to Java at a time, few enough to stay in the cache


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
        bytes_, ints = _passage()
        flat = np.ascontiguousarray(pixels).reshape(-1, pixels.shape[2])
        for start in range(0, len(flat), _BLOCK):
            block = flat[start : start + _BLOCK]
            count = len(block)
            if block.shape[1] == 4:
                bytes_[:count, 0], bytes_[:count, 1:] = block[:, 3], block[:, :3]
            else:
                # Four bytes from every third: each pixel, behind a byte that Java ignores.
                bytes_[0, 1:] = block[0]
                bytes_[1:count].view(np.uint32)[:, 0] = np.ndarray(
                    count - 1, np.uint32, block, 2, (3,)
                )
            ints.get(0, self._pixels, start, count)

    def read(self) -> Image:
        bytes_, ints = _passage()
        frame = np.empty((self.size[1], self.size[0], 3), np.uint8)
        flat = frame.reshape(-1, 3)
        for start in range(0, len(flat), _BLOCK):
            block = flat[start : start + _BLOCK]
            ints.put(0, self._pixels, start, len(block))
            for channel in range(3):
                block[:, channel] = bytes_[: len(block), channel + 1]
        return frame


@cache
def _passage() -> tuple[NDArray[np.uint8], Any]:
    """The same memory as numpy's bytes and as Java's ints, for the one thread that draws."""
    import jpype.nio

    memory = bytearray(4 * _BLOCK)
    return np.frombuffer(memory, np.uint8).reshape(-1, 4), jpype.nio.convertToDirectBuffer(
        memory
    ).asIntBuffer()

"""Pixels on Java's side: bitmaps that numpy fills, and the canvas that py5 draws on."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gop_core.arrays import Image
from gop_core.easel.java import applet, java_class, py5
from gop_core.io.geometry import Size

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

    def attach_to(self, graphics: Any) -> None:
        """Be the pixels of this PGraphics. A method of the same name hides the field from JPype."""
        java_class("processing.core.PGraphics").class_.getField("image").set(graphics, self.image)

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


class Canvas:
    """A frame's worth of pixels apart from the window, so that overlays never touch it."""

    def __init__(self, size: Size, scale: int) -> None:
        self.size, self._scale = size, scale
        self.bitmap = Bitmap(size)
        self._graphics = applet().createGraphics(*size)
        self.bitmap.attach_to(self._graphics)
        self._graphics.beginDraw()  # and never endDraw, which only copies the pixels
        self._graphics.background(0)
        py5.get_current_sketch()._np_pixels = None  # py5 would keep one of the old size

    @contextmanager
    def active(self) -> Iterator[None]:
        """Within this, py5 draws here, in cells."""
        sketch = applet()
        window, sketch.g = sketch.g, self._graphics
        sketch.pixelWidth, sketch.pixelHeight = self.size
        py5.width, py5.height = (side // self._scale for side in self.size)
        self._graphics.resetMatrix()
        self._graphics.scale(float(self._scale))
        try:
            yield
        finally:
            sketch.g = window

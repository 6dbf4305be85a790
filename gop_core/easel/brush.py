"""The brush, and how edits to the cells show before `draw` has seen them."""

import math

import numpy as np
from numpy.typing import NDArray

from gop_core import colorize
from gop_core.arrays import Cells, Image

Cell = tuple[int, int]


def stroke(shape: tuple[int, ...], start: Cell, end: Cell, radius: int) -> Cells:
    """The cells within `radius` of the line from one cell to another."""
    top, left = (max(min(pair) - radius, 0) for pair in zip(start, end, strict=True))
    bottom, right = (
        min(max(ends) + radius + 1, side) for *ends, side in zip(start, end, shape, strict=False)
    )
    rows, columns = np.ogrid[top - start[0] : bottom - start[0], left - start[1] : right - start[1]]
    down, across = end[0] - start[0], end[1] - start[1]
    along = ((rows * down + columns * across) / max(math.hypot(down, across) ** 2, 1)).clip(0, 1)
    covered = np.zeros(shape[:2], bool)
    covered[top:bottom, left:right] = (
        np.hypot(rows - along * down, columns - along * across) <= radius + 0.5
    )
    return covered


def wet_paint(image: Image, cells: Cells, touched: Cells) -> NDArray[np.uint8]:
    """RGBA that shows the touched cells as the artwork would, and is clear elsewhere."""
    paint = np.zeros((*touched.shape, 4), np.uint8)
    paint[touched, :3] = colorize(image, cells)[touched]
    paint[touched, 3] = 255
    return paint

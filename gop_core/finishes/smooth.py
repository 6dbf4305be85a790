"""The smooth finish: a cubic B-spline, whose control points are the cells.

Straight lines between the cells would leave creases. A curve through their very values would ring,
and show the grid around any sharp step. This one stays within its values, and has no corners.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

MARGIN = 2
"""The cells on either side that bend a cell's curve."""


def surface(values: Floats, scale: int) -> Floats:
    """The pixels of these cells, less their margin."""
    rows, width = len(values), values.shape[1] - 2 * MARGIN
    parts = np.empty((scale, rows, width), np.float32)
    _curve([values[:, shift : shift + width] for shift in range(5)], parts)
    wide = np.empty((rows, width, scale), np.float32)
    for place, part in enumerate(parts):  # or numpy's inner loop would be over a cell's few pixels
        wide[:, :, place] = part
    lines, height = wide.reshape(rows, -1), rows - 2 * MARGIN
    pixels = np.empty((height, scale, width * scale), np.float32)
    _curve([lines[shift : shift + height] for shift in range(5)], pixels.swapaxes(0, 1))
    return pixels.reshape(-1, width * scale)


def _curve(five: list[Floats], outs: Floats) -> None:
    """Fill each of a cell's pixels with its own value, pulled towards those on either side."""
    own = five[MARGIN]
    rises = [None if each is own else each - own for each in five]
    for out, pulls in zip(outs, _pulls(len(outs)), strict=True):
        total = own
        for rise, pull in zip(rises, pulls, strict=True):
            if rise is not None and pull:
                total = np.add(total, rise * pull, out=out)


@lru_cache(maxsize=8)
def _pulls(scale: int) -> list[list[float]]:
    """For the middle of each pixel, the weights of five cells, of which the third is its own."""
    apart = abs((np.arange(scale)[:, None] + 0.5) / scale - 0.5 - np.arange(-2, 3))
    far, near = np.maximum(2 - apart, 0), np.maximum(1 - apart, 0)
    return list(((far * far * far - 4 * near * near * near) / 6).tolist())

"""Pixels of three bytes and of four. numpy moves four bytes at once, but three one by one."""

import numpy as np
from numpy.typing import NDArray

Padded = NDArray[np.uint8]
"""Pixels as (count, 4): red, green, blue, and a byte that means nothing."""


def narrow(padded: Padded, out: NDArray[np.uint8]) -> None:
    """Fill contiguous RGB. Each word spills onto the next pixel's red, which is then put right."""
    pixels = out.reshape(-1, 3)
    _words(pixels)[:] = padded[:-1].view(np.uint32)[:, 0]
    pixels[:, 0], pixels[-1] = padded[:, 0], padded[-1, :3]


def pad(pixels: NDArray[np.uint8], out: Padded) -> None:
    """Fill padded pixels from contiguous RGB of (count, 3)."""
    out[:-1].view(np.uint32)[:, 0], out[-1, :3] = _words(pixels), pixels[-1]


def _words(pixels: NDArray[np.uint8]) -> NDArray[np.uint32]:
    """The four bytes that begin at each pixel but the last."""
    return np.ndarray(len(pixels) - 1, np.uint32, pixels, strides=(3,))

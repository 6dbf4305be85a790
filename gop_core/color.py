"""Frames: an image that shows its complementary colors wherever cells live."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gop_core.arrays import Cells, Image, as_cells, as_grid, as_image, check_fractions
from gop_core.threads import in_blocks

_MASKS = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little") * 255
"""For each byte of eight packed cells, 255 for the live ones and 0 for the dead."""


def colorize(image: ArrayLike, cells: ArrayLike, *, out: Image | None = None) -> Image:
    """The image, with 255 - color wherever a cell is alive.

    The image may be a whole multiple of the cells' size, for large cells over a sharp picture.
    Float cells in 0..1 blend that far towards the complement. `out` receives the frame, and
    may be the image itself.

    >>> colorize(np.array([[[10, 20, 30], [10, 20, 30]]], np.uint8), [[False, True]]).tolist()
    [[[10, 20, 30], [245, 235, 225]]]
    """
    pixels, grid = as_image(image), as_grid(cells, "cells")
    height, width = grid.shape
    scale = len(pixels) // height
    if pixels.shape[:2] != (height * scale, width * scale):
        raise ValueError(
            f"an image of shape {pixels.shape} does not fit cells of shape {grid.shape}; "
            "give it the same height and width, or the same whole multiple of both"
        )
    if out is not None and not (
        isinstance(out, np.ndarray) and out.shape == pixels.shape and out.dtype == np.uint8
    ):
        raise ValueError(f"out must be a uint8 array of shape {pixels.shape}")

    direct = (
        out is not None
        and out.flags.c_contiguous
        and (out is pixels or not np.may_share_memory(out, pixels))
    )
    frame = out if out is not None and direct else np.empty(pixels.shape, np.uint8)
    lines = height, scale, -1  # a row of cells covers `scale` lines of bytes
    if grid.dtype.kind == "f":
        check_fractions(grid, "cells")
        _blend(pixels.reshape(lines), grid, frame.reshape(lines))
    else:
        _flip(pixels.reshape(lines), as_cells(grid), frame.reshape(lines))
    if out is None or direct:
        return frame
    out[:] = frame
    return out


def _flip(pixels: Image, cells: Cells, frame: Image) -> None:
    """255 - color is color XOR 255, and a table gives the masks of eight cells at a time."""
    scale = pixels.shape[1]
    table = _MASKS.repeat(3 * scale, axis=1)

    def flip(rows: slice) -> None:
        # numpy is quickest on one long row, which only cells of a single pixel allow.
        count = 1 if scale == 1 else rows.stop - rows.start
        source, out = (part[rows].reshape(count, scale, -1) for part in (pixels, frame))
        packed = np.packbits(cells[rows].reshape(count, -1), axis=1, bitorder="little")
        masks = table.take(packed, axis=0, mode="clip").reshape(count, 1, -1)
        np.bitwise_xor(source, masks[..., : out.shape[2]], out=out)

    in_blocks(flip, pixels, 800_000)


def _blend(pixels: Image, amounts: NDArray[Any], frame: Image) -> None:
    """color + amount * (255 - 2 * color), in 256ths. Products wrap, harmlessly."""
    _, scale, line = pixels.shape

    def blend(rows: slice) -> None:
        steps = (amounts[rows] * np.float32(256) + np.float32(0.5)).astype(np.uint16)
        weights = np.stack([steps] * 3, axis=-1)
        if scale > 1:
            weights = weights.repeat(scale, axis=1)
        span = pixels[rows].astype(np.int16)
        span *= -2
        span += 255
        span *= weights.reshape(-1, 1, line).view(np.int16)
        span += 128
        span >>= 8
        np.add(pixels[rows], span.astype(np.uint8), out=frame[rows])

    in_blocks(blend, pixels, 2**18)

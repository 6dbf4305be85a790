"""Frames: an image that shows ink, or its complementary colors, wherever cells live.

The work is done on lines of bytes, `scale` of them for each row of cells. Whatever is the same
for all of a cell's pixels is worked out for one line, and numpy broadcasts it over the others.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gop_core.arrays import Cells, Image, as_cells, as_grid, as_image, check_fractions
from gop_core.palette import as_color
from gop_core.scaling import masks, widen
from gop_core.threads import in_blocks

Lines = NDArray[np.uint8]
"""Pixels as (rows of cells, lines in each, bytes in a line), or a shape that broadcasts to it."""


def colorize(
    image: ArrayLike, cells: ArrayLike, *, ink: ArrayLike | None = None, out: Image | None = None
) -> Image:
    """The image, with ink wherever a cell is alive, or with 255 - color if there is no ink.

    The image may be a whole multiple of the cells' size, for large cells over a sharp picture.
    `ink` is a color, such as "#ff3300" or (255, 51, 0), or an image of either size. Float cells
    in 0..1 blend that far towards the ink. `out` receives the frame, and may be the image itself.

    >>> image = np.array([[[10, 20, 30], [10, 20, 30]]], np.uint8)
    >>> colorize(image, [[False, True]]).tolist()
    [[[10, 20, 30], [245, 235, 225]]]
    >>> colorize(image, [[0.5, 1.0]], ink="#f00").tolist()
    [[[133, 10, 15], [255, 0, 0]]]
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
    if blends := grid.dtype.kind == "f":
        check_fractions(grid, "cells")
    else:
        grid = as_cells(grid)
    ink_for = _ink_lines(ink, grid.shape, scale)

    direct = (
        out is not None
        and out.flags.c_contiguous
        and (out is pixels or not np.may_share_memory(out, pixels))
        and not (isinstance(ink, np.ndarray) and np.may_share_memory(out, ink))
    )
    frame = out if out is not None and direct else np.empty(pixels.shape, np.uint8)
    source, target = pixels.reshape(height, scale, -1), frame.reshape(height, scale, -1)
    paint, block = (_blend, 600_000) if blends else (_choose, 1_000_000)
    in_blocks(
        lambda rows: paint(source[rows], grid[rows], ink_for(rows), target[rows]), source, block
    )
    if out is None or direct:
        return frame
    out[:] = frame
    return out


def _ink_lines(
    ink: ArrayLike | None, shape: tuple[int, ...], scale: int
) -> Callable[[slice], Lines | None]:
    """A function that gives the ink for some rows of cells."""
    height, width = shape
    if ink is None:
        return lambda rows: None
    if np.ndim(ink) < 2:
        line = np.frombuffer(bytes(as_color(ink, "ink")) * (width * scale), np.uint8)
        return lambda rows: line
    colors = as_image(ink)
    if colors.shape[:2] == shape:
        return lambda rows: widen(colors[rows], scale)[:, None]
    if colors.shape[:2] == (height * scale, width * scale):
        lines = colors.reshape(height, scale, -1)
        return lambda rows: lines[rows]
    raise ValueError(
        f"ink of shape {np.shape(ink)} must be one color, or an image with the height and width "
        f"of the cells, {shape}, or of the image, {height * scale, width * scale}"
    )


def _choose(pixels: Lines, cells: Cells, ink: Lines | None, out: Lines) -> None:
    """Flip the bits in which a pixel differs from its ink: for the complement, all eight."""
    flips = masks(cells, 3 * pixels.shape[1], 255)[:, None]
    if ink is not None:
        unlike = pixels ^ ink
        flips = np.bitwise_and(unlike, flips, out=unlike)
    np.bitwise_xor(pixels, flips, out=out)


def _blend(pixels: Lines, amounts: NDArray[Any], ink: Lines | None, out: Lines) -> None:
    """color * (1 - amount) + ink * amount, in 256ths. Products may wrap, but their sum does not."""
    steps = amounts * np.float32(256)
    steps += 0.5
    weights = widen(steps.astype(np.uint16), 3 * pixels.shape[1])[:, None]
    added = weights * (255 if ink is None else ink)
    added += 128
    if ink is None:  # 255 - color: add the 255 as white ink, and keep that much less of the color
        weights += weights
    mixed = pixels * np.subtract(256, weights, out=weights)
    mixed += added
    np.right_shift(mixed, 8, out=out, casting="unsafe")

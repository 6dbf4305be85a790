"""The packed world: upright strips, one word wide, that overlap their neighbors.

A board is an array of (strips, rows) words, and bit 0 of a word is its leftmost cell. Each
strip owns its middle 56 bits. The 4 at either side are copies of its neighbors' cells, so a
strip can run for 4 generations before it needs to hear from them:

    strip 0   ....mmmm################...####cccc
    strip 1                              cccc########...####cccc
    strip 2                                                 cccc######mmmm.......

Around the world lies a margin (m, and whole rows above and below) that holds whatever the
edges say is there. The kernel therefore never meets an edge.
"""

import numpy as np
from numpy.typing import NDArray

from gop_core.engine.kernel import Words

REACH = 4
"""Cells of overlap and of side margin, and so the generations between two mendings."""
MARGIN = 16
"""Rows of margin above and below."""

_OWNED = 64 - 2 * REACH
_STRIDE = _OWNED // 8
_START = 8  # the bit of strip 0 that holds column 0; whole bytes make packing a plain copy
_MIDDLE = np.array((2**_OWNED - 1) << REACH, np.uint64)
_SHIFT = np.array(_OWNED, np.uint64)
_SIDE = 2**REACH - 1
_REVERSED = np.array([int(f"{bits:04b}"[::-1], 2) for bits in range(_SIDE + 1)], np.uint64)


class Layout:
    """How a world of this shape and these edges lies on a board."""

    def __init__(self, shape: tuple[int, ...], edges: str) -> None:
        self.edges = edges
        self._shape = shape
        # A world smaller than its margins is repeated or reflected, which changes nothing.
        self.height, self._width = (
            size if edges == "dead" else size * -(-least // size)
            for size, least in zip(shape, (MARGIN, REACH), strict=True)
        )
        self.strips = -(-(self._width + REACH) // _OWNED)
        self._end = _START + self._width - _OWNED * (self.strips - 1)  # in the last strip
        self.inside = self._inside() if edges == "dead" else None

    def pack(self, cells: NDArray[np.bool]) -> Words:
        if cells.shape != (self.height, self._width):
            extra = (0, self.height - cells.shape[0]), (0, self._width - cells.shape[1])
            cells = np.pad(cells, extra, "wrap" if self.edges == "wrap" else "symmetric")
        bits = np.packbits(cells, axis=1, bitorder="little")
        rows, strips = self._rows(self.height)
        rows[:, : bits.shape[1]] = bits
        board = np.empty((self.strips, self.height + 2 * MARGIN), np.uint64)
        board[:, MARGIN:-MARGIN] = strips
        self._mend_sides(board[:, MARGIN:-MARGIN])
        self.mend_ends(board)
        return board

    def unpack(self, board: Words) -> NDArray[np.bool]:
        height, width = self._shape
        rows, strips = self._rows(height)
        strips[:] = board[:, MARGIN : MARGIN + height]
        return np.unpackbits(rows, axis=1, count=width, bitorder="little").view(bool)

    def mend_strips(self, words: Words, spare: Words) -> None:
        """Make the overlaps and side margins of these rows right again, after the kernel."""
        _overlap(words, spare)
        self._mend_sides(words)

    def mend_ends(self, board: Words) -> None:
        """Fill the margins above and below."""
        top, bottom = board[:, MARGIN : 2 * MARGIN], board[:, -2 * MARGIN : -MARGIN]
        if self.edges == "dead":
            board[:, :MARGIN] = board[:, -MARGIN:] = 0
        elif self.edges == "wrap":
            board[:, :MARGIN], board[:, -MARGIN:] = bottom, top
        else:
            board[:, :MARGIN], board[:, -MARGIN:] = top[:, ::-1], bottom[:, ::-1]

    def _mend_sides(self, words: Words) -> None:
        if self.edges == "dead":
            return  # the kernel's mask has kept the margins empty
        first, last = words[0], words[-1]
        left, right = first >> _START & _SIDE, last >> self._end - REACH & _SIDE
        if self.edges == "wrap":
            left, right = right, left
        else:
            left, right = _REVERSED[left.view(np.int64)], _REVERSED[right.view(np.int64)]
        first &= 2**64 - 2**_START
        first |= left << _START - REACH
        last &= 2**self._end - 1
        last |= right << self._end
        if self._end < 2 * REACH:  # the margin begins within the overlap
            words[-2] = words[-2] & 2**_OWNED - 1 | last << _OWNED

    def _inside(self) -> Words:
        rows, strips = self._rows(1)
        rows[0] = np.packbits(np.arange(8 * rows.size) < self._width, bitorder="little")
        mask = np.zeros((self.strips, self.height + 2 * MARGIN), np.uint64)
        mask[:, MARGIN:-MARGIN] = strips
        return mask

    def _rows(self, height: int) -> tuple[NDArray[np.uint8], Words]:
        """Empty rows of packed bytes, and the same memory seen as overlapping strips."""
        rows = np.zeros((height, 1 + self.strips * _STRIDE), np.uint8)
        strides = _STRIDE, rows.shape[1]
        return rows[:, 1:], np.ndarray((self.strips, height), "<u8", rows, strides=strides)


def _overlap(words: Words, spare: Words) -> None:
    words &= _MIDDLE
    words[1:] |= np.right_shift(words[:-1], _SHIFT, spare[1:])
    words[:-1] |= np.left_shift(words[1:], _SHIFT, spare[1:])

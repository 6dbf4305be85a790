"""Generations of the whole board, in bands of rows that fit a cache and share out among threads."""

import numpy as np

from gop_core.engine.board import MARGIN, REACH, Layout
from gop_core.engine.formula import Formula
from gop_core.engine.kernel import Kernel, Words
from gop_core.threads import share

_BAND_WORDS = 28_000  # the kernel's arrays then fit a 2 MB cache
_BAND_ROWS = 12 * MARGIN  # any lower, and too much of the work is margin
_THREAD_WORDS = 6_000  # with less, threads wait for the interpreter more than they work
_THREAD_WORK = 120_000  # words times generations that repay handing work to a thread


class Bands:
    """Each band takes MARGIN rows of its neighbors along, and runs that many generations alone."""

    def __init__(self, layout: Layout, formula: Formula, threads: int) -> None:
        self._layout, self._formula = layout, formula
        words = layout.strips * layout.height
        self.threads = max(1, min(threads, words // _THREAD_WORDS))
        count = max(1, min(-(-words // _BAND_WORDS), layout.height // _BAND_ROWS))
        count = -(-count // self.threads) * self.threads
        self._rows = -(-layout.height // count)
        # The last band overlaps the one before, so that one kernel fits them all.
        self._tops = [*range(0, layout.height - self._rows, self._rows), layout.height - self._rows]
        self._kernels: dict[int, tuple[Kernel, Words]] = {}

    def advance(self, board: Words, generations: int) -> Words:
        """A new board, at most MARGIN generations on."""
        new = np.empty_like(board)
        threads = self.threads if board.size * generations >= _THREAD_WORK else 1

        def work(thread: int) -> None:
            for top in self._tops[thread::threads]:
                band = self._run(thread, board, top, generations)
                new[:, MARGIN + top : MARGIN + top + self._rows] = band[:, MARGIN:-MARGIN]

        share(work, range(threads), threads)
        self._layout.mend_ends(new)
        return new

    def _run(self, thread: int, board: Words, top: int, generations: int) -> Words:
        layout = self._layout
        window = np.s_[:, top : top + self._rows + 2 * MARGIN]
        source = board[window]
        if thread not in self._kernels:
            kernel = Kernel(self._formula, source.size, masked=layout.inside is not None)
            self._kernels[thread] = kernel, np.empty(source.shape, np.uint64)
        kernel, spare = self._kernels[thread]
        band: Words = kernel.words.reshape(source.shape)
        band[:] = source
        if kernel.inside is not None and layout.inside is not None:
            kernel.inside.reshape(source.shape)[:] = layout.inside[window]
        for done in range(0, generations, REACH):
            kernel.run(min(REACH, generations - done))
            layout.mend_strips(band, spare)
        return band

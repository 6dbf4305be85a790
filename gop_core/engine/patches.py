"""Generations of only the parts of the board that have not settled.

Nothing travels faster than a cell a generation. So if a word, and the REACH words above and
below it, are as they were REACH generations ago, then the cells that it owns will be the same
again REACH generations on. Still lifes and blinkers, nearly all that Life leaves behind, sleep.
"""

import numpy as np
from numpy.typing import NDArray

from gop_core.engine.board import REACH, Layout
from gop_core.engine.formula import Formula
from gop_core.engine.kernel import Kernel, Words


class Patches:
    """Gathers the words that are awake into one column, runs it, and puts them back."""

    def __init__(self, layout: Layout, formula: Formula) -> None:
        self._layout, self._formula = layout, formula
        self._kernel: Kernel | None = None

    def advance(self, board: Words, changed: NDArray[np.bool], most: float) -> Words | None:
        """A new board, REACH generations on; or None if over `most` of it would have to run.

        `changed` marks the words that differ from REACH generations ago.
        """
        awake = _spread(changed.reshape(-1))
        needed = _spread(awake).nonzero()[0]
        if needed.size > most * board.size:
            return None
        kernel = self._kernel_for(needed.size)
        column = board.take(needed, out=kernel.words[: needed.size], mode="clip")
        if kernel.inside is not None and self._layout.inside is not None:
            self._layout.inside.take(needed, out=kernel.inside[: needed.size], mode="clip")
        kernel.run(REACH)
        unspoiled = awake[needed]
        new = board.copy()
        new.reshape(-1)[needed[unspoiled]] = column[unspoiled]
        self._layout.mend_strips(new, np.empty_like(new))
        self._layout.mend_ends(new)
        return new

    def _kernel_for(self, size: int) -> Kernel:
        """A kernel a little too large, so that it serves again as the patches grow and shrink."""
        slack = size // 32 + 100
        if self._kernel is None or not size <= self._kernel.words.size <= size + 2 * slack:
            masked = self._layout.inside is not None
            self._kernel = Kernel(self._formula, size + slack, masked=masked)
        return self._kernel


def _spread(marks: NDArray[np.bool]) -> NDArray[np.bool]:
    """The marks, and the REACH places before and after each."""
    spread = np.zeros(marks.size + 2 * REACH, bool)
    spread[REACH:-REACH] = marks
    for distance in (1, 2, 4, 1):  # each place now covers 2, 4, 8, then 9 marks
        spread = spread[:-distance] | spread[distance:]
    return spread

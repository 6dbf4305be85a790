"""A packed world that runs only where it has not settled.

Nothing travels faster than a cell a generation. So if a word, and the REACH words above and
below it, are as they were REACH generations ago, then the cells that it owns will be the same
again REACH generations on. Still lifes and blinkers, nearly all that Life leaves behind, sleep.
"""

import numpy as np
from numpy.typing import NDArray

from gop_core.engine.bands import Bands
from gop_core.engine.board import REACH, Layout
from gop_core.engine.formula import formula_for
from gop_core.rules import Rule

Marks = NDArray[np.bool]

_BUSY = 0.6  # with more of the board awake than this, running it all is quicker than choosing
_BUSY_STRETCH = 8 * REACH  # generations before looking again at whether a busy world has calmed


class BitWorld:
    """Boards are never changed in place, so `copy.copy` makes a cheap snapshot of a world.

    The copies share scratch space, and so must stay on one thread.
    """

    def __init__(self, cells: Marks, rule: Rule, edges: str) -> None:
        self._layout = Layout(cells.shape, edges)
        self._bands = Bands(formula_for(rule))
        self._changed: Marks | None = None  # the words unlike REACH generations ago, if known
        self.board = self._layout.pack(cells)
        self.generation = 0

    def cells(self) -> Marks:
        return self._layout.unpack(self.board)

    def advance(self, generations: int) -> None:
        self.generation += generations
        while generations:
            before = self.board
            done = self._stretch(generations)
            self._changed = (self.board != before).reshape(-1) if done == REACH else None
            generations -= done

    def _stretch(self, most: int) -> int:
        """Advance by no more than `most` generations, and say by how many."""
        if self._changed is None or most < REACH:
            return self._run_all(min(most, REACH))
        awake = _spread(self._changed)
        needed = _spread(awake).nonzero()[0]
        if needed.size == 0:
            return most - most % REACH
        if needed.size > _BUSY * awake.size:
            return self._run_all(min(most, _BUSY_STRETCH))
        return self._run_some(needed, awake[needed])

    def _run_all(self, generations: int) -> int:
        inside = self._layout.inside
        for left in range(generations, 0, -REACH):
            words = self._bands.run(self.board.reshape(-1), inside, min(left, REACH))
            self.board = self._layout.mended(words)
        return generations

    def _run_some(self, needed: NDArray[np.intp], unspoiled: Marks) -> int:
        """Gather these words into one column, run it, and put back the unspoiled ones."""
        inside = None if self._layout.inside is None else self._layout.inside.take(needed)
        column = self._bands.run(self.board.take(needed), inside, REACH)
        words = self.board.flatten()
        words[needed[unspoiled]] = column[unspoiled]
        self.board = self._layout.mended(words)
        return REACH


def _spread(marks: Marks) -> Marks:
    """The marks, and the REACH places before and after each."""
    spread = np.zeros(marks.size + 2 * REACH, bool)
    spread[REACH:-REACH] = marks
    for distance in (1, 2, 4, 1):  # each place now covers 2, 4, 8, then 9 marks
        spread = spread[:-distance] | spread[distance:]
    return spread

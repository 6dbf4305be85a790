"""A packed world that runs each stretch of generations the cheapest way."""

import numpy as np
from numpy.typing import NDArray

from gop_core.engine.bands import Bands
from gop_core.engine.board import MARGIN, REACH, Layout
from gop_core.engine.formula import formula_for
from gop_core.engine.patches import Patches
from gop_core.rules import Rule
from gop_core.threads import cores

_BUSY = 0.8  # with more of the board awake than this, bands beat patches even on one thread
_BUSY_BATCHES = 4  # before looking again at whether a busy world has calmed


class World:
    """Boards are never changed in place, so `copy.copy` makes a cheap snapshot of a world.

    The copies share scratch space, and so must stay on one thread.
    """

    def __init__(self, cells: NDArray[np.bool], rule: Rule, edges: str) -> None:
        formula = formula_for(rule)
        self._layout = Layout(cells.shape, edges)
        self._bands = Bands(self._layout, formula, cores())
        self._patches = Patches(self._layout, formula)
        self._changed: NDArray[np.bool] | None = None  # since REACH generations ago, if known
        self.board = self._layout.pack(cells)
        self.generation = 0

    def cells(self) -> NDArray[np.bool]:
        return self._layout.unpack(self.board)

    def advance(self, generations: int) -> None:
        self.generation += generations
        while generations:
            before = self.board
            done = self._stretch(generations)
            self._changed = self.board != before if done == REACH else None
            generations -= done

    def _stretch(self, most: int) -> int:
        """Advance by no more than `most` generations, and say by how many."""
        batches = [min(most, REACH)]
        if self._changed is not None and most >= REACH:
            if not self._changed.any():
                return most - most % REACH
            board = self._patches.advance(self.board, self._changed, _BUSY / self._bands.threads)
            if board is not None:
                self.board = board
                return REACH
            batches = [min(left, MARGIN) for left in range(most, 0, -MARGIN)[:_BUSY_BATCHES]]
        for batch in batches:
            self.board = self._bands.advance(self.board, batch)
        return sum(batches)

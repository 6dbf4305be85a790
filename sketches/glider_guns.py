"""One glider gun fires across the photograph, and each click drops another."""

import numpy as np

from gop_core import PATTERNS, colorize, stamp, step
from gop_core.easel import Easel, py5

RULE = "B3/S23"
EDGES = "dead"
SIZE = "213x120"
SCALE = 6

easel = Easel()


def setup() -> None:
    py5.frame_rate(30)
    height, width = easel.cells.shape
    easel.cells = stamp(easel.cells, PATTERNS["gosper-gun"], height // 3, width // 12)


def draw() -> None:
    easel.show(colorize(easel.backdrop, easel.cells))
    easel.cells = step(easel.cells, rule=RULE, edges=EDGES)


def mouse_pressed() -> None:
    gun = np.rot90(PATTERNS["gosper-gun"], int(easel.rng.integers(4)))  # it may fire any way
    row, column = easel.mouse_cell
    easel.cells = stamp(easel.cells, gun, row - gun.shape[0] // 2, column - gun.shape[1] // 2)


easel.run()

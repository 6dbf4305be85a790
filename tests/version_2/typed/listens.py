"""A fork that reads the mouse in `draw`, so that release 0.2.0 saved every key. It needs only x."""

from gop_core import colorize, seed, step
from gop_core.easel import Easel, py5

easel = Easel()


def setup():
    easel.cells = seed(easel.image, rng=easel.rng)


def draw():
    easel.cells[easel.mouse_cell] = True
    if py5.key == "x":
        easel.cells = ~easel.cells
    easel.show(colorize(easel.backdrop, easel.cells))
    easel.cells = step(easel.cells)


easel.run()

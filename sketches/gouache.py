"""Each newborn cell takes a parent's color, so colonies repaint the photograph, dab by dab."""

import numpy as np

from gop_core import colorize, enlarge, luminance, neighbors, step
from gop_core.easel import Easel, py5

DABS = 40  # fresh dabs of paint each generation
PIGMENT = 18.0  # how far a dab's color strays from the picture's
LOYALTY = 45  # a cell dies on a color that is this unlike its own
RELIEF = 0.5  # how thickly the paint stands
RULE = "B3/S23"
SIZE = "600x420"
SCALE = 2

easel = Easel()
AROUND = np.array([(row, column) for row in (-1, 0, 1) for column in (-1, 0, 1)])


def setup() -> None:
    py5.frame_rate(30)
    easel.state["paint"] = easel.image.copy()
    easel.state["wet"] = np.zeros(easel.cells.shape, np.float32)


def draw() -> None:
    paint, rng, last = easel.state["paint"], easel.rng, np.subtract(easel.cells.shape, 1)
    easel.show(paint)
    for row, column in rng.integers(last + 1, size=(DABS, 2)):
        dab, color = np.s_[row : row + 5, column : column + 5], easel.image[row, column]
        hue = 0.4 * (color - color.mean()) + PIGMENT * (rng.normal(0, 0.5, 3) + rng.normal())
        paint[dab] = (color + hue).clip(0, 255)
        easel.cells[dab] = rng.random(easel.cells[dab].shape) < 0.5
    before, easel.cells = easel.cells, step(easel.cells, rule=RULE, edges="dead")
    born = np.argwhere(easel.cells & ~before)
    around = (born[:, None] + AROUND).clip(0, last)
    pick = (before[*around.T].T * rng.random(around.shape[:2])).argmax(axis=1)
    paint[*born.T] = colors = paint[*around[np.arange(len(born)), pick].T]
    easel.cells[*born.T] = abs(colors.astype(int) - easel.image[*born.T]).mean(axis=1) < LOYALTY


easel.run()

"""Large cells, drawn with py5 as a restless halftone of beads over the sharp photograph."""

import numpy as np

from gop_core import neighbors, seed, step
from gop_core.easel import Easel, py5

THRESHOLD = 0.5  # brighter pixels start alive
NOISE = 0.4  # how far the threshold wanders from pixel to pixel
BEAD = 0.3  # a lone cell's diameter, in cells
SWELL = 0.08  # what each neighbor adds to it
RULE = "day-and-night"
EDGES = "mirror"
SIZE = "80x45"
SCALE = 16

easel = Easel()


def setup() -> None:
    py5.frame_rate(30)
    py5.no_stroke()
    easel.cells = seed(easel.image, threshold=THRESHOLD, noise=NOISE, rng=easel.rng)


def draw() -> None:
    easel.show(easel.backdrop)
    diameters = BEAD + SWELL * neighbors(easel.cells, edges=EDGES)
    for row, column in np.argwhere(easel.cells).tolist():
        py5.fill(*(255 - easel.image[row, column]).tolist())
        py5.circle(column + 0.5, row + 0.5, diameters[row, column])  # py5 draws in cells
    easel.cells = step(easel.cells, rule=RULE, edges=EDGES)


easel.run()

"""Under the microscope: Larger than Life's bugs crawl over the picture, stained and glowing."""

import numpy as np

from gop_core import colorize, enlarge, neighbors, ramp, step
from gop_core.easel import Easel, py5

CROWD = 0.07  # new bugs hatch while less than this share of the cells is alive
SLIME = 14  # generations for a trail to fade to about a third
STAIN = ("#06122b", "#0b4f8a", "#19c2b0", "#c8ff6a", "#ffffff")
RULE = "bugs"
SIZE = "600x420"
SCALE = 2

easel = Easel()


def setup() -> None:
    py5.frame_rate(30)
    easel.state["slime"] = np.zeros(easel.cells.shape, np.float32)


def draw() -> None:
    body = (neighbors(easel.cells) + easel.cells) / np.float32(9)
    halo = neighbors(easel.cells, radius=4) / np.float32(80)
    slime = easel.state["slime"] = np.maximum(easel.state["slime"] * (1 - 1 / max(SLIME, 1)), halo)
    cover = np.maximum(4 * halo, 1.5 * slime).clip(0, 1)
    easel.show(colorize(easel.backdrop, cover, ink=ramp(0.65 * body + 0.45 * slime, STAIN)))

    easel.cells = step(easel.cells, rule=RULE)
    for row, column in easel.rng.integers(body.shape, size=(6 * (body.mean() < CROWD), 2)):
        egg = easel.cells[row : row + 12, column : column + 12]
        egg[:] = easel.rng.random(egg.shape) < 0.5


easel.run()

"""Spores land and take territory, which shows the picture in alien colors until it heals."""

import numpy as np

from gop_core import PATTERNS, colorize, luminance, ramp, stamp, step
from gop_core.easel import Easel, py5

SPORES = 8  # that land at the start
EVERY_NEW = 14  # generations until the next one
HEALING = 170  # generations for abandoned ground to heal
PALETTE = ("#12063a", "#4b1fb8", "#e0329c", "#ffb347", "#f6ffd6")  # for its shadows to its lights
RULE = "B3/S23"
SIZE = "300x210"
SCALE = 4

easel = Easel()


def land() -> None:
    spore = np.rot90(PATTERNS["r-pentomino"], int(easel.rng.integers(4)))
    easel.cells = stamp(easel.cells, spore, *easel.rng.integers(easel.cells.shape))


def setup() -> None:
    py5.frame_rate(30)
    easel.state["held"] = np.zeros(easel.cells.shape, np.float32)  # 1 if just taken, 0 if healed
    easel.state["slow"] = easel.rng.random(easel.cells.shape, np.float32)
    easel.state["before"] = easel.cells
    for _ in range(SPORES):
        land()


def draw() -> None:
    held, after = easel.state["held"], step(easel.cells, rule=RULE)
    held[easel.cells & (after != easel.state["before"]) ] = 1
    held -= 1 / max(HEALING, 1)
    ground = ramp(luminance(easel.image), PALETTE)
    frame = colorize(easel.backdrop, held > 0.35 * easel.state["slow"], ink=ground)
    easel.show(colorize(frame, easel.cells, ink="#7dfff0"))
    easel.state["before"], easel.cells = easel.cells, after & (held > -0.1) | (after & ~easel.cells)
    if easel.generation % max(EVERY_NEW, 1) == 0:
        land()


easel.run()

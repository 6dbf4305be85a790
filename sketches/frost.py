"""The picture lies behind frosted glass. Life is warm, and melts its way across."""

import numpy as np

from gop_core import colorize, enlarge, luminance, neighbors, step
from gop_core.easel import Easel, py5

BREATHS = 1  # warm spots each generation
FREEZING = 120  # generations for the glass to frost over again
THICKNESS = 0.55  # how white the frost is
BLUR = 5  # how far it scatters the picture, in cells
ICE = "#cfe6ff"
RULE = "B3/S23"
SIZE = "400x280"
SCALE = 3

easel = Easel()


def setup() -> None:
    py5.frame_rate(30)
    easel.state["thaw"] = np.zeros(easel.cells.shape, np.float32)
    easel.state["crystals"] = easel.rng.random(easel.cells.shape, np.float32)


def draw() -> None:
    thaw, crystals = easel.state["thaw"], easel.state["crystals"]
    after = step(easel.cells, rule=RULE)
    thaw[after != easel.cells] = 1
    thaw -= 1 / max(FREEZING, 1)
    clear = (4 * neighbors(thaw.clip(0), radius=1) / 8 - crystals).clip(0, 1)
    blurred = neighbors(easel.image, edges="mirror", radius=BLUR) // (4 * BLUR * (BLUR + 1))
    rim = clear - np.roll(clear, (1, 1), (0, 1))
    glass = colorize(blurred.astype(np.uint8), (THICKNESS * (0.8 + 0.3 * crystals) - rim).clip(0, 1), ink=ICE)
    frame = colorize(easel.backdrop, 1 - clear, ink=glass)
    easel.show(colorize(frame, (0.6 * rim).clip(0, 1), ink="#04102a"))
    easel.cells = after & (easel.rng.random(thaw.shape, np.float32) > 0.004)
    for row, column in easel.rng.integers(thaw.shape, size=(BREATHS, 2)):
        spot = easel.cells[row : row + 6, column : column + 6]
        spot[:] = easel.rng.random(spot.shape) < 0.4


easel.run()

"""A long exposure: the picture starts at dusk, and glows for good wherever life has been."""

import numpy as np

from gop_core import seed, step
from gop_core.easel import Easel, py5

THRESHOLD = 0.5  # brighter pixels start alive
NOISE = 0.35  # how far the threshold wanders from pixel to pixel
DUSK = 0.25  # the brightness of places that life has never touched
GLOW = 0.18  # how strongly life lights the film
RULE = "B3/S23"
EDGES = "mirror"

easel = Easel()


def setup() -> None:
    py5.frame_rate(30)
    easel.cells = seed(easel.image, threshold=THRESHOLD, noise=NOISE, rng=easel.rng)
    easel.state["visits"] = np.zeros(easel.cells.shape, np.float32)


def draw() -> None:
    easel.state["visits"] += easel.cells
    light = DUSK + GLOW * np.sqrt(easel.state["visits"])  # like film, it slowly tires
    light = light.repeat(easel.scale, axis=1).repeat(easel.scale, axis=0)
    easel.show((easel.backdrop * np.dstack([light] * 3)).clip(0, 255).astype(np.uint8))
    easel.cells = step(easel.cells, rule=RULE, edges=EDGES)


easel.run()

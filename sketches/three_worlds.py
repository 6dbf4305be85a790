"""Three worlds at once: red, green and blue each turn their own channel, like inks that run."""

import numpy as np

from gop_core import seed, step
from gop_core.easel import Easel, py5

THRESHOLD = 0.48  # stronger colors start alive
NOISE = 0.4  # how far the threshold wanders from pixel to pixel
RULE = "day-and-night"
EDGES = "mirror"
SIZE = "640x360"
SCALE = 2

easel = Easel()


def setup() -> None:
    py5.frame_rate(30)
    # Green is the easel's own world, so the brush paints in that one.
    easel.state["red"], easel.cells, easel.state["blue"] = (
        seed(easel.image[..., channel], threshold=THRESHOLD, noise=NOISE, rng=easel.rng)
        for channel in range(3)
    )


def draw() -> None:
    worlds = easel.state["red"], easel.cells, easel.state["blue"]
    alive = np.dstack(worlds).repeat(easel.scale, axis=1).repeat(easel.scale, axis=0)
    easel.show(easel.backdrop ^ alive * np.uint8(255))  # XOR with 255 gives the complement
    easel.state["red"], easel.cells, easel.state["blue"] = (
        step(world, rule=RULE, edges=EDGES) for world in worlds
    )


easel.run()

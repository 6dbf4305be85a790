"""Two chemicals react and spread: spots in the shadows, stripes between, and holes in the lights."""

import numpy as np

from gop_core import colorize, enlarge, luminance, neighbors
from gop_core.easel import Easel, py5

FEED = 0.04  # Gray and Scott's feed rate
KILL = 0.0615  # their kill rate, in the midtones
TONES = 0.008  # how far it differs from the shadows to the lights
GRAIN = 0.5  # how fast the chemicals spread, and so how wide the stripes are
DRIFT = 0.03  # how fast they flow
DEPTH = 0.6  # how far they lighten and darken the picture
SIZE = "400x280"
SCALE = 3

easel = Easel()


def setup() -> None:
    py5.frame_rate(30)
    easel.state["food"] = np.ones(easel.cells.shape, np.float32)
    easel.state["dye"] = np.zeros(easel.cells.shape, np.float32)
    easel.cells = neighbors(easel.rng.random(easel.cells.shape) < 0.02) > 0


def draw() -> None:
    food, dye = easel.state["food"], easel.state["dye"]
    dye[easel.cells] = 0.4  # the brush adds dye
    easel.cells = np.zeros_like(easel.cells)
    ridges = enlarge(((dye - 0.12) / 0.12).clip(0, 1), easel.scale, smooth=True)
    shade = colorize(easel.backdrop, np.full(dye.shape, DEPTH), ink="#0a0618")
    shine = colorize(easel.backdrop, np.full(dye.shape, DEPTH / 2), ink="#fff6e0")
    easel.show(colorize(shade, ridges, ink=shine))

    light = luminance(easel.image)
    rank = np.interp(light, np.quantile(light[::4, ::4], [0, .25, .5, .75, 1]), [0, .25, .5, .75, 1]).astype(np.float32)
    loss = FEED + KILL + TONES * (0.5 - rank)
    for _ in range(6):
        reacting = food * dye * dye
        food += GRAIN * (neighbors(food, edges="mirror") / 8 - food) - reacting + FEED * (1 - food)
        dye += GRAIN / 2 * (neighbors(dye, edges="mirror") / 8 - dye) + reacting - loss * dye
    for each in (food, dye):
        each[:-1] += DRIFT * (each[1:] - each[:-1])


easel.run()

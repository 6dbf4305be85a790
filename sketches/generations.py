"""Any Generations rule: cells take a while to die, and fleets of ships trail across the picture."""

import numpy as np

from gop_core import colorize, neighbors, ramp, seed
from gop_core.easel import Easel, py5

RULE = "345/2/4"  # survival/birth/states: Star Wars. Try 3457/357/5, 345/24/25 or /2/3
THRESHOLD = "auto"  # brighter pixels start alive
NOISE = 0.6  # how far the threshold wanders from pixel to pixel
OPACITY = 0.9
PALETTE = ("#1a0b4d", "#ff2e88", "#ffffff")  # from nearly dead to alive
EDGES = "wrap"
SIZE = "300x210"
SCALE = 4

easel = Easel()


def setup() -> None:
    py5.frame_rate(30)
    easel.cells = seed(easel.image, threshold=THRESHOLD, noise=NOISE, rng=easel.rng)
    easel.state["dying"] = np.zeros(easel.cells.shape, np.uint8)  # generations left


def draw() -> None:
    *halves, states = (part.lstrip("BSCG") for part in RULE.upper().split("/"))
    survival, birth = halves[::-1] if RULE[0] in "Bb" else halves
    alive, dying, last = easel.cells, easel.state["dying"], int(states) - 1
    life = np.where(alive, last, dying) / np.float32(last)
    easel.show(colorize(easel.backdrop, OPACITY * np.sqrt(life), ink=ramp(life, PALETTE)))
    counts = neighbors(alive, edges=EDGES)
    stays, born = (np.isin(counts, list(map(int, each))) for each in (survival, birth))
    easel.cells = np.where(alive, stays, born & (dying == 0))
    easel.state["dying"] = np.where(alive, ~stays * np.uint8(last - 1), dying - (dying > 0))


easel.run()

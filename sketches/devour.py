"""Colonies eat the picture, and leave behind another one, or nothing at all."""

import numpy as np

from gop_core import blur, luminance, ranks, step
from gop_core.easel import Easel, py5

INTO = ""  # the picture that they leave; with none, they leave the bare background
COLONIES = 8  # at the start
TASTE = 0.8  # how far they follow the picture's lights, and do not just spread
APPETITE = 0.018  # how far Life itself decides what is eaten next
PALETTE = ("#2a0714", "#d0203c", "#ff8a24", "#ffe9a8")  # from the scorch to the living
RULE = "B3/S23"
SIZE = "320x225"
SCALE = 4
STILL_GENERATION = 100

easel = Easel()


def setup() -> None:
    py5.frame_rate(25)
    set_the_table()


def draw() -> None:
    if easel.progress == 0:  # which comes round again in the window
        set_the_table()
    eat()
    show_the_feast()
    live_at_the_front()


def set_the_table() -> None:
    """The ripest cells will go first: mostly those near a colony, and those that are light."""
    nearness = 1 - ranks(distance_to_a_colony())
    lightness = ranks(blur(luminance(easel.image)))
    whim = ranks(blur(blur(easel.rng.random(easel.cells.shape, np.float32), 4), 4))
    easel.state["ripeness"] = nearness + TASTE * lightness + 0.25 * whim
    easel.state["eaten"] = np.zeros(easel.cells.shape, bool)
    easel.state["heat"] = np.zeros(easel.cells.shape, np.float32)


def distance_to_a_colony() -> np.ndarray:
    rows, columns = np.indices(easel.cells.shape)  # each cell's own row, and its own column
    distance = np.full(easel.cells.shape, np.inf)
    for row, column in easel.rng.choice(np.argwhere(food()), COLONIES):
        distance = np.minimum(distance, np.hypot(rows - row, columns - column))
    return distance


def food() -> np.ndarray:
    """All of a photograph, or the shape of a cut-out."""
    return np.array(easel.opacity >= 0.5 * easel.opacity.max())


def eat() -> None:
    """As much is gone as the animation's progress calls for: nothing at 0, and all at 1."""
    ripeness, before = easel.state["ripeness"], easel.state["eaten"]
    ripeness[before] = ripeness.max()  # what is eaten stays eaten
    ripe_enough = np.quantile(ripeness[food()], 1 - easel.progress)
    eaten = (ripeness >= ripe_enough) | (easel.progress == 1)
    if easel.progress > 0:
        easel.state["eaten"] = eaten
        easel.state["heat"][eaten & ~before & food()] += 0.5


def show_the_feast() -> None:
    leftover = easel.load(INTO) if INTO else "none"
    easel.colorize(easel.state["eaten"], ink=leftover, finish="rough")

    vigor = min(1, 30 * easel.progress * (1 - easel.progress))  # 0 at either end
    glow = (1 + 0.5 * easel.loudness) * blur(easel.state["heat"])
    easel.colorize(vigor * glow, ink=PALETTE, finish="smooth")
    easel.colorize(0.7 * vigor * easel.cells, ink=PALETTE[-1], finish="round")


def live_at_the_front() -> None:
    """Life is sown where the eaten meets the whole. It gnaws on ahead, and starves behind."""
    behind = blur(easel.state["eaten"], 3)
    front = (behind > 0.05) & (behind < 0.7) & food()
    vacant = blur(easel.cells, 2) < 0.15
    barren = (behind > 0.95) | (blur(food(), 3) == 0)
    luck = easel.rng.random(behind.shape, np.float32)

    easel.cells = step(easel.cells, rule=RULE, edges="dead")
    easel.cells |= front & vacant & (luck < 0.25)
    easel.cells &= ~(barren & (luck < 0.15))

    easel.state["ripeness"] += APPETITE * blur(easel.cells)
    easel.state["heat"] *= 0.78
    easel.state["heat"][easel.cells] += 0.3


easel.run()

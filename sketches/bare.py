"""The artwork as a bare py5 sketch in module mode: no easel, so no options and no keys."""

import py5

from gop_core import colorize, seed, step
from gop_core.io import SAMPLE, load_image

image = load_image(SAMPLE, (960, 540))  # or load_image("photo.jpg", ...)
cells = seed(image, rng=1)


def settings() -> None:
    py5.size(image.shape[1], image.shape[0])
    py5.pixel_density(1)


def draw() -> None:
    global cells
    py5.set_np_pixels(colorize(image, cells), bands="RGB")
    cells = step(cells, edges="mirror")


py5.run_sketch()

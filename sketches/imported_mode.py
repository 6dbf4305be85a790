"""The artwork in py5's imported mode, for py5-run-sketch and Thonny."""

import gop_core
from gop_core.io import SAMPLE, load_image

photo = load_image(SAMPLE, (960, 540))  # or load_image("photo.jpg", ...)
cells = gop_core.seed(photo, rng=1)


def settings():  # py5 would not recognise these with type annotations
    size(photo.shape[1], photo.shape[0])
    pixel_density(1)


def draw():
    global cells
    set_np_pixels(gop_core.colorize(photo, cells), bands="RGB")
    cells = gop_core.step(cells, edges="mirror")

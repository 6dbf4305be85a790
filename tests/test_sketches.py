"""Every sketch runs on real py5, and its pixels are checked against its idea."""

import numpy as np
import pytest

from gop_core import seed, stamp, step
from gop_core.io import SAMPLE, load_image, load_recipe

import twin
from support import ROOT, error, pixels, same

WITHOUT_EASEL = "bare", "imported_mode"
NAMES = sorted(path.stem for path in (ROOT / "sketches").glob("*.py"))
LAST = 12


def life(image, rule="life", noise=0.25, threshold=0.5, rng=7):
    cells = seed(image, threshold=threshold, noise=noise, rng=rng)
    return [step(cells, generation, rule=rule, edges="mirror") for generation in range(LAST + 1)]


def game_of_pixel(image, frame):
    return same(frame, twin.colorize(image, life(image)[-1]))


def game_of_life(image, frame):
    soup = np.random.default_rng(7).random(image.shape[:2]) < 0.3
    return same(frame, twin.colorize(0 * image, twin.step(soup, LAST)))


def trails(image, frame):
    faded = [cells * 0.975**age for age, cells in enumerate(life(image, noise=0.4)[::-1])]
    return error(frame, twin.colorize(image, np.max(faded, axis=0))) < 0.2


def long_exposure(image, frame):
    light = 0.25 + 0.18 * np.sum(life(image, noise=0.35), axis=0) ** 0.5
    return error(frame, np.minimum(image * light[..., None], 255).astype(int)) < 0.2


def three_worlds(image, frame):
    rng = np.random.default_rng(7)
    worlds = [
        life(image[..., channel], "day-and-night", 0.4, 0.48, rng)[-1] for channel in range(3)
    ]
    return same(frame, np.where(np.dstack(worlds), 255 - image, image))


def perlin(image, frame):
    cells = load_recipe("a.png").cells
    moved = np.mean(cells != life(image, "anneal", 0.4)[-1])
    return same(frame, twin.colorize(image, cells)) and moved > 0.1 and 0.02 < cells.mean() < 0.98


def large_cells(image, frame):
    cells, backdrop = life(image, "day-and-night", 0.4)[-1], load_image(SAMPLE, frame.shape[1])
    middles, corners = np.s_[8::16, 8::16], np.s_[::16, ::16]
    beads = np.where(cells[..., None], 255 - image, backdrop[middles])
    return same(frame[middles], beads) and same(frame[corners], backdrop[corners])


def brians_brain(image, frame):
    states = 2 * seed(image, rng=7)  # 2 fires, 1 rests, 0 is ready
    for _ in range(LAST):
        states = np.where(states, states - 1, 2 * (twin.neighbors(states == 2, "wrap") == 2))
    return error(frame, twin.colorize(image, np.choose(states, [0, 0.75, 1]))) < 0.2


def waves(image, frame):
    now = before = image.astype(float)
    for _ in range(LAST):
        mean = np.dstack([twin.neighbors(now[..., channel], "mirror") for channel in range(3)]) / 8
        now, before = (now + mean - before + 0.002 * (image - now)).clip(0, 255), now
    return error(frame, now.round()) < 0.2 < error(frame, image)


def glider_guns(image, frame):
    cells = stamp(np.zeros(image.shape[:2], bool), "gosper-gun", 30, 13)
    return same(frame, twin.colorize(image, twin.step(cells, LAST)))


@pytest.mark.parametrize("name", [name for name in NAMES if name not in WITHOUT_EASEL])
def test_an_easel_sketch_draws_its_idea(desktop, name):
    scale = 16 if name == "large_cells" else 1
    desktop.export(
        "--sketch",
        name,
        "--size",
        160,
        "--scale",
        scale,
        "--rng",
        7,
        "--generation",
        LAST,
        "-o",
        "a.png",
    )
    assert globals()[name](load_image(SAMPLE, 160), pixels("a.png"))
    desktop.export("--sketch", name, "--like", "a.png", "-o", "b.png")
    assert same(pixels("b.png"), pixels("a.png"))


def test_plain_life_has_five_pixel_cells_and_a_new_soup_at_512(desktop):
    desktop.export("--sketch", "game_of_life", "--generation", 511, "--frames", 2, "-o", "f%d.png")
    old, new = pixels("f0.png"), pixels("f1.png")
    assert same(new, new[::5, ::5].repeat(5, axis=0).repeat(5, axis=1))
    assert old.mean() / 255 < 0.1
    assert new.mean() / 255 == pytest.approx(0.3, abs=0.02)

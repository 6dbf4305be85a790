"""The library's functions. Times are in milliseconds; in brackets, how many times ours."""

from functools import partial
from itertools import islice, product
from pathlib import Path

import numpy as np

from gop_core import RULES, colorize, evolve, find_cycle, seed, step
from gop_core.io import save_animation

import peers
from support import soup
from timing import HD, PHOTOS, UHD, against, header, milliseconds, photograph, row

SIZES = (64, 64), (333, 217), (1280, 720), HD, (2561, 1441), UHD, (7680, 4320)


def starts(size):
    yield from ((name, seed(photograph(size, path), rng=1)) for name, path in PHOTOS.items())
    yield "soup", soup(size[::-1])


def compare(labels, ours, *others):
    time = milliseconds(ours)
    row(*labels, time, *(against(time, other and milliseconds(other)) for other in others))


def frames():
    def work(size):
        image = photograph(size)
        cells = step(seed(image, rng=1), 50)
        large, amounts = (
            cells[::4, ::4].copy(),
            np.random.default_rng(0).random(cells.shape, np.float32),
        )
        yield (
            "`colorize(image, step(cells))`",
            "`np.roll`, `np.where`",
            lambda: colorize(image, step(cells)),
            lambda: peers.where_colorize(image, peers.roll_step(cells)),
        )
        yield (
            "`seed`",
            "floats, `uniform`",
            partial(seed, image, rng=1),
            partial(peers.float_seed, image),
        )
        if size in (HD, UHD):
            yield (
                "`colorize`, 4-pixel cells",
                "`repeat`, `np.where`",
                partial(colorize, image, large),
                partial(peers.where_colorize, image, large),
            )
            yield (
                "`colorize`, float32 cells",
                "float blend",
                partial(colorize, image, amounts),
                partial(peers.blend_colorize, image, amounts),
            )
            yield "`colorize`", "a bare memory copy", partial(colorize, image, cells), image.copy

    header("Work", "Size", "Peer", "Ours", "Theirs")
    for size in SIZES:
        for name, peer, ours, theirs in work(size):
            compare([name, size, peer], ours, theirs)


def one_generation():
    others = {
        "plain numpy": peers.plain_step,
        "`np.roll`": peers.roll_step,
        "numba": peers.numba_step,
        "OpenCV": peers.opencv_step,
        "scipy": peers.scipy_step,
        "CellPyLib": peers.cellpylib_step,
    }
    header("Size", "`step`", *others)
    for size in SIZES:
        cells = soup(size[::-1])
        runs = [
            partial(peer, cells)
            for name, peer in others.items()
            if name != "CellPyLib" or size[0] < 400
        ]
        assert all(np.array_equal(run(), step(cells)) for run in runs)
        compare([size], partial(step, cells), *runs, *[None] * (len(others) - len(runs)))


def long_runs():
    """The peers that skip nothing cost the same each generation, so 1,000 of theirs are timed."""
    header(
        "Generations",
        "Size",
        "Start",
        "`step`",
        "plain numpy",
        "numba",
        "bgolly, torus",
        "bgolly, open plane",
    )
    for generations, size in product((100, 10_000), (HD, UHD)):
        for name, cells in starts(size):
            ours, timed = milliseconds(partial(step, cells, generations)), min(generations, 1000)
            flat = [
                milliseconds(partial(peer, cells, timed)) * generations / timed
                for peer in (peers.plain_step, peers.numba_step)
            ]
            torus = (
                peers.bgolly_milliseconds(cells, generations, torus=True)
                if generations == 100
                else None
            )
            plane = peers.bgolly_milliseconds(cells, generations, torus=False)
            row(
                f"{generations:,}",
                size,
                name,
                ours,
                *(against(ours, time) for time in (*flat, torus, plane)),
            )


def cycles():
    header(
        "Start, 1920x1080",
        "Edges",
        "Repeats from",
        "Period",
        "`step` that far",
        "`find_cycle`",
        "`evolve`, every 100",
    )
    for (name, cells), edges in product(starts(HD), ("mirror", "wrap")):
        start, period = find_cycle(cells, edges=edges, limit=10**6)
        ours = milliseconds(partial(step, cells, start + period, edges=edges))
        finding = milliseconds(partial(find_cycle, cells, edges=edges, limit=10**6))
        evolving = milliseconds(
            partial(last, partial(evolve, cells, every=100, edges=edges), (start + period) // 100)
        )
        row(name, edges, start, period, ours, against(ours, finding), against(ours, evolving))


def last(make, index):
    return next(islice(make(), index, None))


def rules():
    cells, rng = soup(HD[::-1]), np.random.default_rng(0)
    random = [
        "B{}/S{}".format(*("".join(map(str, np.flatnonzero(rng.random(9) < 0.5))) for _ in "BS"))
        for _ in range(200)
    ]
    life = milliseconds(partial(step, cells, 100))
    header("100 generations of soup, 1920x1080", "Slowest", "Life", "That rule")
    for name, group in [
        ("the named rules", RULES.values()),
        ("200 random rules", random),
        ("the longest formula of all", ["B047/S02567"]),
    ]:
        time, rule = max(
            (milliseconds(partial(step, cells, 100, rule=rule), 0), rule) for rule in group
        )
        row(name, rule, life, against(life, time))


def animations():
    header("60 frames", "Size", "Peer", "Ours", "Theirs", "Our MB", "Their MB")
    writers = [
        ("gif", "Pillow", peers.pillow_animation),
        ("webp", "Pillow", peers.pillow_animation),
        ("mp4", "imageio-ffmpeg", peers.piped_mp4),
    ]
    for size, (suffix, name, peer) in product([(1280, 720), HD, UHD], writers):
        if size == (1280, 720) or suffix != "webp":
            image = photograph(size)
            clip = [colorize(image, cells) for cells in islice(evolve(seed(image, rng=1)), 60)]
            ours = milliseconds(partial(save_animation, f"ours.{suffix}", clip))
            theirs = milliseconds(partial(peer, f"theirs.{suffix}", clip))
            sizes = [Path(f"{whose}.{suffix}").stat().st_size / 1e6 for whose in ("ours", "theirs")]
            row(suffix.upper(), size, name, ours, against(ours, theirs), sizes[0], against(*sizes))


PARTS = {
    "frames": frames,
    "generation": one_generation,
    "runs": long_runs,
    "cycles": cycles,
    "rules": rules,
    "animations": animations,
}

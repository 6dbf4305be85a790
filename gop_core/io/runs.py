"""A run is a world on its way through the generations: plain Life here, a sketch in the easel."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol

from gop_core import colorize, seed
from gop_core.arrays import Image
from gop_core.io.errors import say
from gop_core.io.plans import Plan
from gop_core.io.recipes import Arrays, Recipe, checksum
from gop_core.life import new_world


class Run(Protocol):
    @property
    def plan(self) -> Plan: ...

    @property
    def generation(self) -> int: ...

    def arrays(self) -> Arrays:
        """A copy of the cells, and of all else that this generation's frame is made from."""

    def advance(self, most: int) -> None:
        """Move on by at least one generation, and at most this many."""

    def frame(self) -> Image:
        """This generation's frame. Drawing it may move the run on by one."""

    def sign(self, recipe: Recipe, frame: Image) -> Recipe:
        """The recipe as this run would have it saved with this frame."""


class LifeRun:
    """The original look, with no need of py5, and free to leap."""

    def __init__(self, plan: Plan) -> None:
        self.plan, options = plan, plan.options
        if plan.saved is not None and plan.saved.cells is not None:
            cells, start = plan.saved.cells, plan.saved.generation
        else:
            seeded = seed(
                plan.image,
                threshold=options["threshold"],
                noise=options["noise"],
                rng=options["rng"],
            )
            cells, start = plan.first_cells(seeded), 0
        self._world = new_world(cells, options["rule"], options["edges"])
        self._world.generation = start

    @property
    def generation(self) -> int:
        return self._world.generation

    def arrays(self) -> Arrays:
        return {"cells": self._world.cells()}

    def advance(self, most: int) -> None:
        # Leaps are short enough for a progress bar, and grow as worlds settle.
        self._world.advance(min(most, 256 * (1 + self.generation // 4096)))

    def frame(self) -> Image:
        return colorize(self.plan.backdrop, self._world.cells())

    def sign(self, recipe: Recipe, frame: Image) -> Recipe:
        return recipe


def seek(run: Run, generation: int, report: Callable[[int], object]) -> None:
    """Advance to the first generation wanted. A replay that has strayed says so."""
    saved = run.plan.saved
    if (
        saved is not None
        and saved.cells is None
        and run.generation <= saved.generation <= generation
    ):
        advance(run, saved.generation, report)
        if checksum(run.arrays()["cells"]) != saved.checksum:
            say(
                "the cells could not be made to match the recipe's checksum: "
                "the run was brushed or "
                "changed on the way, or the picture decodes differently here; a PNG keeps its cells"
            )
    advance(run, generation, report)


def advance(
    run: Run, generation: int, report: Callable[[int], object] = lambda generation: None
) -> None:
    while run.generation < generation:
        run.advance(generation - run.generation)
        report(run.generation)


@contextmanager
def progress(total: int | None, unit: str, start: int = 0) -> Iterator[Callable[[int], object]]:
    """A function to call with how far the work has got. Long work on a terminal gets a bar."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from tqdm import tqdm

    with tqdm(
        total=total, initial=start, unit=f" {unit}", delay=0.3, leave=False, miniters=0
    ) as bar:
        yield lambda done: bar.update(done - bar.n)

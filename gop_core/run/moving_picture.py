"""`Feed`: a moving picture, frame by frame, and the life that springs up where it moves."""

from typing import NamedTuple

import numpy as np

from gop_core import seed
from gop_core.arrays import Cells, Image
from gop_core.motion import LEVEL, changed
from gop_core.options.table import Values
from gop_core.run.plan import Plan


class Sight(NamedTuple):
    generation: int
    image: Image
    backdrop: Image
    motion: Cells


class Feed:
    """A clip's sight depends on its generation alone, however the run got there."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._reader = plan, plan.source.reader()
        self._last: Sight | None = None

    def sight(self, generation: int) -> Sight:
        plan, last = self._plan, self._last
        if last and last.generation == generation:
            return last
        before = last.image if last and last.generation == generation - 1 else None
        if before is None and generation:
            [before] = self._read(generation - 1, [plan.size])
        image, backdrop = self._read(generation, [plan.size, plan.drawing_size])
        level = LEVEL if plan.options.motion is None else plan.options.motion
        motion = (
            np.zeros(image.shape[:2], bool) if before is None else changed(before, image, level)
        )
        self._last = Sight(generation, image, backdrop, motion)
        return self._last

    def _read(self, generation: int, sizes: list[tuple[int, int]]) -> list[Image]:
        return self._reader.images(self._plan.time_of(generation), sizes, self._plan.options.crop)


def reseeded(cells: Cells, sight: Sight, values: Values) -> Cells:
    """The cells, seeded afresh by the artwork's rule wherever the picture has moved."""
    if not (moved := np.flatnonzero(sight.motion)).size or np.shape(cells) != sight.motion.shape:
        return cells
    rule = {name: values[name] for name in ("threshold", "noise") if name in values}
    rng = np.random.Generator(np.random.PCG64([values["rng"], sight.generation]))
    cells = np.array(cells, order="C")
    cells.reshape(-1)[moved] = seed(sight.image.reshape(1, -1, 3).take(moved, 1), rng=rng, **rule)[
        0
    ]
    return cells

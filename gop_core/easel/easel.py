"""`Easel`: all that a sketch sees."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gop_core.arrays import Cells, Image, as_image
from gop_core.easel.request import read_request
from gop_core.easel.script import Script
from gop_core.io.errors import GopError, behave_as_a_command, plain_exit
from gop_core.io.plans import Plan

if TYPE_CHECKING:
    from gop_core.easel.canvas import Canvas

RELOADING = "__easel_reloading__"
"""In a sketch's globals while it is being reloaded: a function that adopts its new easel."""


class Easel:
    """Reads the sketch's constants and the command line, loads the picture, and runs the sketch."""

    image: Image
    """The picture, one pixel a cell."""
    backdrop: Image
    """The same picture at `scale` pixels a cell."""
    cells: Cells
    """The world. The sketch seeds and steps it, and the brush paints it."""
    state: dict[str, NDArray[Any]]
    """Whatever else the look remembers. A saved PNG keeps it."""
    rng: np.random.Generator
    """Fresh before each `setup`."""
    generation: int
    """0 during `setup` and the first `draw`."""
    scale: int
    """Pixels a cell."""
    mouse_cell: tuple[int, int] = (0, 0)
    """The row and column under the mouse, always inside the world."""

    _canvas: "Canvas | None" = None

    def __init__(self) -> None:
        self._namespace = sys._getframe(1).f_globals
        self._adopt: Callable[[Easel, Script], Plan] | None = self._namespace.get(RELOADING)
        if self._adopt is not None:
            self._script = Script(Path(self._namespace["__file__"]))
            plan = self._adopt(self, self._script)
        else:
            with plain_exit():
                if "__file__" not in self._namespace:
                    raise GopError(
                        "an Easel runs a sketch file; in a notebook, use gop_core itself"
                    )
                behave_as_a_command()
                self._script = Script(Path(self._namespace["__file__"]))
                self._request = read_request(self._script, sys.argv[1:])
                plan = self._request.plan
        self._reset(plan)

    def show(self, frame: ArrayLike) -> None:
        """Put a frame on the canvas: one of the backdrop's size, or of the image's, to enlarge."""
        if self._canvas is None:
            raise RuntimeError("easel.show belongs inside setup or draw")
        pixels = as_image(frame)
        width, height = self._canvas.size
        if self.scale > 1 and pixels.shape[:2] == (height // self.scale, width // self.scale):
            pixels = pixels.repeat(self.scale, axis=1).repeat(self.scale, axis=0)
        if pixels.shape[:2] != (height, width):
            raise ValueError(
                f"a frame has the shape of easel.backdrop or easel.image, not {pixels.shape}"
            )
        self._canvas.bitmap.write(pixels)

    def run(self) -> None:
        """Open the window, or write the file that -o names. Returns when that is over."""
        if self._adopt is None:
            from gop_core.easel.stage import perform

            perform(self, self._request)

    def _reset(self, plan: Plan) -> None:
        """Be as a sketch may expect before `setup`."""
        self.image, self.backdrop, self.scale = plan.image.copy(), plan.backdrop.copy(), plan.scale
        self.cells = np.zeros(self.image.shape[:2], bool)
        self.state, self.generation = {}, 0
        self.rng = np.random.default_rng(plan.options["rng"])
        self._script.assign(self._namespace, self._script.values(plan))

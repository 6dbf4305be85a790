"""A sketch as a run: its `setup` and `draw`, called generation by generation."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from gop_core import colorize
from gop_core.arrays import Image
from gop_core.easel.canvas import Canvas
from gop_core.easel.java import py5
from gop_core.io.errors import GopError
from gop_core.io.plans import ARTWORK, Plan
from gop_core.io.recipes import Arrays, Recipe

if TYPE_CHECKING:
    from gop_core.easel.easel import Easel


class Performance:
    """Making one runs `setup`. `poll` is called before each `draw`, and may raise to stop."""

    def __init__(self, easel: "Easel", plan: Plan, poll: Callable[[], None]) -> None:
        self.easel, self.plan, self._poll = easel, plan, poll
        self.script = easel._script
        self.canvas = easel._canvas = Canvas(plan.frame_size, plan.scale)
        easel._reset(plan)
        py5.random_seed(plan.options["rng"])
        py5.noise_seed(plan.options["rng"])
        py5.os_noise_seed(plan.options["rng"])
        self.call("setup")
        if plan.saved is not None and plan.saved.cells is not None:
            self._resume(plan.saved, plan.saved.cells)
        else:
            easel.cells = plan.first_cells(np.asarray(easel.cells))

    @property
    def generation(self) -> int:
        return self.easel.generation

    def defines(self, name: str) -> bool:
        return callable(self.easel._namespace.get(name))

    def call(self, name: str, event: object = None) -> None:
        """Call the sketch's function of this name, if it has one."""
        if self.defines(name):
            function = self.easel._namespace[name]
            wants_event = event is not None and inspect.signature(function).parameters
            py5.frame_count = 0 if name == "setup" else self.generation + 1
            with self.canvas.active():
                function(*([event] if wants_event else []))

    def retune(self, plan: Plan) -> None:
        """Carry on under other constants."""
        self.plan = plan
        self.script.assign(self.easel._namespace, self.script.values(plan))

    def arrays(self) -> Arrays:
        state = {f"state.{name}": np.array(value) for name, value in self.easel.state.items()}
        places = {name: _place_of(generator) for name, generator in self._generators().items()}
        return {"cells": np.array(self.easel.cells), **state, **places}

    def advance(self, most: int = 1) -> None:
        self._poll()
        self.call("draw")
        self.easel.generation += 1

    def frame(self) -> Image:
        self.advance()
        return self.canvas.bitmap.read()

    def sign(self, recipe: Recipe, frame: Image) -> Recipe:
        """The original, edited in place, is a fork that `gop render` must not take for its own."""
        if recipe.sketch != ARTWORK.name:
            return recipe
        plain = not recipe.constants and np.array_equal(
            frame, colorize(self.plan.backdrop, recipe.arrays["cells"])
        )
        return recipe if plain else replace(recipe, sketch=self.script.path.name)

    def _resume(self, saved: Recipe, cells: Any) -> None:
        easel = self.easel
        easel.cells, easel.generation = cells.copy(), saved.generation
        if (
            Path(saved.sketch).stem != self.script.path.stem
            and saved.state.keys() != easel.state.keys()
        ):
            return  # another look's memory means nothing to this one
        for name, array in saved.state.items():
            self._restore(name, array)
        for name, generator in self._generators().items():
            if saved.arrays.get(name, cells).shape == (6,):
                _move_to(generator, saved.arrays[name].tolist())

    def _restore(self, name: str, saved: NDArray[Any]) -> None:
        easel = self.easel
        fresh = np.asarray(easel.state.pop(name, None))
        if fresh.shape != saved.shape and fresh.shape[:2] == easel.backdrop.shape[:2]:
            raise GopError(
                f"easel.state[{name!r}] has the size of the frame, "
                "so it fits only the --scale that it was saved at"
            )
        others = easel.image, easel.backdrop, *easel.state.values()
        alike = (fresh.shape, fresh.dtype, fresh.flags.writeable) == (
            saved.shape,
            saved.dtype,
            True,
        )
        if alike and not any(np.may_share_memory(fresh, other) for other in others):
            fresh[...] = saved  # in place, since the sketch may hold it in a global too
        else:
            fresh = saved.copy()
        easel.state[name] = fresh if fresh.ndim else fresh.item()

    def _generators(self) -> dict[str, np.random.PCG64]:
        both = {"rng": self.easel.rng.bit_generator, "random": py5.np_random.bit_generator}
        return {name: bits for name, bits in both.items() if isinstance(bits, np.random.PCG64)}


def _place_of(generator: np.random.PCG64) -> Any:
    state = generator.state
    halves = (*divmod(state["state"]["state"], 2**64), *divmod(state["state"]["inc"], 2**64))
    return np.array([*halves, state["has_uint32"], state["uinteger"]], np.uint64)


def _move_to(generator: np.random.PCG64, place: list[int]) -> None:
    generator.state = {
        "bit_generator": "PCG64",
        "state": {"state": place[0] << 64 | place[1], "inc": place[2] << 64 | place[3]},
        "has_uint32": place[4],
        "uinteger": place[5],
    }

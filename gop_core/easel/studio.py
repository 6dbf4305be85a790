"""A performance that someone is watching: what is on show, and the edits and copies made of it."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from gop_core.arrays import Cells
from gop_core.easel.brush import Cell, stroke, wet_paint
from gop_core.easel.canvas import Bitmap
from gop_core.easel.keeping import Recording, free_name
from gop_core.easel.performance import Performance
from gop_core.easel.repeats import RepeatWatch
from gop_core.io.options import MOTION_DEFAULTS
from gop_core.io.plans import Plan
from gop_core.io.recipes import Recipe
from gop_core.io.write.stills import save_image


class Studio:
    """Making one draws the first frame. `tell` passes a message on to whoever is watching."""

    def __init__(self, performance: Performance, tell: Callable[[str], None]) -> None:
        self.performance, self._tell = performance, tell
        self.repeats = RepeatWatch()
        self.recording: Recording | None = None
        self.draw()

    def draw(self) -> None:
        """Show the next generation, and keep what its frame was made from."""
        performance = self.performance
        shown = performance.plan, performance.generation, performance.arrays()
        performance.advance()
        self._plan, self.generation, self._arrays = shown
        self._touched: Cells | None = None
        self._wet: Bitmap | None = None
        if not performance.easel.state or self._arrays["cells"].any():  # or it lives in its state
            self.repeats.see(self._arrays["cells"])
        if self.recording:
            recording, self.recording = self.recording, None  # unless it is still sound
            recording.add(performance.canvas.bitmap.read())
            self.recording = recording

    @property
    def population(self) -> int:
        return int(np.count_nonzero(self._arrays["cells"]))

    def paint(self, start: Cell, end: Cell, radius: int, *, alive: bool) -> None:
        easel = self.performance.easel
        covered = stroke(easel.cells.shape, start, end, radius)
        easel.cells = np.array(easel.cells)  # the sketch may keep the old array as its past
        easel.cells[covered] = alive
        self._touch(covered)

    def forward(self, name: str, event: object) -> None:
        """Pass an event to the sketch, and notice what it does to the cells."""
        if self.performance.defines(name):
            easel = self.performance.easel
            before = np.array(easel.cells)
            self.performance.call(name, event)
            if before.shape == np.shape(easel.cells) and (changed := before != easel.cells).any():
                self._touch(changed)

    def retune(self, plan: Plan) -> None:
        self.performance.retune(plan)
        self.repeats = RepeatWatch()

    def wet_paint(self) -> Bitmap | None:
        """The edits that no `draw` has shown yet."""
        easel = self.performance.easel
        if (
            self._wet is None
            and self._touched is not None
            and self._touched.shape == easel.image.shape[:2]
        ):
            self._wet = Bitmap.of(wet_paint(easel.image, easel.cells, self._touched))
        return self._wet

    def save_still(self) -> None:
        if self._touched is not None or self._plan is not self.performance.plan:
            self.draw()  # or the file would lack the strokes and nudges made since
        frame = self.performance.canvas.bitmap.read()
        recipe = self.performance.sign(self._recipe(self._plan), frame)
        path = free_name(recipe, ".png")
        save_image(path, frame, dpi=self._plan.options.get("dpi"), recipe=recipe, replace=False)
        self._tell(f"saved {path}: generation {self.generation}, rng {self._plan.options['rng']}")

    def start_recording(self) -> None:
        fps = (MOTION_DEFAULTS | self._plan.options)["fps"]
        options = self._plan.options | {
            "scale": self._plan.scale,
            "fps": fps,
            "every": 1,
            "intro": 0,
        }
        frame = self.performance.canvas.bitmap.read()
        recipe = self._recipe(replace(self._plan, options=options), motion=True)
        recording = Recording(self.performance.sign(recipe, frame), fps)
        recording.add(frame)
        self.recording = recording
        self._tell(f"recording {recording.path}")

    def stop_recording(self) -> None:
        recording, self.recording = self.recording, None
        if recording:
            recording.finish()
            self._tell(f"saved {recording.path}: {recording.frames} frames")

    def _recipe(self, plan: Plan, *, motion: bool = False) -> Recipe:
        return plan.recipe(self.generation, self._arrays, motion=motion)

    def _touch(self, cells: Cells) -> None:
        self._touched = cells if self._touched is None else self._touched | cells
        self._wet, self.repeats = None, RepeatWatch()

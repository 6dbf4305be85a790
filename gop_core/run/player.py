"""`Player`: a plan being run, edits and all. Every frame comes from one."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from gop_core import colorize, stamp
from gop_core.arrays import Image
from gop_core.life import new_world
from gop_core.options.table import Values
from gop_core.run.edits import Edit, Event, Overwrite, Stroke, Tune
from gop_core.run.inputs import Input
from gop_core.run.memory import Memory, fingerprint
from gop_core.run.moving_picture import Feed, reseeded
from gop_core.run.plan import Plan
from gop_core.run.program import Program
from gop_core.run.reporter import Progress
from gop_core.run.snapshot import Snapshot
from gop_core.sketch.code import DRAWING


class Checkpoint(NamedTuple):
    """A snapshot that is fuller than a file's, and that only its own player can go back to."""

    generation: int
    memory: Memory
    style: object
    tuned: Values


class Player:
    """Making one loads the sketch and runs its `setup`."""

    drawn: Snapshot
    """What the last frame was made from."""

    def __init__(self, plan: Plan, *, rehearsal: bool = False) -> None:
        self.plan, self.edits = plan, list(plan.edits)
        self.applied = 0
        """How many of the edits have been made."""
        self.generation = 0
        """The next to be drawn."""
        self.tuned: Values = {}
        self.ended = False
        """Whether the sketch has said that its last frame is the last."""
        self._framed: tuple[Image, Image] | None = None  # the canvas as it last was, and its frame
        self._feed = Feed(plan) if plan.moves else None
        self._followed: int | None = None
        self.backdrop = plan.backdrop
        """The untouched picture beneath the last frame."""
        self.program = Program(plan, rehearsal=rehearsal)
        self.easel = self.program.easel
        self.program.call("setup")
        self.program.covered = False
        if plan.pattern is not None:
            (width, height), (rows, columns) = plan.size, plan.pattern.cells.shape
            empty = np.zeros((height, width), bool)
            corner = (height - rows) // 2, (width - columns) // 2
            self.easel.cells = stamp(empty, plan.pattern, *corner)

    @property
    def values(self) -> Values:
        return self.plan.values | self.tuned

    def frame(self) -> Image:
        """What is on the canvas, masked and cut to size. It must not be changed."""
        plan, drawing = self.plan, self.program.surface.read()
        if self._framed is None or drawing is not self._framed[0]:
            inside = plan.inside
            masked = drawing if inside is None else colorize(self.backdrop, inside, ink=drawing)
            self._framed = drawing, plan.framed(masked)
        return self._framed[1]

    def draw(self) -> None:
        program = self.program
        before = self.snapshot()
        program.covered, program.frame_count = False, self.generation + 1
        for name in DRAWING[self.generation == 0 :]:  # py5 has no update before the first frame
            program.call(name)
        self.drawn = before
        if self.generation < self.plan.known:
            program.wish = None
        self.ended = program.wish in ("pause", "exit")
        self._move_to(self.generation + 1)

    def seek(self, generation: int, progress: Progress = lambda done: None) -> None:
        """Go on until this generation is the next to be drawn, or the sketch ends."""
        shortcut = self.plan.shortcut
        if shortcut and self.generation < shortcut.generation <= generation:
            self.restore(shortcut)
        while self.generation < generation and not self.ended:
            if self.plan.leaps:
                self._leap(generation)
            else:
                self.draw()
            progress(self.generation)

    def frames(
        self, generations: Iterable[int], progress: Progress = lambda done: None
    ) -> Iterator[Image]:
        """These generations' frames. If the sketch ends sooner, its last frame is the last."""
        for generation in generations:
            self.seek(generation, progress)
            if not self.ended:
                self.draw()
            yield self.frame()
            if self.ended:
                return

    def catch_up(self) -> None:
        """Make the edits that are due before the next `draw`, and follow a video."""
        for edit in self.edits[self.applied : self._count_until(self.generation)]:
            self.applied += 1
            self.apply(edit)
        if self._feed and self._followed != self.generation:
            sight, self._followed = self._feed.sight(self.generation), self.generation
            self.program.see(sight.image, sight.backdrop, sight.motion)
            self.easel.cells = reseeded(self.easel.cells, sight, self.values)
            self.backdrop, self._framed = sight.backdrop, None
        if (inside := self.plan.inside) is not None:
            self.easel.cells = self.easel.cells * inside

    def apply(self, edit: Edit) -> None:
        program, easel = self.program, self.easel
        match edit:
            case Stroke():
                easel.cells = np.array(easel.cells)  # the sketch may keep the old array as its past
                easel.cells[edit.covers(easel.cells.shape)] = edit.alive
            case Tune(_, name, value):
                self.tuned = self.tuned | {name: value}
                program.retune(self.values, name)
            case Event(_, handler, input):
                before = self._constants()
                program.senses.give(input)
                program.call(handler)
                self.tuned = self.tuned | dict(self._constants().items() - before.items())
            case Overwrite(_, arrays):
                program.take_arrays(arrays)

    def snapshot(self) -> Snapshot:
        self.catch_up()
        return Snapshot(self.generation, self.program.arrays())

    def restore(self, snapshot: Snapshot) -> None:
        """Jump ahead. Of the edits on the way, the snapshot has all but the new values."""
        for edit in self.edits[self.applied : self._count_until(snapshot.generation)]:
            if isinstance(edit, Tune):
                self.apply(edit)
        self.program.take_arrays(snapshot.arrays)
        self._land(snapshot.generation)

    def checkpoint(self) -> Checkpoint:
        self.catch_up()
        program = self.program
        things = program.holdings(), None if program.covered else program.surface.read()
        return Checkpoint(self.generation, Memory(things), program.surface.style, self.tuned)

    def return_to(self, checkpoint: Checkpoint) -> None:
        held, frame = checkpoint.memory.recall()
        self.program.take_holdings(held)
        if frame is not None:
            self.program.surface.write(frame)
        self.program.surface.style, self.tuned = checkpoint.style, checkpoint.tuned
        self._land(checkpoint.generation)

    def fingerprint(self) -> str:
        """Of all that the sketch remembers, but for the canvas."""
        return fingerprint(self.program.holdings(), whole=True)

    def _leap(self, generation: int) -> None:
        """Leaps are short enough for a progress bar, and grow as worlds settle."""
        self.catch_up()
        stops = [edit.generation for edit in self.edits[self.applied : self.applied + 1]]
        stop = min(generation, self.generation + 1024 * (1 + self.generation // 4096), *stops)
        rule, edges = self.values["rule"], self.values["edges"]
        world = new_world(self.easel.cells, rule, edges, self.plan.inside)
        world.advance(stop - self.generation)
        self.easel.cells = world.cells()
        self._move_to(stop)

    def _land(self, generation: int) -> None:
        self.applied = self._count_until(generation)
        events = (edit for edit in reversed(self.edits[: self.applied]) if isinstance(edit, Event))
        self.program.senses.give(next((event.input for event in events), Input()))
        self.program.wish, self.ended, self._followed = None, False, None
        self._move_to(generation)

    def _move_to(self, generation: int) -> None:
        self.generation = self.easel.generation = self.program.frame_count = generation

    def _count_until(self, generation: int) -> int:
        return bisect_right(self.edits, generation, key=lambda edit: edit.generation)

    def _constants(self) -> Values:
        """Those of the sketch's own that a key might set to another plain value."""
        now = ((name, self.program.namespace.get(name)) for name in self.plan.constants)
        return {name: value for name, value in now if type(value) in (bool, int, float, str)}

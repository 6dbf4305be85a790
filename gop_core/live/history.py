"""`History`: a run that can be taken back to any of its generations."""

from bisect import bisect_right
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from gop_core.io.recipes import crc
from gop_core.run.edits import Edit
from gop_core.run.plan import Plan
from gop_core.run.player import Checkpoint, Player
from gop_core.run.reporter import Progress

MOST_BYTES = 256 * 2**20
"""In checkpoints."""
_MOST_CHECKPOINTS, _SPACING = 256, 8
_RECENT = 1800  # a minute at 30 frames a second, within which checkpoints are spread evenly
_MOST_MARKS = 50_000


class History:
    """Replaying is the truth. Checkpoints make it quick for as long as they give the same frames.

    The generation on show is the one that the player drew last.
    """

    def __init__(self, plan: Plan) -> None:
        self.player = Player(plan)
        self._checkpoints: list[Checkpoint] = []
        self._marks: dict[int, str] = {}  # a fingerprint of each frame that has been seen
        self._trusting = self._repeatable = not plan.source.is_camera

    @property
    def generation(self) -> int:
        return self.player.generation - 1

    @property
    def is_new(self) -> bool:
        """Whether the next generation has never been seen, nor had anything done to it."""
        player = self.player
        return player.generation not in self._marks and player.applied == len(player.edits)

    def step(self, progress: Progress) -> None:
        player, generation = self.player, self.player.generation
        if self._trusting and (generation % _SPACING == 0 or not self._checkpoints):
            self._keep()
        player.draw()
        mark = _mark(player)
        if self._marks.get(generation, mark) != mark and self._trusting and self._repeatable:
            self._replay(generation, progress)
        self._marks[generation] = _mark(self.player) if self.player is not player else mark
        if len(self._marks) > _MOST_MARKS * 1.1:
            self._marks = dict(list(self._marks.items())[-_MOST_MARKS:])

    def go_to(self, generation: int, progress: Progress) -> None:
        """Be just after drawing this one, with no later edit made."""
        place = bisect_right(self._checkpoints, generation, key=_generation_of)
        nearest = self._checkpoints[place - 1] if place else None
        if nearest and not nearest.memory.is_whole:
            nearest, self._checkpoints, self._trusting = None, [], False
        behind = generation < self.player.generation
        if nearest and (behind or nearest.generation > self.player.generation):
            self.player.return_to(nearest)
        elif behind:
            self.player, self._checkpoints = self._fresh_player(), []
        # What lies far back is passed by the quickest way, and with no checkpoints.
        plan = self.player.plan
        far = generation - (_SPACING if plan.leaps else _RECENT)
        if plan.shortcut and plan.shortcut.generation <= generation:
            far = max(far, plan.shortcut.generation)
        self._seek(far, progress)
        while self.player.generation <= generation:
            self.step(progress)
            progress(self.player.generation)

    def rewrite(self, edits: list[Edit]) -> None:
        """Take these edits in place of the player's, and forget what followed from the others."""
        pairs = zip_longest(self.player.edits, edits)
        unlike = next((pair for pair in pairs if pair[0] is not pair[1]), None)
        if unlike is None:
            return
        generation = min(edit.generation for edit in unlike if edit)
        self.player.edits = edits
        del self._checkpoints[bisect_right(self._checkpoints, generation - 1, key=_generation_of) :]
        if generation in self._marks or generation < self.player.generation:
            self._marks = {when: mark for when, mark in self._marks.items() if when < generation}
        shortcut = self.player.plan.shortcut
        if shortcut and shortcut.generation >= generation:
            self.player.plan = replace(self.player.plan, shortcut=None)

    def shed(self) -> None:
        """Keep only what it takes to come back to the present."""
        del self._checkpoints[:-2]

    def _seek(self, generation: int, progress: Progress) -> None:
        player = self.player
        while player.generation < generation:  # the sketch's own pauses do not count here
            player.program.wish, player.ended = None, False
            player.seek(generation, progress)

    def _fresh_player(self) -> Player:
        return Player(replace(self.player.plan, edits=tuple(self.player.edits)))

    def _keep(self) -> None:
        checkpoints, now = self._checkpoints, self.player.generation
        place = bisect_right(checkpoints, now, key=_generation_of)
        if place and checkpoints[place - 1].generation == now:
            return
        try:
            checkpoints.insert(place, self.player.checkpoint())
        except RecursionError:  # such as a very long chain of objects
            self._trusting, self._checkpoints = False, []
        while len(checkpoints) > 2 and (
            len(checkpoints) > _MOST_CHECKPOINTS or self._size() > MOST_BYTES
        ):
            del checkpoints[min(range(1, len(checkpoints) - 1), key=self._worth)]

    def _worth(self, place: int) -> float:
        """The gap that dropping a checkpoint would leave, which matters less the further it is."""
        before, this, after = map(_generation_of, self._checkpoints[place - 1 : place + 2])
        distance = abs(self.player.generation - this)
        return (after - before) / (max(distance / _RECENT, 1) ** 2 + distance / _RECENT)

    def _size(self) -> int:
        memories = [checkpoint.memory for checkpoint in self._checkpoints]
        arrays = {id(array): array.nbytes for memory in memories for array in memory.arrays}
        return sum(arrays.values()) + sum(len(memory.pickled) for memory in memories)

    def _replay(self, generation: int, progress: Progress) -> None:
        """A checkpoint has led to another frame. If the seed leads to the right one, go by that."""
        player = self._fresh_player()
        player.seek(min(self._marks))
        while player.generation <= generation:
            player.draw()
            progress(player.generation)
            if self._marks.get(player.generation - 1) not in (_mark(player), None):
                self._repeatable = False  # no run of this sketch is like another
                return
        self.player, self._checkpoints, self._trusting = player, [], False


def _generation_of(checkpoint: Checkpoint) -> int:
    return checkpoint.generation


def _mark(player: Player) -> str:
    """Some of the rows tell nearly as much as all of them. The original has no hidden memory."""
    if player.plan.sketch.is_original:
        return ""
    frame, cells = player.frame(), np.asarray(player.easel.cells)
    return crc(frame[:: len(frame) // 64 + 1], crc(cells[:: len(cells) // 64 + 1]))

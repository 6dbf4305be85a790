"""When a snapshot may stand in for a replay.

A fork may keep its memory in globals or on the canvas, or see the scale, and a snapshot holds none
of that. So each question is put to the sketch itself, in a rehearsal.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gop_core.io.errors import GopError
from gop_core.io.recipes import crc
from gop_core.run.plan import Plan
from gop_core.run.player import Player
from gop_core.run.reporter import Progress
from gop_core.run.snapshot import Snapshot

_TRIAL = 3  # generations


class Outcome(NamedTuple):
    """Fingerprints of a frame, and of all that the sketch remembered after drawing it."""

    frame: str
    memory: str

    @classmethod
    def of(cls, player: Player) -> "Outcome":
        return cls(crc(player.frame()), player.fingerprint())


def resumed(plan: Plan, snapshot: Snapshot) -> Outcome | None:
    """What comes of drawing from this snapshot, straight after `setup`."""
    player = Player(plan, rehearsal=True)
    try:
        player.restore(snapshot)
        player.draw()
    except (GopError, MemoryError):
        raise
    except Exception:  # it needed something that only its earlier frames make
        return None
    return Outcome.of(player)


def carries_on(plan: Plan, player: Player) -> bool:
    """Whether the player's last snapshot is all that it takes to get where the player is."""
    if plan.sketch.is_original:
        return True
    outcome = Outcome.of(player)
    return bool(outcome.memory) and resumed(plan, player.drawn) == outcome


def keeps_to_its_state(plan: Plan) -> bool:
    """Whether, early in a run, a snapshot holds all of this sketch's memory."""
    if plan.sketch.is_original:
        return True
    trial = replace(plan, edits=(), shortcut=None, known=_TRIAL)
    player = Player(trial, rehearsal=True)
    next(player.frames([_TRIAL]))
    return carries_on(trial, player)


def ignores_scale(plan: Plan, scale: int) -> bool:
    """Whether the cells and the state come out the same at this other scale."""
    if plan.sketch.bundled or plan.sketch.is_original or scale == plan.options.scale:
        return True
    ours, theirs = (
        _after_one_frame(each).arrays for each in (plan, plan.with_values({"scale": scale}))
    )
    return ours.keys() == theirs.keys() and all(
        np.array_equal(ours[name], theirs[name], equal_nan=True) for name in ours
    )


def scouted(plan: Plan, progress: Progress = lambda done: None) -> Plan:
    """With a shortcut past the frames that no one will see, found at a small scale.

    A fork is scouted at its own scale, so that a print has the cells that its window showed.
    """
    sketch, (width, height), goal = plan.sketch, plan.drawing_size, plan.options.generation
    scale = 1 if sketch.bundled else sketch.defaults.get("scale", 1)
    unseen = goal - (plan.shortcut.generation if plan.shortcut else 0)
    worth_it = unseen > 2 * _TRIAL and unseen * width * height > 5 * 10**7 and not plan.leaps
    if not (worth_it and scale < plan.options.scale and sketch.is_quiet):
        return plan
    small = plan.with_values({"scale": scale, "canvas": None})
    if sketch.bundled or (keeps_to_its_state(small) and ignores_scale(small, plan.options.scale)):
        scout = Player(small, rehearsal=True)
        next(scout.frames([goal], progress))
        if not scout.ended and (sketch.bundled or carries_on(small, scout)):
            return replace(plan, shortcut=scout.drawn)
    return plan


def _after_one_frame(plan: Plan) -> Snapshot:
    player = Player(replace(plan, edits=(), shortcut=None), rehearsal=True)
    player.draw()
    return player.snapshot()

"""Proof that a plan gives a saved file's pixels, and the quickest sure way to its moment."""

from dataclasses import replace

from gop_core.io.recipes import Recipe, checksum, crc, state_in
from gop_core.planning.shortcuts import (
    Outcome,
    carries_on,
    ignores_scale,
    keeps_to_its_state,
    resumed,
)
from gop_core.run.edits import Edit, Overwrite
from gop_core.run.plan import Plan
from gop_core.run.player import Player
from gop_core.run.reporter import Reporter
from gop_core.run.snapshot import Snapshot


def proven(
    plan: Plan, recipe: Recipe, reporter: Reporter, *, scale: int, clip: bool
) -> Plan | None:
    """The recorded plan, with a shortcut if one holds at `scale`. None if it makes other pixels."""
    held = Snapshot(recipe.generation, recipe.arrays)
    outcome = resumed(plan, held) if recipe.arrays else None
    shows_it = outcome is not None and recipe.checks.get("frame") in (outcome.frame, None)
    if outcome and shows_it and _holds_all(plan, recipe, outcome) and ignores_scale(plan, scale):
        plan = replace(plan, shortcut=held)
        if not clip:
            return plan
    if found := replayed(plan, recipe, reporter, scale=scale, clip=clip):
        return found
    if shows_it and not clip:  # the way there is lost, but the moment is not
        return replace(plan, edits=inserted(plan.edits, Overwrite(*held)), shortcut=held)
    return None


def replayed(
    plan: Plan, recipe: Recipe, reporter: Reporter, *, scale: int, clip: bool
) -> Plan | None:
    if plan.options.pattern and not (plan.pattern or plan.shortcut):
        return None
    options, player = plan.options, Player(plan, rehearsal=True)
    last = plan.known if clip else recipe.generation
    with reporter.progress(last, "generations checked") as progress:
        generations = *range(recipe.generation, last, options.every), last
        frames = player.frames(generations, progress)
        so_far, reached = crc(next(frames)), player.drawn
        if (reached.generation, checksum(reached.arrays["cells"]), so_far) != (
            recipe.generation,
            recipe.checksum,
            recipe.checks.get("frame", so_far),
        ):
            return None
        quick = carries_on(plan, player) and ignores_scale(plan, scale)
        for frame in frames:
            so_far = crc(frame, so_far)
            progress(player.generation)
    if clip and so_far != recipe.checks["frames"]:
        return None
    return replace(plan, shortcut=reached if quick else None)


def with_saved_cells(plan: Plan, recipe: Recipe, *, same_look: bool) -> Plan:
    """A PNG's cells at its generation, in another look or over another picture."""
    if not recipe.arrays:
        return plan
    own = Player(replace(plan, edits=()), rehearsal=True).snapshot().arrays
    saved = {"cells": recipe.arrays["cells"]}
    if same_look or recipe.state.keys() == state_in(own).keys():
        saved = {
            name: array
            for name, array in recipe.arrays.items()
            if own.get(name, array).ndim == array.ndim
        }
    held = Snapshot(recipe.generation, {**own, **saved})
    quick = keeps_to_its_state(plan) and all(
        own.get(name, array).shape == array.shape for name, array in saved.items()
    )
    edits = inserted(plan.edits, Overwrite(*held))
    return replace(plan, edits=edits, shortcut=held if quick else None)


def inserted(edits: tuple[Edit, ...], *new: Edit) -> tuple[Edit, ...]:
    """Each after those of its generation. An overwrite takes the place of an older one there."""
    covered = {edit.generation for edit in new if isinstance(edit, Overwrite)}
    old = (each for each in edits if not (isinstance(each, Overwrite) and each[0] in covered))
    return tuple(sorted((*old, *new), key=lambda edit: edit.generation))


def _holds_all(plan: Plan, recipe: Recipe, outcome: Outcome) -> bool:
    if plan.sketch.is_original or "memory" not in recipe.checks:
        return keeps_to_its_state(plan)
    return "" != outcome.memory == recipe.checks["memory"]

"""A player's frames as an animation."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice

from gop_core.arrays import Image
from gop_core.run.intro import with_intro
from gop_core.run.plan import Plan
from gop_core.run.player import Player


def generations_of(plan: Plan, length: int | None) -> Iterator[int]:
    return islice(count(plan.options.generation, plan.options.every), length)


def intro_length(plan: Plan) -> int:
    return round(plan.options.intro * plan.options.fps)


def introduced(plan: Plan, frames: Iterator[Image]) -> Iterator[Image]:
    length, first = intro_length(plan), plan.options.generation
    seed = None
    if length and first > 0:
        seed = next(Player(replace(plan, shortcut=None), rehearsal=True).frames([0]))
    return with_intro(plan.backdrop, seed, frames, length, from_seed=first == 0)

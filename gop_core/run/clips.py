"""A player's frames as an animation, with its intro and its loop."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

from gop_core.arrays import Image
from gop_core.io.errors import GopError
from gop_core.io.video.sound_track import Sound
from gop_core.run import transitions
from gop_core.run.plan import Plan
from gop_core.run.player import Player
from gop_core.run.request import Request

_LONGEST_DISSOLVE = 4  # seconds, or else a third of the whole


def timed(plan: Plan, request: Request) -> Plan:
    """With a clip's own rate and length, and `--seconds`, which includes the intro, as frames."""
    given = request.given
    if plan.moves:
        plan = _at_its_own_pace(plan, request)
    if "seconds" in given:
        if "frames" in given:
            raise GopError("give --seconds or --frames, since each settles the other")
        length = max(round(given["seconds"] * plan.options.fps), 1)
        plan = plan.with_values({"frames": length - intro_length(plan), "seconds": None})
    if drawn_length(plan) < 1:
        raise GopError("the intro leaves no time for life; shorten it, or add --seconds")
    return plan


def sound_of(plan: Plan) -> Sound | None:
    """A clip's, unless the animation goes at another speed, or backwards."""
    clip, options = plan.source.clip, plan.options
    if not (clip and plan.moves and clip.has_sound) or options.loop == "bounce":
        return None
    if not math.isclose(options.fps * options.every, clip.fps, rel_tol=1e-4):
        return None
    start, delay = float(plan.time_of(options.generation)), intro_length(plan) / options.fps
    return Sound(clip.name, start, delay, float(clip.length / clip.fps))


def intro_length(plan: Plan) -> int:
    return round(plan.options.intro * plan.options.fps)


def whole_length(plan: Plan) -> int:
    return intro_length(plan) + plan.options.frames


def drawn_length(plan: Plan) -> int:
    """How many of the frames are the sketch's own."""
    if plan.options.loop == "bounce":
        return whole_length(plan) // 2 + 1 - intro_length(plan)
    return plan.options.frames


def generations_of(plan: Plan, *, endless: bool = False) -> Iterator[int]:
    numbers = count(plan.options.generation, plan.options.every)
    return numbers if endless else islice(numbers, drawn_length(plan))


def arranged(plan: Plan, frames: Iterator[Image], folder: Path | None = None) -> Iterator[Image]:
    """A loop keeps some frames in `folder` for a while."""
    options, length = plan.options, whole_length(plan)
    if intro_length(plan):
        frames = introduced(plan, frames, intro_length(plan))
    if options.loop == "bounce":
        return transitions.bounced(frames, length, folder)
    if options.loop == "dissolve":
        overlap = min(options.frames // 3, round(_LONGEST_DISSOLVE * options.fps))
        still = bool(intro_length(plan))  # or the intro would be seen backwards
        return transitions.dissolved(frames, length, overlap, _dissolve(plan), folder, still=still)
    return frames


def introduced(plan: Plan, frames: Iterator[Image], length: int) -> Iterator[Image]:
    seed = None
    if plan.options.generation > 0:
        seed = next(Player(replace(plan, shortcut=None), rehearsal=True).frames([0]))
    mix = transitions.fade if plan.options.intro_style == "fade" else _dissolve(plan)
    return transitions.with_intro(plan.framed(plan.backdrop), seed, frames, length, mix)


def _at_its_own_pace(plan: Plan, request: Request) -> Plan:
    """Whichever of --fps and --every is not given follows from the other, and keeps the speed."""
    rate, given = float(plan.source.fps or 0), request.given
    stated = (
        given
        if given.keys() & {"fps", "every"} or not request.like
        else request.like.values | given
    )
    every = (
        math.ceil(rate / request.most_fps) if "fps" not in stated else round(rate / stated["fps"])
    )
    every = stated.get("every", max(every, 1))
    values = {"every": every, "fps": stated.get("fps", rate / every)}
    if "fps" in given and math.isclose(values["fps"] * every, rate, rel_tol=2e-3):
        values["fps"] = rate / every  # 15 of a 29.97 clip is 14.985
    if (clip := plan.source.clip) and "frames" not in stated:
        rest = clip.length - (plan.first_frame + plan.options.generation) % clip.length
        values["frames"] = -(-rest // every)
    return plan.with_values(values)


def _dissolve(plan: Plan) -> transitions.Mix:
    return transitions.dissolve(plan.frame_size, plan.options.scale, plan.options.rng)

"""An animation's length and pace, in frames and generations."""

import math
from collections.abc import Iterator
from itertools import count, islice

from gop_core.io.errors import GopError
from gop_core.planning.request import Request
from gop_core.run.plan import Plan


def timed(plan: Plan, request: Request) -> Plan:
    """The plan with a clip's own rate and length, and with `--seconds` turned into frames."""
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

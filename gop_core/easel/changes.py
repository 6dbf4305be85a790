"""The plan that follows from each thing one can do to a running sketch."""

import math
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from gop_core import RULES
from gop_core.io.errors import GopError
from gop_core.io.options import OPTIONS, SEEDING, without
from gop_core.io.plans import Look, Plan, fresh_rng, make_plan
from gop_core.io.read.pictures import Picture


def restarted(plan: Plan) -> Plan:
    """The same world from generation 0, rather than from a saved file."""
    dropped = {"generation"} if plan.pattern else {"generation", "pattern"}
    return replace(plan, options=without(plan.options, dropped), saved=None)


def with_fresh_rng(plan: Plan) -> Plan:
    return _with_options(restarted(plan), rng=fresh_rng())


def with_picture(plan: Plan, path: Path) -> Plan:
    plan = replace(restarted(plan), picture=Picture(path), images={})
    plan.check()
    return plan.loaded()


def filling(plan: Plan, screen: tuple[int, int]) -> Plan:
    """A world with as many cells as the screen has room for."""
    width, height = (max(1, side // plan.scale) for side in screen)
    return replace(_with_options(plan, size=f"{width}x{height}"), images={})


def with_look(plan: Plan, old: Look, new: Look) -> Plan:
    """After an edit: what the edit changed wins, and all else stays as it was given or nudged."""
    plan = restarted(plan)
    options = _unedited(plan.options, old.defaults, new.defaults)
    constants = _unedited(plan.constants, old.constants, new.constants)
    return replace(make_plan(new, plan.picture, options, constants), images=plan.images).loaded()


def tunable(plan: Plan) -> dict[str, float]:
    """The numeric constants, by their names in the sketch."""
    values = {name.upper(): plan.options[name] for name in SEEDING if name in plan.options}
    return {
        name: value
        for name, value in {**values, **plan.constants}.items()
        if type(value) in (int, float)
    }


def nudged(plan: Plan, name: str, direction: int) -> Plan:
    """A step of about a tenth of the sketch's own value, or less; whole numbers stay whole."""
    value = tunable(plan)[name]
    if name not in plan.constants:
        return _with_options(
            plan, **{name.lower(): OPTIONS[name.lower()].parse(f"{value + direction / 100:.6f}")}
        )
    own = plan.look.constants[name]
    stride = 10 ** (math.floor(math.log10(abs(own) or 0.5)) - 1)
    value = (
        value + direction * max(1, stride)
        if isinstance(own, int)
        else round(value + direction * stride, 12)
    )
    return replace(plan, constants={**plan.constants, name: value})


def with_next_rule(plan: Plan, direction: int) -> tuple[Plan, str]:
    if "rule" not in plan.options:
        raise GopError("this sketch has no RULE to change")
    names, rules = list(RULES), list(RULES.values())
    now = plan.options["rule"]
    name = names[(rules.index(now) + direction) % len(rules) if now in rules else 0]
    return _with_options(plan, rule=RULES[name]), name


def _with_options(plan: Plan, **options: Any) -> Plan:
    return replace(plan, options=plan.options | options)


def _unedited(
    values: Mapping[str, Any], old: Mapping[str, Any], new: Mapping[str, Any]
) -> dict[str, Any]:
    return {
        name: value
        for name, value in values.items()
        if (name in old, old.get(name)) == (name in new, new.get(name))
    }

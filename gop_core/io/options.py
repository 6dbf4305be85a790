"""The options, written once for `gop`, the sketches and the recipes that they save.

A parser takes text and gives a value that JSON can hold and whose text parses to itself.
"""

import math
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from gop_core.io.errors import GopError
from gop_core.io.geometry import parse_crop, parse_size
from gop_core.life import check_edges
from gop_core.patterns import pattern_name
from gop_core.rules import parse_rule

Options = dict[str, Any]
DEFAULT_BOX = 1280, 720
STILL_GENERATION = 100
ARTWORK_DEFAULTS: Options = {"threshold": 0.5, "noise": 0.25, "rule": "B3/S23", "edges": "mirror"}
MOTION_DEFAULTS: Options = {"frames": 250, "every": 1, "fps": 25, "intro": 0}


class Option(NamedTuple):
    metavar: str
    parse: Callable[[str], Any]
    help: str


def without(options: Options, names: Collection[str]) -> Options:
    return {name: value for name, value in options.items() if name not in names}


def number(least: float = -math.inf, most: float = math.inf) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise GopError(f"{text!r} is not a number such as 2 or 0.25")
        if not least <= value <= most:
            raise GopError(f"{text} is not between {least:g} and {most:g}")
        return int(value) if value.is_integer() else value

    return parse


def whole(least: int = -(2**63), most: int = 2**63 - 1) -> Callable[[str], int]:
    def parse(text: str) -> int:
        try:
            value = int(text)
        except ValueError:
            if not isinstance(rounded := number()(text), int):
                raise GopError(f"{text} is not a whole number") from None
            value = rounded
        if not least <= value <= most:
            raise GopError(
                f"{text} is " + (f"less than {least}" if value < least else f"more than {most}")
            )
        return value

    return parse


def _size(text: str) -> str:
    box = parse_size(text)
    return "full" if box is None else f"{box[0]}x{box[1]}"


def _threshold(text: str) -> float | str:
    return "auto" if text.strip().lower() == "auto" else number(0, 1)(text)


WORLD = {
    "size": Option(
        "N|WxH|full",
        _size,
        "box that the world is fitted to, in cells (default: shrink into 1280x720)",
    ),
    "crop": Option(
        "W:H[@X,Y]",
        lambda text: str(parse_crop(text)),
        "cut to this shape first, around a point given in fractions",
    ),
    "rng": Option(
        "N", whole(0), "the number that fixes all randomness (default: fresh, and printed)"
    ),
    "pattern": Option(
        "NAME|FILE",
        lambda text: pattern_name(text) or text,
        "start from a pattern, such as acorn or gun.rle, in the middle of the picture",
    ),
}
SEEDING = {
    "threshold": Option("X|auto", _threshold, "brighter pixels start alive; auto is the median"),
    "noise": Option("X", number(0, 10), "how far the threshold wanders from pixel to pixel"),
}
RULING = {
    "rule": Option("RULE", lambda text: str(parse_rule(text)), "such as B36/S23, highlife or maze"),
    "edges": Option(
        "wrap|dead|mirror",
        lambda text: check_edges(text.strip().lower()),
        "what lies beyond the world",
    ),
}
FRAMING = {
    "scale": Option(
        "N",
        whole(1),
        "pixels a cell; never changes the cells (default: 1; 2 for an MP4 with no --size)",
    ),
    "generation": Option(
        "N", whole(0), "a still's generation (default: 100), or an animation's first (default: 0)"
    ),
    "dpi": Option("N", number(1, 20_000), "the resolution that a still is to be printed at"),
}
MOTION = {
    "frames": Option("N", whole(1, 10**6), "an animation's length"),
    "every": Option("N", whole(1), "generations a frame"),
    "fps": Option("N", number(0.01, 1000), "frames a second"),
    "intro": Option(
        "SECONDS", number(0, 600), "first ease from the picture, through the seed, into life"
    ),
}
OPTIONS = WORLD | SEEDING | RULING | FRAMING | MOTION
"""Everything that a recipe records."""

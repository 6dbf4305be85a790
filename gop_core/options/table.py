"""Every option, once: its default, its parser, its help and its group."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

from gop_core.io.errors import GopError
from gop_core.io.geometry import Crop, Size, parse_crop, parse_size
from gop_core.life import check_edges
from gop_core.motion import LEVEL
from gop_core.options.canvas import Canvas, parse_canvas
from gop_core.options.parsers import literal, number, numbers, one_of, whole, words, yes_or_no
from gop_core.palette import as_color
from gop_core.patterns import pattern_name
from gop_core.rules import RULES, parse_rule

Values = dict[str, Any]
"""Some options, by their lower-case names, and some of a sketch's constants, in upper case."""

DEFAULT_BOX, MOVING_BOX = (1280, 720), (960, 960)
STILL_GENERATION = 100
PULSE = 0.5
FILES = "pattern", "mask", "audio"
"""The options that may name a file. A recipe holds the name without its folder."""
NEVER_HIDDEN = "FORCE", "LIKE", "OUTPUT", "SKETCH", "HELP"
"""Constants that are named like what every command needs. Their flags keep their capitals."""


class Option(NamedTuple):
    group: str
    metavar: str
    parse: Callable[[str], Any]
    """What turns text into a value, whose `as_text` parses to itself."""
    help: str
    split: Callable[[str], list[str]] | None = None
    """What turns a list's text into its items' texts, if a batch or a sheet may vary this."""


def _option(*facts: Any, default: Any = None, **more: Any) -> Any:
    return field(default=default, metadata={"option": Option(*facts, **more)})


def _threshold(text: str) -> float | str:
    return "auto" if text.strip().lower() == "auto" else number(0, 1)(text)


def _turn(text: str) -> int:
    if (degrees := whole()(text.strip().removesuffix("\N{DEGREE SIGN}"))) % 90:
        raise GopError(f"{text} is not 90, 180 or 270")
    return degrees % 360


def _background(text: str) -> str:
    if text.strip().lower() in ("none", "transparent"):
        return "none"
    bare_hex = re.fullmatch(r"(?i)[0-9a-f]{6}|[0-9a-f]{3}", text)  # a shell takes # for a comment
    color = literal(text) if "," in text else f"#{text}" if bare_hex else text
    return "#" + bytes(as_color(color, "a background other than none")).hex()


def _moment(text: str) -> float:
    """Seconds, from 42 or from 1:05 as a player shows it."""
    if clock := re.fullmatch(r"(?:(\d{1,3}):)?(\d{1,4}):(\d\d(?:\.\d*)?)", text.strip()):
        text = str(3600 * int(clock[1] or 0) + 60 * int(clock[2]) + float(clock[3]))
    return number(0, 10**7)(text)


def _rule(text: str) -> str:
    if (rule := parse_rule(text)).states > 2:
        raise GopError(
            f"{text!r} is a Generations rule, with more than two states, and this sketch has "
            "two; --sketch generations runs it"
        )
    return str(rule)


def _rules(text: str) -> list[str]:
    """A Larger than Life rule has commas of its own."""
    wide = r"r\d+\s*,\s*c\d.*?,\s*b[\d.\s-]+(?:,\s*n\w\b)?|\d+(?:,\d+){4}"
    return [item.strip() for item in re.findall(rf"(?i)\s*(?:{wide}|[^,]+)", text)] or [text]


@dataclass(frozen=True)
class Options:
    """What a recipe records. A sketch has those of seeding and rules only if it declares them."""

    size: Size | Literal["full"] | None = _option(
        "world",
        "N|WxH|full",
        lambda text: parse_size(text) or "full",
        "box that the world is fitted to, in cells (default: shrink into 1280x720)",
    )
    crop: Crop | None = _option(
        "world", "W:H[@X,Y]", parse_crop, "cut to this shape first, around a point in fractions"
    )
    rng: int = _option(
        "world",
        "N",
        whole(0),
        "the number that fixes all randomness (default: fresh, and printed)",
        split=numbers,
    )
    pattern: str | None = _option(
        "world",
        "NAME|FILE",
        lambda text: pattern_name(text) or text,
        "start from a pattern, such as acorn or gun.rle, in the middle of the picture",
    )
    mask: str | None = _option(
        "world", "FILE", str, "life only where this picture is white, or, for a cut-out, opaque"
    )
    invert_mask: bool | None = _option("world", "", yes_or_no, "life everywhere but there")
    rotate: int | None = _option(
        "world", "90|180|270", _turn, "turn the picture or video clockwise", split=words
    )
    flip: bool | None = _option("world", "", yes_or_no, "mirror it, left to right")
    background: str | None = _option(
        "result",
        "COLOR|none",
        _background,
        "what lies beneath the picture; none keeps transparency (default: white)",
    )
    audio: str | None = _option("world", "FILE", str, "a song to keep time to, and to play")
    pulse: float | None = _option(
        "world",
        "X",
        number(0, 1),
        f"how much life springs up on each of its beats (default: {PULSE})",
        split=numbers,
    )
    start: float | None = _option(
        "world", "SECONDS", _moment, "where the song begins, or with no song the video"
    )
    still: bool | None = _option("world", "", yes_or_no, "take only that frame of it")
    motion: float | None = _option(
        "world",
        "X",
        number(0, 1),
        f"how much a video's pixel must change to be seeded afresh (default: {LEVEL})",
        split=numbers,
    )
    threshold: float | str | None = _option(
        "seeding",
        "X|auto",
        _threshold,
        "brighter pixels start alive; auto is the median",
        split=numbers,
    )
    noise: float | None = _option(
        "seeding",
        "X",
        number(0, 10),
        "how far the threshold wanders from pixel to pixel",
        split=numbers,
    )
    rule: str | None = _option(
        "rules",
        "RULE",
        _rule,
        "such as B36/S23, highlife or maze",
        split=_rules,
    )
    edges: str | None = _option(
        "rules",
        "wrap|dead|mirror",
        lambda text: check_edges(text.strip().lower()),
        "what lies beyond the world",
        split=words,
    )
    canvas: Canvas | None = _option(
        "result",
        "NAME|WxH",
        parse_canvas,
        "the exact size of the result: reel, square, hd, 4k, A0 to A6, letter, 1080x1350, 30x40cm",
    )
    hide_picture: bool | None = _option("result", "", yes_or_no, "only the life, on the background")
    scale: int = _option(
        "result",
        "N",
        whole(1),
        "pixels a cell; never changes the cells (default: 1; 2 for an MP4 with no --size)",
        default=1,
    )
    generation: int = _option(
        "result",
        "N",
        whole(0),
        "a still's generation (default: 100), or an animation's first (default: 0)",
        default=0,
        split=numbers,
    )
    dpi: float | None = _option(
        "result", "N", number(1, 20_000), "the resolution that a still is to be printed at"
    )
    frames: int = _option("animation", "N", whole(1, 10**6), "an animation's length", default=250)
    seconds: float | None = _option(
        "animation", "N", number(0.001, 10**5), "its whole length, in place of --frames"
    )
    every: float = _option("animation", "N", whole(1), "generations a frame", default=1)
    fps: float = _option("animation", "N", number(0.01, 1000), "frames a second", default=25)
    intro: float = _option(
        "animation",
        "SECONDS",
        number(0, 600),
        "first lead from the picture, through the seed, into life",
        default=0,
    )
    intro_style: str | None = _option(
        "animation", "cells|fade", one_of("cells", "fade"), "how it does that (default: cells)"
    )
    loop: str | None = _option(
        "animation",
        "dissolve|fade|bounce",
        one_of("dissolve", "fade", "bounce"),
        "end where it began",
    )
    reverse: bool | None = _option("animation", "", yes_or_no, "play it backwards")

    def values(self) -> Values:
        return {name: value for name, value in vars(self).items() if value is not None}


OPTIONS: Mapping[str, Option] = {each.name: each.metadata["option"] for each in fields(Options)}


def group(*titles: str) -> set[str]:
    """The names of the options in these groups."""
    return {name for name, option in OPTIONS.items() if option.group in titles}


def as_text(name: str, value: Any) -> str:
    if name in ("size", "canvas") and type(value) in (tuple, list):
        return "x".join(map(str, value))
    return str(parse_crop(value) if name == "crop" and type(value) in (tuple, list) else value)


def as_typed(name: str, value: Any) -> str:
    """A value as a person would put it, with a rule under its name if it has one."""
    names = (key for key, rule in RULES.items() if name == "rule" and rule == value)
    return next(names, as_text(name, value))


def flag(name: str) -> str:
    """How an option or a constant is spelled on a command line."""
    return "--" + (name if name in NEVER_HIDDEN else name.lower().replace("_", "-"))


def without(values: Mapping[str, Any], names: Collection[str]) -> Values:
    return {name: value for name, value in values.items() if name not in names}

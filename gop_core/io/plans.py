"""A plan: the picture and every option settled, ready to seed a world."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from gop_core import PATTERNS, stamp, step
from gop_core.arrays import Cells, Image
from gop_core.io.constants import to_literal
from gop_core.io.errors import GopError, check_limit, say
from gop_core.io.geometry import Crop, Size, fit, parse_crop, parse_size
from gop_core.io.options import ARTWORK_DEFAULTS, DEFAULT_BOX, MOTION, Options, without
from gop_core.io.read.patterns import load_pattern
from gop_core.io.read.pictures import Picture
from gop_core.io.recipes import Arrays, Recipe, checksum
from gop_core.patterns import Pattern


@dataclass(frozen=True)
class Look:
    """What a sketch declares. `gop render` has the look of the original."""

    name: str
    defaults: Options
    constants: Mapping[str, Any] = field(default_factory=dict)
    seeding: frozenset[str] = frozenset()
    """The constants that only `setup` reads, so that changing one needs a fresh start."""


ARTWORK = Look("game_of_pixel", ARTWORK_DEFAULTS)


@dataclass(frozen=True)
class Plan:
    look: Look
    picture: Picture
    options: Options
    constants: Mapping[str, Any] = field(default_factory=dict)
    pattern: Pattern | None = None
    saved: Recipe | None = None
    """The recipe that this run carries on from, or replays."""
    images: dict[tuple[Picture, Size, Crop | None], Image] = field(default_factory=dict)
    """What has been read so far, shared with the plans that are derived from this one."""

    @property
    def scale(self) -> int:
        return int(self.options.get("scale", 1))

    @cached_property
    def size(self) -> Size:
        """The world, in cells."""
        if "size" in self.options:
            return fit(self.picture.size, parse_size(self.options["size"]), self._crop)
        return fit(self.picture.size, DEFAULT_BOX, self._crop, enlarge=False)

    @property
    def frame_size(self) -> Size:
        return self.size[0] * self.scale, self.size[1] * self.scale

    @property
    def image(self) -> Image:
        return self._read(self.size)

    @property
    def backdrop(self) -> Image:
        return self._read(self.frame_size)

    def loaded(self) -> Self:
        """This plan, with its picture read now: damage shows early, and the file may move."""
        _ = self.picture.sha256  # which the picture remembers, for recipes
        self._read(self.size)
        self._read(self.frame_size)
        return self

    def check(self) -> None:
        """Refuse what the picture's header is enough to refuse."""
        check_limit(*self.frame_size, f"{self.picture.name}: the frame")
        if self.pattern is not None:
            (height, width), (across, down) = self.pattern.cells.shape, self.size
            if width > across or height > down:
                shape = fit(self.picture.size, None, self._crop)
                # One cell to spare, since fitting the picture to a box rounds.
                factor = max((width + 1) / shape[0], (height + 1) / shape[1])
                raise GopError(
                    f"{self.options['pattern']} is {width}x{height} cells and the world only "
                    f"{across}x{down}; "
                    f"it needs --size {int(shape[0] * factor) + 1}x{int(shape[1] * factor) + 1}"
                )

    def first_cells(self, seeded: Cells) -> Cells:
        """Generation 0: the pattern, or else these, with a word if they are doomed."""
        width, height = self.size
        if self.pattern is not None:
            rows, columns = self.pattern.cells.shape
            return stamp(
                np.zeros((height, width), bool),
                self.pattern,
                (height - rows) // 2,
                (width - columns) // 2,
            )
        if (
            self.options.get("threshold", "auto") != "auto"
            and seeded.dtype == bool
            and seeded.ndim == 2
        ):
            soon = step(seeded, 4, rule=self.options.get("rule", "life"), edges="mirror")
            if np.count_nonzero(soon) <= soon.size // 10_000:
                shade = "bright" if np.count_nonzero(seeded) > seeded.size / 2 else "dark"
                say(
                    f"{self.picture.name} is so {shade} that next to nothing lives; "
                    "try --threshold auto"
                )
        return seeded

    def recipe(self, generation: int, arrays: Arrays, *, motion: bool = False) -> Recipe:
        left_out = {"generation", "dpi"} if motion else {"generation", *MOTION}
        options = without(self.options, left_out)
        if "pattern" in options:
            options["pattern"] = Path(options["pattern"]).name
        return Recipe(
            sketch=self.look.name,
            picture=Path(self.picture.name).name,
            picture_sha256=self.picture.sha256,
            options=options,
            generation=generation,
            shape=self.size[::-1],
            checksum=checksum(arrays["cells"]),
            constants={name: to_literal(value) for name, value in self.constants.items()},
            arrays=arrays,
        )

    @cached_property
    def _crop(self) -> Crop | None:
        return parse_crop(self.options["crop"]) if "crop" in self.options else None

    def _read(self, size: Size) -> Image:
        key = self.picture, size, self._crop
        if key not in self.images:
            self.images[key] = self.picture.read(size, self._crop)
        return self.images[key]


def make_plan(look: Look, picture: Picture, given: Options, constants: Mapping[str, Any]) -> Plan:
    """Options that are given beat a pattern's own, and those beat the look's."""
    options = {"rng": fresh_rng(), **look.defaults, **given}
    pattern = find_pattern(options["pattern"]) if "pattern" in options else None
    if pattern is not None:
        options |= {
            name: value
            for name, value in ruling_of(pattern).items()
            if name in options and name not in given
        }
    plan = Plan(look, picture, options, {**look.constants, **constants}, pattern)
    plan.check()
    return plan


def fresh_rng() -> int:
    return secrets.randbelow(1_000_000)


def find_pattern(name: str) -> Pattern:
    if name in PATTERNS:
        return Pattern(PATTERNS[name])
    if not Path(name).expanduser().exists():
        raise GopError(f"{name}: no such pattern file, and it is not one of {', '.join(PATTERNS)}")
    return load_pattern(name)


def ruling_of(pattern: Pattern) -> Options:
    return {"rule": pattern.rule} | ({"edges": pattern.edges} if pattern.edges else {})

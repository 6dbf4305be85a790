"""Recipes of earlier versions, as today's."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from gop_core.io.errors import GopError, naming
from gop_core.io.patterns.load import load_pattern, parse_pattern
from gop_core.io.pictures.load import load_image
from gop_core.io.recipes import Recipe, crc
from gop_core.patterns import Pattern
from gop_core.run.edits import Overwrite, to_json

_LOSSLESS = b"\x89PNG", b"II*\0", b"MM\0*", b"RIFF"
_RETUNED = {
    "glider_guns": {"GUNS": "1", "WAKE": "0.0"},
    "long_exposure": {"CEILING": "1e9"},
    "three_worlds": {"NEGATIVE": "True"},
}
"""The values of these sketches' newer constants that give the look that they had without them."""


def upgraded(recipe: Recipe, path: Path) -> Recipe:
    """Version 1 has no edits and no checks, but the file itself gives some of both."""
    if recipe.version > 1:
        return recipe
    recipe = replace(recipe, constants=_RETUNED.get(recipe.sketch, {}) | dict(recipe.constants))
    if recipe.arrays:  # however its cells came about, they are there at that generation
        recipe = replace(recipe, edits=(to_json(Overwrite(recipe.generation, recipe.arrays)),))
    if recipe.options.get("intro"):
        recipe = replace(recipe, options={**recipe.options, "intro_style": "fade"})
    with path.open("rb") as file:
        if file.read(4) in _LOSSLESS and not recipe.options.get("intro"):
            recipe = replace(recipe, checks={"frame": crc(load_image(path))})
    if "fps" in recipe.options and "frames" not in recipe.options:  # a recording
        from gop_core.io.video.mp4 import count_frames

        recipe = replace(recipe, options={**recipe.options, "frames": count_frames(path)})
    return recipe


def pattern_of_version_1(path: Path) -> Pattern:
    """It lay in the middle of the world, wherever it might be on a grid of its own."""
    with naming(path), suppress(GopError):
        text = path.read_text("utf-8-sig", errors="replace")
        return parse_pattern(re.sub(r"(?i)(rule.*: *[TP])[\d, ]+", r"\1", text))
    return load_pattern(path)

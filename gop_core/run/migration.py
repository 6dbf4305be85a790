"""Recipes of earlier versions, as today's."""

from dataclasses import replace
from pathlib import Path

from gop_core.io.read.pictures import load_image
from gop_core.io.recipes import Recipe, crc
from gop_core.run.edits import Overwrite, to_json

_LOSSLESS = b"\x89PNG", b"II*\0", b"MM\0*", b"RIFF"


def upgraded(recipe: Recipe, path: Path) -> Recipe:
    """Version 1 has no edits and no checks, but the file itself gives some of both."""
    if recipe.version > 1:
        return recipe
    if recipe.arrays:  # however its cells came about, they are there at that generation
        recipe = replace(recipe, edits=(to_json(Overwrite(recipe.generation, recipe.arrays)),))
    with path.open("rb") as file:
        if file.read(4) in _LOSSLESS and not recipe.options.get("intro"):
            recipe = replace(recipe, checks={"frame": crc(load_image(path))})
    if "fps" in recipe.options and "frames" not in recipe.options:  # a recording
        from gop_core.io.write.mp4 import count_frames

        recipe = replace(recipe, options={**recipe.options, "frames": count_frames(path)})
    return recipe

"""`save_animation`: any iterable of frames, written as it comes."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from numpy.typing import ArrayLike

from gop_core.arrays import Image, as_image
from gop_core.io.atomic import staged
from gop_core.io.errors import GopError, Target, as_path
from gop_core.io.output_formats import ANIMATIONS, check_fits, format_of
from gop_core.io.recipes import LateRecipe, Recipe
from gop_core.io.video.gif_writer import write_gif
from gop_core.io.video.sequences import write_sequence
from gop_core.io.video.sound_track import Sound
from gop_core.io.video.webp_writer import write_webp


def save_animation(
    path: Target,
    frames: Iterable[ArrayLike],
    fps: float = 25,
    *,
    recipe: Recipe | LateRecipe | None = None,
    replace: bool = True,
    sound: Sound | None = None,
) -> None:
    """Write frames as GIF, lossless WebP, MP4 or numbered PNGs, by the name's extension.

    Only a few frames are held at a time, so a generator may be of any length, and may fill
    the same array again and again. The file appears whole or not at all. What cannot be
    written raises `GopError`. Only an MP4 takes the `sound`.
    """
    path = as_path(path)
    kind = format_of(path, ANIMATIONS)
    images = _alike(path, frames)
    if (first := next(images, None)) is None:
        raise GopError(f"{path}: there are no frames to write")
    size = first.shape[1], first.shape[0]
    check_fits(path, kind, size, fps)
    images = chain([first], images)
    late = recipe if callable(recipe) else lambda: recipe
    if kind.name == "PNG":
        write_sequence(path, images, late, replace=replace)
        return
    with staged(path, replace=replace) as draft:
        if kind.name == "MP4":
            from gop_core.io.video.mp4 import write_mp4

            write_mp4(draft, images, size, fps, late, sound)
        else:
            (write_gif if kind.name == "GIF" else write_webp)(draft, images, size, fps, late)


def _alike(path: Path, frames: Iterable[ArrayLike]) -> Iterator[Image]:
    """Our own copy of each frame, all of one shape."""
    shape = None
    for number, frame in enumerate(frames):
        image = as_image(frame)
        shape = shape or image.shape
        if image.shape != shape:
            raise GopError(
                f"{path}: frame {number} has shape {image.shape}, but the first had {shape}"
            )
        yield image.copy()

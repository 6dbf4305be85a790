"""Numbered PNGs, for video editors."""

import re
from collections.abc import Iterable
from pathlib import Path

from gop_core.arrays import Image
from gop_core.io.recipes import Recipe
from gop_core.io.write.atomic import check_place, publish, workshop
from gop_core.io.write.stills import write_still
from gop_core.io.write.streams import in_parallel

NUMBER = re.compile(r"%(0\d)?d")


def numbered(path: Path, number: int) -> Path:
    """frame-%03d.png gives frame-007.png; plain frame.png gives frame-0007.png."""
    name = path.name if NUMBER.search(path.name) else f"{path.stem}-%04d{path.suffix}"
    return path.with_name(NUMBER.sub(lambda match: match[0] % number, name))


def write_sequence(
    path: Path, frames: Iterable[Image], recipe: Recipe | None, *, replace: bool
) -> None:
    """No frame appears until all are made. The first carries the recipe."""
    check_place(numbered(path, 0), replace=replace)
    with workshop(path) as folder:

        def write(job: tuple[int, Image]) -> None:
            number, frame = job
            write_still(folder / str(number), "PNG", frame, None, recipe if number == 0 else None)

        numbers = range(sum(1 for _ in in_parallel(write, enumerate(frames))))
        for number in numbers:
            check_place(numbered(path, number), replace=replace)
        for number in numbers:
            publish(folder / str(number), numbered(path, number))

"""Numbered PNGs, for video editors."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from gop_core.arrays import Image
from gop_core.io.recipes import LateRecipe
from gop_core.io.write.atomic import check_place, move, settle, workshop
from gop_core.io.write.png import is_bare_png, write_png
from gop_core.io.write.streams import in_parallel

_MARK = re.compile(r"%%|%(\d?\d?)d(?![^\W\d_])")  # but not the %d of 50%dark


def is_numbered(name: str) -> bool:
    return any(mark[0] != "%%" for mark in _MARK.finditer(name))


def numbered(path: Path, number: int) -> Path:
    """frame-%03d.png gives frame-007.png; plain frame.png gives frame-0007.png."""
    name = path.name if is_numbered(path.name) else f"{path.stem}-%04d{path.suffix}"
    return path.with_name(
        _MARK.sub(lambda mark: "%" if mark[0] == "%%" else f"{number:0{mark[1] or 0}d}", name)
    )


def leftovers(path: Path, length: int) -> list[Path]:
    """Frames of an earlier, longer run: those that follow on, and any of ours past a gap."""
    if not path.parent.is_dir():
        return []
    found = {
        int(digits): file
        for file in path.parent.iterdir()
        for digits in re.findall(r"(?=(\d+))", file.name)
        if int(digits) >= length and numbered(path, int(digits)).name == file.name
    }
    gap = next(number for number in count(length) if number not in found)
    return [file for number, file in sorted(found.items()) if number < gap or is_bare_png(file)]


def write_sequence(
    path: Path, frames: Iterator[Image], recipe: LateRecipe, *, replace: bool
) -> None:
    """No frame appears until all are made, and the old ones go first. Frame 0 has the recipe."""
    check_place(numbered(path, 0), replace=replace)
    with workshop(path) as folder:

        def write(job: tuple[int, Image]) -> None:
            write_png(folder / str(job[0]), job[1], None, None)

        first = next(frames)
        length = 1 + sum(1 for _ in in_parallel(write, enumerate(frames, 1)))
        write_png(folder / "0", first, None, recipe())

        new = [(folder / str(number), numbered(path, number)) for number in range(length)]
        old = [file for _, file in new if file.exists()] + leftovers(path, length)
        for file in old:
            check_place(file, replace=replace)
        for draft, file in new:
            settle(draft, file)
        _move_all([(file, folder / f"old-{file.name}") for file in old] + new)


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """All of them, or none."""
    begun = []
    try:
        for source, target in moves:
            begun.append((source, target))
            move(source, target)
    except BaseException:
        for source, target in reversed(begun):
            if not source.exists():
                move(target, source)
        raise

"""`save_pattern`: cells as RLE, for Golly."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from gop_core.arrays import Cells, as_cells, row_blocks
from gop_core.io.atomic import staged
from gop_core.io.errors import GopError, Target, as_path
from gop_core.life import check_edges
from gop_core.rules import parse_rule


def save_pattern(
    path: Target,
    cells: ArrayLike,
    *,
    rule: str = "B3/S23",
    edges: str = "wrap",
    replace: bool = True,
) -> None:
    """Write RLE that Golly opens as a world of the same size, rule and edges."""
    path, grid = as_path(path), as_cells(cells)
    if check_edges(edges) == "mirror":
        raise GopError(f"{path}: RLE and Golly have no mirror edges; use 'wrap' or 'dead'")
    if path.suffix.lower() != ".rle":
        raise GopError(f"{path}: the name of a pattern ends in .rle")
    with staged(path, replace=replace) as draft:
        draft.write_bytes(rle_of(grid, rule, edges).encode("ascii"))


def rle_of(cells: ArrayLike, rule: str | None, edges: str | None) -> str:
    """The text of an RLE file, which states a rule and edges only if it is given them."""
    height, width = (grid := as_cells(cells)).shape
    header = f"#CXRLE Pos={-(width // 2)},{-(height // 2)}\nx = {width}, y = {height}"
    if rule:
        header += f", rule = {parse_rule(rule)}"
    if rule and edges:
        header += f":{'T' if edges == 'wrap' else 'P'}{width},{height}"
    return "\n".join([header, *re.findall(r".{0,69}\D", "".join(_runs_of(grid)) + "!"), ""])


def _runs_of(cells: Cells) -> Iterator[str]:
    row = column = 0
    for block in row_blocks(*cells.shape):
        rows, columns = np.diff(cells[block], prepend=False, append=False).nonzero()
        places = (rows[::2] + block.start).tolist(), columns[::2].tolist(), columns[1::2].tolist()
        for at, start, end in zip(*places, strict=True):
            if at > row:
                yield _run(at - row, "$")
                row, column = at, 0
            yield _run(start - column, "b") + _run(end - start, "o")
            column = end


def _run(count: int, mark: str) -> str:
    return mark * count if count < 2 else f"{count}{mark}"

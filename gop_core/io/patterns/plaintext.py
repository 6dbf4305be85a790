"""The formats that give a pattern cell by cell: plaintext, Life 1.05 and Life 1.06."""

import re
from textwrap import dedent

import numpy as np

from gop_core.arrays import Cells
from gop_core.io.patterns.excerpts import Excerpt
from gop_core.io.patterns.golly_rules import Point

_PAIR = r"[ \t]*([-+]?[0-9]{1,18})[ \t]+([-+]?[0-9]{1,18})[ \t]*$"
_STRAY = r"[^\s.Oo*Xx]", "{!r} is neither '.' (dead) nor 'O' (alive)"


def read_drawing(body: Excerpt) -> Cells:
    """The cells of plaintext: a line for each row, with either dots or spaces for the dead."""
    body.forbid(*_STRAY)
    drawing = dedent(body.without_comments()).rstrip()
    dotted = "." in drawing
    rows = [row.rstrip().lstrip("\t") for row in drawing.split("\n")]
    if dotted and len({len(row.lstrip()) for row in rows}) == 1:  # a full rectangle, indented
        rows = [row.lstrip() for row in rows]
    if any("\t" in row or (dotted and " " in row) for row in rows):
        raise body.error("the blanks here may be dead cells or padding; draw dead cells as '.'")
    cells = body.dead_cells(max(map(len, rows)), len(rows))
    _draw(cells, rows, 0, 0)
    return cells


def read_blocks(body: Excerpt) -> tuple[Cells, Point]:
    """The cells of Life 1.05: drawings, each below a '#P x y' that places its top left corner."""
    body.forbid(*_STRAY)
    body.forbid(r"\S[ \t]+\S", "a space has no place in a row of Life 1.05; use '.'")
    if wrong := re.search(rf"(?m)^[ \t]*#P(?!{_PAIR})[ \t]+\S", body.text):
        raise body.error("a block's place should read like '#P -1 4'", wrong.start())
    parts = ["0", "0", *re.split(rf"(?m)^[ \t]*#P{_PAIR}", body.text)]
    blocks = [
        (int(x), int(y), rows)
        for x, y, drawing in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
        if (rows := Excerpt(drawing).without_comments().split())
    ]
    left, top = min(x for x, _, _ in blocks), min(y for _, y, _ in blocks)
    right = max(x + max(map(len, rows)) for x, _, rows in blocks)
    bottom = max(y + len(rows) for _, y, rows in blocks)
    cells = body.dead_cells(right - left, bottom - top)
    for x, y, rows in blocks:
        _draw(cells, rows, x - left, y - top)
    return cells, (left, top)


def read_coordinates(body: Excerpt) -> tuple[Cells, Point]:
    """The cells of Life 1.06: a line with the x and y of each live one."""
    body.forbid(rf"^(?!{_PAIR})[ \t]*\S.*", "{!r} is not the x and y of a cell")
    points = np.fromstring(body.without_comments(), np.int64, sep=" ").reshape(-1, 2)
    left, top = points.min(axis=0).tolist()
    points -= left, top
    cells = body.dead_cells(*(points.max(axis=0) + 1).tolist())
    cells[points[:, 1], points[:, 0]] = True
    return cells, (left, top)


def _draw(cells: Cells, rows: list[str], left: int, top: int) -> None:
    for row, marks in enumerate(rows, top):
        codes = np.frombuffer(marks.encode(), np.uint8)
        cells[row, left : left + len(marks)] |= (codes != ord(".")) & (codes != ord(" "))

"""Patterns from the files that Life's users share: RLE and plaintext."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from gop_core.arrays import Cells
from gop_core.io.errors import LIMIT, GopError, Target, check_limit, naming
from gop_core.patterns import Pattern
from gop_core.rules import parse_rule

Lines = list[tuple[int, str]]

_HEADER = re.compile(
    r"x\s*=\s*(\d+)\s*,?\s*y\s*=\s*(\d+)\s*,?\s*(?:rule\s*=(.*))?", re.IGNORECASE | re.ASCII
)
_GRIDS = {"T": "wrap", "P": "dead"}
_DEAD, _ALIVE = "bB.", "oOA*xyz"  # old collections mark special live cells with x, y and z


def load_pattern(path: Target) -> Pattern:
    """The `.cells`, `.rule` and `.edges` of an RLE or plaintext file, known by its content.

    A file that cannot be used raises `GopError`, with the line at fault.
    """
    with naming(path):
        text = Path(path).expanduser().read_text("utf-8-sig", errors="replace")
    try:
        return parse_pattern(text)
    except GopError as error:
        raise GopError(f"{path}: {error}") from None


def parse_pattern(text: str) -> Pattern:
    if "\0" in text:
        raise GopError("line 1: this is not a text file in UTF-8; save the pattern as plain RLE")
    if text.startswith(("#Life 1.0", "[M2]")):
        raise GopError("line 1: only RLE and plaintext can be read; have Golly save this as RLE")
    lines = [(number, line.strip()) for number, line in enumerate(text.split("\n"), 1)]
    body = [(number, line) for number, line in lines if not line.startswith(("#", "!"))]
    first = next((index for index, (_, line) in enumerate(body) if line), None)
    if first is None:
        raise GopError("line 1: there is no pattern in this file")
    if re.match(r"[xX]\s*=", body[first][1]) or re.search(r"[$!bB]|\d[oO]", body[first][1]):
        return _read_rle(lines, body[first][0])
    return Pattern(_read_plaintext(body[first:]))


def _read_plaintext(lines: Lines) -> Cells:
    while not lines[-1][1]:
        lines.pop()
    width = max(len(line) for _, line in lines)
    check_limit(width, len(lines), f"line {lines[0][0]}: the pattern")
    cells = np.zeros((len(lines), width), bool)
    for row, (number, line) in enumerate(lines):
        if stray := re.search(r"[^.Oo*Xx]", line):
            raise GopError(f"line {number}: {stray[0]!r} is neither '.' (dead) nor 'O' (alive)")
        cells[row, : len(line)] = np.frombuffer(line.encode(), np.uint8) != ord(".")
    return cells


def _read_rle(lines: Lines, start: int) -> Pattern:
    width, height, rule, edges = 1, 1, "B3/S23", None
    has_header = "=" in lines[start - 1][1]
    for number, line in lines[:start]:
        try:
            if re.match(r"#r\s", line):  # XLife's way to give the rule
                rule = str(parse_rule(line[2:]))
            elif number == start and has_header:
                width, height, rule, edges = _read_header(line, rule)
        except ValueError as error:
            raise GopError(f"line {number}: {error}") from None
    lines = [line for line in lines[start - 1 + has_header :] if not line[1].startswith("#")]
    runs = []
    for number, row, column, count in _live_runs(lines):
        width, height = max(width, column + count), max(height, row + 1)
        if width * height > LIMIT:
            check_limit(width, height, f"line {number}: the pattern")
        runs.append((row, column, count))
    cells = np.zeros((height, width), bool)
    for row, column, count in runs:
        cells[row, column : column + count] = True
    return Pattern(cells, rule, edges)


def _read_header(line: str, rule: str) -> tuple[int, int, str, str | None]:
    if not (header := _HEADER.fullmatch(line)):
        raise ValueError("the header should read like 'x = 3, y = 3, rule = B3/S23'")
    width, height = (max(1, int(side[:30])) for side in header.group(1, 2))
    check_limit(width, height, "the pattern")
    named, _, grid = (header[3] or "").partition(":")
    grid = grid.replace(" ", "").upper()
    if grid and not re.fullmatch(r"[TP]\d*(,\d+)?", grid):
        raise ValueError(f"the grid :{grid} is neither a plain torus (:T) nor a plane (:P)")
    return width, height, str(parse_rule(named.strip(" ,") or rule)), _GRIDS.get(grid[:1])


def _live_runs(lines: Lines) -> Iterator[tuple[int, int, int, int]]:
    """The line, row, column and length of each run of live cells."""
    row = column = 0
    digits = ""  # a count may be cut in two by the end of a line
    for number, line in lines:
        for more, mark in re.findall(r"([0-9]*)([^0-9]?)", "".join(line.split())):
            digits += more
            if len(digits) > 18:
                raise GopError(f"line {number}: a count is over the limit of {LIMIT} cells")
            if not mark:
                continue
            count, digits = int(digits or 1), ""
            if mark == "!":
                return
            if mark == "$":
                row, column = row + count, 0
                continue
            if mark in _ALIVE:
                yield number, row, column, count
            elif mark not in _DEAD:
                raise GopError(
                    f"line {number}: {mark!r} has no place in RLE of two states (b, o, $ and !)"
                )
            column += count
    if digits:
        raise GopError(f"line {lines[-1][0]}: the file is cut off after the count {digits}")

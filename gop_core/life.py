"""Generations: `step`, `evolve`, and `neighbors` for automata of one's own."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gop_core.arrays import Cells, as_cells, as_count, as_grid
from gop_core.engine.world import World
from gop_core.rules import parse_rule

EDGES = ("wrap", "dead", "mirror")


def step(
    cells: ArrayLike, generations: int = 1, *, rule: str = "B3/S23", edges: str = "wrap"
) -> Cells:
    """The cells, so many generations on.

    Beyond the edges lies the opposite side ("wrap"), nothing ("dead"), or the outermost row
    or column again ("mirror").

    >>> step([[0, 0, 0], [1, 1, 1], [0, 0, 0]], edges="dead").astype(int).tolist()
    [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
    """
    world = new_world(cells, rule, edges)
    world.advance(as_count(generations, "generations"))
    return world.cells()


def evolve(
    cells: ArrayLike, *, every: int = 1, rule: str = "B3/S23", edges: str = "wrap"
) -> Iterator[Cells]:
    """Generations 0, `every`, 2 * `every` and so on without end, each a new array.

    >>> from itertools import islice
    >>> [int(cells.sum()) for cells in islice(evolve([[1, 1, 1]], edges="dead"), 3)]
    [3, 1, 0]
    """
    world, every = new_world(cells, rule, edges), as_count(every, "every", 1)

    def generations() -> Iterator[Cells]:
        while True:
            yield world.cells()
            world.advance(every)

    return generations()


def neighbors(cells: ArrayLike, *, edges: str = "wrap") -> NDArray[Any]:
    """The sum of each cell's eight neighbors.

    Bools give uint8, integers a wider type that holds the sum, and floats stay floats.
    An array of (height, width, channels) is summed channel by channel.

    >>> neighbors([[1, 0, 0], [0, 1, 0]], edges="dead").tolist()
    [[1, 2, 1], [2, 1, 1]]
    """
    values = np.asarray(cells)
    as_grid(values[..., 0] if values.ndim == 3 and values.size else cells, "cells")
    if values.dtype.kind == "f" and np.isnan(values.min()):
        raise ValueError("cells must not hold NaN; np.nan_to_num replaces it")
    padded = np.zeros(
        (len(values) + 2, values.shape[1] + 2, *values.shape[2:]), _sum_type(values.dtype)
    )
    padded[1:-1, 1:-1] = values
    if check_edges(edges) != "dead":
        before, after = (-2, 1) if edges == "wrap" else (1, -2)
        padded[0], padded[-1] = padded[before], padded[after]
        padded[:, 0], padded[:, -1] = padded[:, before], padded[:, after]
    columns = padded[:-2] + padded[2:]
    total: NDArray[Any] = columns[:, 1:-1].copy()
    columns += padded[1:-1]
    total += columns[:, :-2]
    total += columns[:, 2:]
    return total


def new_world(cells: ArrayLike, rule: str, edges: str) -> World:
    return World(as_cells(cells), parse_rule(rule), check_edges(edges))


def check_edges(edges: str) -> str:
    if edges not in EDGES:
        raise ValueError(f"edges must be 'wrap', 'dead' or 'mirror', not {edges!r}")
    return edges


def _sum_type(dtype: np.dtype[Any]) -> np.dtype[Any]:
    if dtype.kind == "b":
        return np.dtype(np.uint8)
    if dtype.kind == "f":
        return np.promote_types(dtype, np.float32)
    return np.dtype(f"i{min(2 * dtype.itemsize, 8)}")

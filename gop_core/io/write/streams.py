"""What the animation writers share: a stream of frames, their changes, and their timing."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import count, pairwise
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from gop_core.arrays import Cells, Image
from gop_core.threads import cores, occupying

Item = TypeVar("Item")
Result = TypeVar("Result")


class Change(NamedTuple):
    """The rectangle of a frame that holds all that differs from the frame before."""

    left: int
    top: int
    where: Cells
    colors: NDArray[np.uint8]
    """(count, 3): the new colors, in the order of `where`'s True pixels."""


def changes(frames: Iterable[Image]) -> Iterator[Change]:
    """The first frame whole, then what changes. Corners are even, as WebP needs."""
    before = None
    for frame in frames:
        if before is None:
            where = np.ones(frame.shape[:2], bool)
        else:
            differs = (frame != before).reshape(-1)
            where = (
                (differs[:-2] | differs[1:-1] | differs[2:])[::3].copy().reshape(frame.shape[:2])
            )
        rows, columns = (np.flatnonzero(where.any(axis)) for axis in (1, 0))
        box = np.s_[:1, :1]
        if rows.size:
            box = np.s_[rows[0] & ~1 : rows[-1] + 1, columns[0] & ~1 : columns[-1] + 1]
        colors = frame.reshape(-1, 3).take(np.flatnonzero(where), axis=0)
        yield Change(int(box[1].start or 0), int(box[0].start or 0), where[box], colors)
        before = frame


def delays(fps: float, ticks: int) -> Iterator[int]:
    """Each frame's time in whole `ticks` a second, with no rounding error building up."""
    return (end - start for start, end in pairwise(round(frame * ticks / fps) for frame in count()))


def in_parallel(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    hurry: Callable[[], object] = int,
    ahead: int = 1,
) -> Generator[Result, None, None]:
    """Like `map`, but other threads work while this one makes `ahead` items for each.

    If it is cut short, it calls `hurry` before it waits for the work in hand.
    """
    with ThreadPoolExecutor(cores()) as pool:
        pending: deque[Future[Result]] = deque()
        try:
            for item in items:
                pending.append(pool.submit(occupying, work, item))
                if len(pending) > ahead * cores():
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except BaseException:
            hurry()
            pool.shutdown(cancel_futures=True)
            raise

"""Share work among the cores. numpy lets go of the interpreter while it loops."""

import _thread
import os
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from numpy.typing import NDArray

from gop_core.arrays import row_blocks

Job = TypeVar("Job")


def cores() -> int:
    """How many threads to use: beyond a few, they queue for the interpreter."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(count or 1, 4)


def in_blocks(work: Callable[[slice], object], array: NDArray[Any], size: int) -> None:
    """Call `work` on each run of the array's rows that holds about `size` elements."""
    blocks = list(row_blocks(len(array), array[0].size, size))
    share(work, blocks, cores() if len(blocks) > 2 else 1)


def share(work: Callable[[Job], object], jobs: Sequence[Job], threads: int) -> None:
    """Call `work` on each job, using this thread and `threads - 1` others.

    No thread outlives the call, so there is no pool for a fork to break. An error, or Ctrl-C,
    stops every thread at the end of its current job.
    """
    waiting = iter(jobs)
    errors: list[BaseException] = []

    def drain(busy: _thread.LockType) -> None:
        try:
            for job in waiting:
                if errors:
                    return
                work(job)
        except BaseException as error:
            errors.append(error)
        finally:
            busy.release()

    locks = [_thread.allocate_lock() for _ in range(min(threads, len(jobs)))]
    for lock in locks:
        lock.acquire()
    for lock in locks[1:]:
        # threading.Thread would wait for each to wake, which is a tenth of a frame's colorizing.
        _thread.start_new_thread(drain, (lock,))
    drain(locks[0])
    for lock in locks:
        lock.acquire()
    if errors:
        raise errors[0]

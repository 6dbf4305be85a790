"""Share work among the cores. numpy lets go of the interpreter while it loops."""

import _thread
import os
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, TypeVar

from numpy.typing import NDArray

Job = TypeVar("Job")


def cores() -> int:
    """How many threads to use: beyond a few, they queue for the interpreter."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(count or 1, 4)


def in_blocks(work: Callable[[slice], object], array: NDArray[Any], size: int) -> None:
    """Call `work` on even runs of the array's rows, each of about `size` elements or fewer."""
    if array.size <= size:
        work(slice(0, len(array)))
        return
    threads = min(cores(), -(-array.size // size))
    count = min(threads * -(-array.size // (threads * size)), len(array))  # as many for each thread
    tops = [len(array) * block // count for block in range(count + 1)]
    share(work, [slice(*ends) for ends in pairwise(tops)], threads)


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

"""Share work among the cores. numpy lets go of the interpreter while it loops."""

import os
from collections.abc import Callable, Sequence
from threading import Thread
from typing import TypeVar

Job = TypeVar("Job")


def cores() -> int:
    """How many threads to use: beyond a few, they queue for the interpreter."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(count or 1, 4)


def share(work: Callable[[Job], object], jobs: Sequence[Job], threads: int) -> None:
    """Call `work` on each job, using this thread and `threads - 1` others.

    No thread outlives the call, so there is no pool for a fork to break. An error, or Ctrl-C,
    stops every thread at the end of its current job.
    """
    waiting = iter(jobs)
    errors: list[BaseException] = []

    def drain() -> None:
        try:
            for job in waiting:
                if errors:
                    return
                work(job)
        except BaseException as error:
            errors.append(error)

    others = [Thread(target=drain) for _ in range(min(threads, len(jobs)) - 1)]
    for thread in others:
        thread.start()
    drain()
    for thread in others:
        thread.join()
    if errors:
        raise errors[0]

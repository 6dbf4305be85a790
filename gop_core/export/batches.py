"""Several runs at once, where their sketches cannot disturb each other."""

import gc
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import groupby
from typing import TypeVar

from gop_core.export.workers import Workers
from gop_core.io.errors import GopError
from gop_core.run.plan import Plan
from gop_core.run.reporter import Progress, Reporter
from gop_core.threads import in_parallel

Result = TypeVar("Result")
Job = Callable[[Reporter], Result]
"""One that may share its time can be pickled."""

MOST_PIXELS = 16_000_000
"""In a frame that is made beside others, each of which then takes up to about 400 MB."""
_AHEAD = 8  # jobs a core, so that a slow one does not keep the other cores idle
_WORTH_COLLECTING = 0.2  # seconds; a collection takes about a fiftieth of that


def may_share(plan: Plan) -> bool:
    width, height = plan.drawing_size
    return plan.sketch.keeps_to_itself and width * height <= MOST_PIXELS


def results(
    jobs: Iterable[tuple[Job[Result], bool]], reporter: Reporter
) -> Iterator[Result | GopError]:
    """Each job's result, or its refusal, in order. Each comes with whether it may share."""
    with closing(Workers("gop_core.export.one_file")) as workers:
        for shares, group in groupby(jobs, key=lambda job: job[1]):
            if not shares:
                yield from (_outcome(job, reporter) for job, _ in group)
                continue
            tasks = (partial(_quietly, job) for job, _ in group)
            with closing(in_parallel(workers.do, tasks, workers.stop, _AHEAD)) as done:
                for outcome, notes in done:
                    for note in notes:
                        reporter.note(note)
                    yield outcome


def _quietly(job: Job[Result], stopped: threading.Event) -> tuple[Result | GopError, list[str]]:
    outcome = _outcome(job, aside := _Aside(stopped))
    return outcome, aside.notes


def _outcome(job: Job[Result], reporter: Reporter) -> Result | GopError:
    start = time.monotonic()
    try:
        return job(reporter)
    except GopError as error:
        return error
    finally:
        # A sketch's globals, arrays and all, lie in cycles, which Python is in no hurry to free.
        if time.monotonic() - start > _WORTH_COLLECTING:
            gc.collect()


class _Aside(Reporter):
    """Keeps a job's notes for its turn, and ends the job when the batch is stopped."""

    def __init__(self, stopped: threading.Event) -> None:
        self.notes: list[str] = []
        self._stopped = stopped

    def note(self, text: object) -> None:
        self.notes.append(str(text))

    @contextmanager
    def progress(self, total: int | None, unit: str, start: int = 0) -> Iterator[Progress]:
        def check(done: int) -> None:
            if self._stopped.is_set():
                raise KeyboardInterrupt

        yield check

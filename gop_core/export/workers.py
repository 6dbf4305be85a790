"""`Workers`: this process and a few others, each of which does one task at a time.

Threads would not do. A small world is thousands of short numpy calls, and two threads that pass
the interpreter to and fro at each take twice as long as one. Nor would `multiprocessing`, which
runs the main file again, and that may be a sketch.
"""

import os
import pickle
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from queue import Empty, SimpleQueue
from subprocess import DEVNULL, PIPE, Popen
from threading import Event, Thread
from typing import IO, Any, NoReturn, TypeVar, cast

from gop_core.threads import cores, keep_to_one_core

Result = TypeVar("Result")
Task = Callable[[Event], Result]
"""It can be pickled, may be done twice, and ends soon after its event is set."""

_PATHS = tuple(sys.path)  # before a sketch's folder is put first


class Workers:
    """Another process starts when a task has to wait, but gets none until it is ready."""

    def __init__(self, *modules: str) -> None:
        """To be ready is to have imported these."""
        self._modules = modules
        self._stopped, self._vacancies = Event(), iter(range(cores() - 1))
        self._others: list[_Process] = []
        self._idle: SimpleQueue[_Process | None] = SimpleQueue()
        self._idle.put(None)  # this process

    def do(self, task: Task[Result]) -> Result:
        """From any thread. What fails elsewhere is done again, so any error is raised from here."""
        while other := self._next_idle():
            with suppress(Exception):
                result = other.do(task)
                self._idle.put(other)
                return result
        try:
            if self._stopped.is_set():
                raise KeyboardInterrupt
            return task(self._stopped)
        finally:
            self._idle.put(None)

    def stop(self) -> None:
        """Have the tasks in hand end early, and tidy up after themselves."""
        self._stopped.set()
        for other in self._others:
            other.hang_up()

    def close(self) -> None:
        """When no task is in hand."""
        for other in self._others:
            other.end()

    def _next_idle(self) -> "_Process | None":
        with suppress(Empty):
            return self._idle.get_nowait()
        if next(self._vacancies, None) is not None and not self._stopped.is_set():
            with suppress(OSError):  # then this process does it all
                self._others.append(_Process(self._modules, self._idle.put))
        return self._idle.get()


class _Process:
    """The near end of `serve`."""

    def __init__(self, modules: Iterable[str], when_ready: Callable[["_Process"], object]) -> None:
        # With this process's packages, not a numpy.py that lies in the current folder. Signals
        # from the terminal come to this process alone, which passes them on by hanging up.
        imports = ", ".join([*modules, __name__])
        code = f"import sys; sys.path[:] = sys.argv[1:]; import {imports}; {__name__}.serve()"
        self._process: Any = Popen(
            [sys.executable, "-P", "-c", code, *_PATHS],
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,
            start_new_session=True,
        )
        self._greeter = Thread(target=lambda: self._process.stdout.read(1) and when_ready(self))
        self._greeter.start()

    def do(self, task: Task[Result]) -> Result:
        _send(self._process.stdin, task)
        return cast(Result, pickle.load(self._process.stdout))

    def hang_up(self) -> None:
        with suppress(OSError):
            self._process.stdin.close()

    def end(self) -> None:
        self.hang_up()
        self._process.kill()
        self._process.wait()
        self._greeter.join()
        self._process.stdout.close()


def serve() -> NoReturn:
    """Do tasks until one fails, or until the other end hangs up, as it does if it is killed."""
    # On Windows, loading a library hangs while another thread waits on the standard input.
    asked, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for standard in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), standard)
    tasks, stopped = SimpleQueue[Task[object] | None](), Event()

    def listen() -> None:
        with suppress(Exception):
            while True:
                tasks.put(pickle.load(asked))
        stopped.set()
        tasks.put(None)

    try:
        keep_to_one_core()
        Thread(target=listen).start()
        os.write(answers.fileno(), b"!")
        while task := tasks.get():
            _send(answers, task(stopped))
    finally:
        os._exit(0)


def _send(pipe: IO[bytes], thing: object) -> None:
    pipe.write(pickle.dumps(thing))  # whole or not at all
    pipe.flush()

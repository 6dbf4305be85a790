"""Start py5, and see that the process ends, with the right status, whatever happens.

Left alone, py5 hangs after an exception or `sys.exit`, and prints a traceback on Ctrl-C.
"""

import os
import sys
import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from gop_core.easel.java import py5
from gop_core.easel.mistakes import print_mistake
from gop_core.easel.performance import Performance
from gop_core.easel.request import Request
from gop_core.easel.script import EVENTS
from gop_core.easel.window import Window
from gop_core.io.errors import INTERRUPTED, on_interrupt, plain_exit
from gop_core.io.export import Export

if TYPE_CHECKING:
    from gop_core.easel.easel import Easel


def perform(easel: "Easel", request: Request) -> None:
    run_sketch = py5.run_sketch  # starts Java
    stage = _Stage()
    if request.export is not None:
        functions = stage.for_export(easel, request.export)
    else:
        functions = stage.for_window(Window(easel, request, stage.poll))
    on_interrupt(stage.interrupt)
    run_sketch(block=True, sketch_functions=functions)
    stage.over.wait()
    if stage.status:
        raise SystemExit(stage.status)


class _Stage:
    def __init__(self) -> None:
        self.status: int | str | None = 0
        self.over = threading.Event()
        self._interrupted = self._ending = False

    def for_export(self, easel: "Easel", export: Export) -> dict[str, Callable[..., None]]:
        def settings() -> None:
            py5.size(1, 1, py5.HIDDEN)
            py5.pixel_density(1)

        def write() -> None:
            performance = Performance(easel, export.plan, self.poll)
            export.write(performance)
            performance.call("exiting")
            raise SystemExit

        return {
            "settings": settings,
            "setup": lambda: self._guard(write),
            "draw": lambda: None,
            "exiting": lambda: self._exit(lambda: None),
        }

    def for_window(self, window: Window) -> dict[str, Callable[..., None]]:
        def forward(name: str) -> Callable[[object], None]:
            return lambda event: self._guard(partial(window.handle, name, event))

        return {
            "settings": window.screen.settings,
            "setup": lambda: self._guard(window.open),
            "draw": lambda: self._guard(window.tick),
            "exiting": lambda: self._exit(window.close),
        } | {name: forward(name) for name in EVENTS}

    def interrupt(self) -> None:
        """Ctrl-C asks the drawing thread to stop. A second one ends a sketch that is stuck."""
        if self._interrupted and not self._ending:
            os._exit(INTERRUPTED)
        self._interrupted = True

    def poll(self) -> None:
        if self._interrupted:
            raise KeyboardInterrupt

    def _guard(self, work: Callable[[], None]) -> None:
        if not self._ending and not self._succeeds(work):
            self._ending = True
            py5.exit_sketch()

    def _exit(self, finish: Callable[[], None]) -> None:
        self._ending = True
        self._succeeds(finish)
        if sys.platform == "darwin":  # where run_sketch never returns, and py5 exits with 0
            sys.stdout.flush()
            os._exit(self.status if isinstance(self.status, int) else 1)
        self.over.set()

    def _succeeds(self, work: Callable[[], None]) -> bool:
        try:
            with plain_exit():
                work()
        except SystemExit as exit_:
            self.status = self.status or exit_.code or 0
        except Exception as error:
            print_mistake(error)
            self.status = 1
        else:
            return True
        return False

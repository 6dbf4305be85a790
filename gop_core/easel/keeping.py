"""Stills and recordings from the window, in the current folder, under names of their own."""

import queue
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from pathlib import Path

from gop_core.arrays import Image
from gop_core.io.recipes import Recipe
from gop_core.io.write.animations import save_animation


def free_name(recipe: Recipe, suffix: str) -> Path:
    """Such as dandelions-20270104-091530.png, so that a folder of them sorts by time."""
    stem = f"{Path(recipe.picture).stem[:50]}-{time.strftime('%Y%m%d-%H%M%S')}"
    names = (Path(f"{stem}{f'-{number}' if number > 1 else ''}{suffix}") for number in count(1))
    return next(name for name in names if not name.exists())


class Recording:
    """An MP4 that another thread encodes while the sketch runs on."""

    def __init__(self, recipe: Recipe, fps: float) -> None:
        self.path, self.frames = free_name(recipe, ".mp4"), 0
        self._waiting: queue.Queue[Image | None] = queue.Queue(maxsize=4)
        pool = ThreadPoolExecutor(1)
        self._writing = pool.submit(
            save_animation, self.path, self._stream(), fps, recipe=recipe, replace=False
        )
        pool.shutdown(wait=False)

    def add(self, frame: Image) -> None:
        """Raises what the writer raised, if it has given up."""
        self._send(frame)
        self.frames += 1

    def finish(self) -> None:
        self._send(None)
        self._writing.result()

    def _send(self, item: Image | None) -> None:
        while not self._writing.done():
            with suppress(queue.Full):
                return self._waiting.put(item, timeout=0.1)
        return self._writing.result()

    def _stream(self) -> Iterator[Image]:
        while (frame := self._waiting.get()) is not None:
            yield frame

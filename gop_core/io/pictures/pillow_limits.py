"""Pillow's limits hold for the whole process, so ours stand in for them as briefly as they can."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from types import ModuleType

from PIL import Image

_lock = threading.RLock()


def pixel_limit(pixels: int | None) -> AbstractContextManager[None]:
    return standing_in(Image, MAX_IMAGE_PIXELS=pixels)


@contextmanager
def standing_in(module: ModuleType, **limits: int | None) -> Iterator[None]:
    with _lock:
        before = {name: getattr(module, name) for name in limits}
        vars(module).update(limits)
        try:
            yield
        finally:
            vars(module).update(before)

"""Noticing that a sketch, or one of its helpers, has been saved."""

from contextlib import suppress
from pathlib import Path

from gop_core.sketch.code import Sketch


class FileWatch:
    def __init__(self, sketch: Sketch) -> None:
        self.sketch = sketch
        """As it was last read, whether or not it runs."""
        self._paths = [sketch.path.parent / name for name in sketch.files]
        self._loaded = self._seen = self._stamps()

    def saved(self) -> bool:
        """Whether a file has changed, and then stood still since the last call."""
        before, self._seen = self._seen, self._stamps()
        if self._seen in (None, self._loaded) or self._seen != before:
            return False
        self._loaded = self._seen
        return True

    def _stamps(self) -> list[tuple[int, int]] | None:
        with suppress(OSError):  # some editors save by removing the file for a moment
            return [(each.st_mtime_ns, each.st_size) for each in map(Path.stat, self._paths)]
        return None

"""Rounds without end, on one picture or through a folder."""

from collections.abc import Callable
from pathlib import Path

from gop_core.io.errors import GopError, naming, say
from gop_core.io.plans import Plan

ROUND = 1500


class Exhibition:
    """The folder is read afresh each round, so pictures may come and go while it runs."""

    def __init__(self, generations: int, folder: Path | None) -> None:
        self.generations, self.folder = generations, folder
        self._last = ""
        self._reported: set[Path] = set()

    def next_plan(self, plan_for: Callable[[Path], Plan]) -> Plan:
        """A plan for the next picture, by name, that opens."""
        assert self.folder is not None
        with naming(self.folder):
            paths = [
                path
                for path in self.folder.iterdir()
                if path.is_file() and not path.name.startswith(".")
            ]
        for path in sorted(paths, key=lambda path: (path.name <= self._last, path.name)):
            try:
                plan = plan_for(path).loaded()
            except GopError as error:
                if path not in self._reported:
                    say(f"skipping {error}")
                    self._reported.add(path)
            else:
                self._last = path.name
                return plan
        raise GopError(f"{self.folder}: no picture in this folder can be opened")

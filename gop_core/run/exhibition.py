"""Rounds without end, on one picture or through a folder."""

from collections.abc import Callable
from pathlib import Path

from gop_core.io.errors import GopError
from gop_core.run.plan import Plan
from gop_core.run.reporter import Reporter
from gop_core.run.source import Source, files_in, natural_order

ROUND = 1500


class Exhibition:
    """The folder is read afresh each round, so pictures may come and go while it runs."""

    def __init__(self, generations: int, folder: Path | None, reporter: Reporter) -> None:
        self.generations, self.folder, self._reporter = generations, folder, reporter
        self._last: Path | None = None
        self._reported: set[Path] = set()

    def next_plan(self, plan_for: Callable[[Source], Plan]) -> Plan:
        """A plan for the next picture, by name, that opens."""
        assert self.folder is not None
        paths, last = files_in(self.folder), self._last
        if last is not None:
            paths.sort(key=lambda path: natural_order(path) <= natural_order(last))
        for path in paths:
            try:
                plan = plan_for(Source(path)).loaded()
            except GopError as error:
                if path not in self._reported:
                    self._reporter.note(f"skipping {error}")
                    self._reported.add(path)
            else:
                self._last = path
                return plan
        raise GopError(f"{self.folder}: no picture in this folder can be opened")

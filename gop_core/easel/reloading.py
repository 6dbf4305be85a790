"""Running a sketch's file again when it has been saved."""

import linecache
from contextlib import suppress
from pathlib import Path

from gop_core.easel.changes import with_look
from gop_core.easel.easel import RELOADING, Easel
from gop_core.easel.script import Script
from gop_core.io.plans import Look, Plan


class FileWatch:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._loaded = self._seen = self._stamp()

    def saved(self) -> bool:
        """Whether the file has changed, and then stood still since the last call."""
        before, self._seen = self._seen, self._stamp()
        if self._seen in (None, self._loaded) or self._seen != before:
            return False
        self._loaded = self._seen
        return True

    def _stamp(self) -> tuple[int, int] | None:
        with suppress(OSError):  # some editors save by removing the file for a moment
            status = self._path.stat()
            return status.st_mtime_ns, status.st_size
        return None


def reload(path: Path, look: Look, plan: Plan) -> tuple[Easel, Plan]:
    """The edited sketch's easel, and the plan that carries its picture and rng over."""
    made: list[tuple[Easel, Plan]] = []

    def adopt(easel: Easel, script: Script) -> Plan:
        made.append((easel, with_look(plan, look, script.look)))
        return made[-1][1]

    linecache.checkcache()  # so that tracebacks quote the new lines
    namespace = {"__name__": "__main__", "__file__": str(path), RELOADING: adopt}
    exec(compile(path.read_bytes(), path, "exec"), namespace)
    if not made:
        raise RuntimeError(f"{path.name} no longer makes an Easel")
    return made[-1]

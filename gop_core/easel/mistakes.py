"""An exception in a sketch, told without the easel's own calls that led to it."""

import sys
import traceback
from pathlib import Path

_OURS = str(Path(__file__).parent), str(Path(__file__).parents[1] / "cli"), "<frozen runpy>"


def print_mistake(error: BaseException) -> None:
    report = traceback.TracebackException.from_exception(error)
    theirs = [frame for frame in report.stack if not frame.filename.startswith(_OURS)]
    if theirs or isinstance(error, SyntaxError):
        report.stack[:] = theirs
    print("".join(report.format()), end="", file=sys.stderr, flush=True)


def mistake_in_brief(error: BaseException, sketch: Path) -> str:
    where = "".join(f"{sketch.name}, line {line}: " for line in lines_in(sketch, error)[-1:])
    return f"{where}{type(error).__name__}: {error}"


def lines_in(sketch: Path, error: BaseException) -> list[int | None]:
    """The sketch's lines that the error passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    return [frame.lineno for frame in frames if Path(frame.filename).resolve() == sketch]

"""The one exception for what people can put right themselves, and how it reaches them."""

import io
import math
import os
import signal
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

LIMIT = 300_000_000
"""The most pixels in a picture or a frame, and the most cells in a pattern."""
INTERRUPTED = 130

Target = str | os.PathLike[str]


class GopError(ValueError):
    """A file or an option cannot be used. The message is one line that names it and the cause."""


class NotAPictureError(GopError):
    """A stray file, such as notes or a thumbnail cache, which a folder of pictures may hold."""


def check_limit(width: int, height: int, what: str) -> None:
    if width * height > LIMIT:
        raise GopError(f"{what} is {width}x{height}, over the limit of {LIMIT // 10**6} megapixels")


def missing_extra(extra: str, purpose: str) -> GopError:
    return GopError(
        f"{purpose} needs the {extra} extra: in the Game of Pixel folder, "
        f'run pip install ".[{extra}]" '
        f"(or uv sync --extra {extra})"
    )


@contextmanager
def naming(name: object) -> Iterator[None]:
    """Turn the system's complaints into a GopError about this file."""
    try:
        yield
    except IsADirectoryError as error:
        raise GopError(f"{name}: this is a folder, not a file") from error
    except OSError as error:
        cause = error.strerror or str(error)
        raise GopError(f"{name}: {cause[:1].lower()}{cause[1:]}") from error


def one_line(text: object) -> str:
    """The text with control characters spelled out, since it may hold any file's name."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in str(text))


def tell(text: object) -> None:
    """A line of a command's results."""
    print(one_line(text), flush=True)


def say(text: object) -> None:
    """A note or a complaint, kept apart from a command's results."""
    print(f"gop: {one_line(text)}", file=sys.stderr, flush=True)


@contextmanager
def plain_exit() -> Iterator[None]:
    """End a command with one line and a status, in place of a traceback."""
    try:
        yield
    except GopError as error:
        say(error)
        raise SystemExit(1) from None
    except MemoryError:
        say("out of memory; try a smaller --size or --scale")
        raise SystemExit(1) from None
    except KeyboardInterrupt:
        say("stopped")
        raise SystemExit(INTERRUPTED) from None


def on_interrupt(react: Callable[[], None]) -> None:
    """Call this on Ctrl-C or `kill`, but once a second at most.

    Wrappers such as `timeout` send each signal twice, which would cut the tidying short.
    """
    last = -math.inf

    def handle(*_: object) -> None:
        nonlocal last
        if time.monotonic() > last + 1:
            last = time.monotonic()
            react()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handle)


def _interrupt() -> None:
    raise KeyboardInterrupt


def behave_as_a_command() -> None:
    """Tidy up after `kill` as after Ctrl-C, hush Pillow's remarks, and print any file's name."""
    on_interrupt(_interrupt)
    warnings.filterwarnings("ignore", module="PIL")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")

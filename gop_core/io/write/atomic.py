"""Files appear whole or not at all."""

import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from gop_core.io.errors import GopError, naming


def check_place(path: Path, *, replace: bool) -> None:
    """Refuse now what could not be written, or should not be, when the work is done."""
    with naming(path):
        if path.exists() and not path.is_file():
            raise GopError(f"{path}: this is a folder or a device, not a file")
        if path.exists() and not replace:
            raise GopError(f"{path} already exists; add --force to replace it")
        if not path.parent.is_dir():
            raise GopError(f"{path}: there is no folder {path.parent}")


@contextmanager
def workshop(path: Path) -> Iterator[Path]:
    """A hidden folder beside `path`, gone afterwards. One that a killed process left goes too.

    Not from `tempfile`, whose folders on Windows pass an owner-only ACL to what is made in them.
    """
    with naming(path):
        beside = path.resolve().parent
        for lock in beside.glob(".gop-*/lock"):
            _clear_if_abandoned(lock)
        (folder := beside / f".gop-{secrets.token_hex(4)}").mkdir()
        try:
            with (folder / "lock").open("wb", buffering=0) as file:
                with suppress(OSError):  # some network disks have no locks
                    _hold(file)
                    file.write(b"held")
                yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def staged(path: Path, *, replace: bool = True) -> Iterator[Path]:
    """A file to write, which takes the place of `path` only if the block ends well."""
    check_place(path, replace=replace)
    with workshop(path) as folder:
        yield folder / "draft"
        check_place(path, replace=replace)
        settle(folder / "draft", path)
        move(folder / "draft", path.resolve())


def settle(draft: Path, path: Path) -> None:
    """Make a draft fit to replace this file: on the disk, and with the same permissions."""
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    if path.exists():
        shutil.copymode(path, draft)


def move(source: Path, target: Path) -> None:
    """On Windows, a virus scanner or OneDrive may hold a new file for a moment."""
    for pause in (0.05, 0.2, 0.75):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def _clear_if_abandoned(lock: Path) -> None:
    with suppress(OSError):
        with lock.open("r+b") as file:
            if not os.fstat(file.fileno()).st_size:  # not yet held
                return
            _hold(file)
        shutil.rmtree(lock.parent)


def _hold(file: IO[bytes]) -> None:
    """Lock the file until it is closed, however its process ends. Raises OSError if it is held."""
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)

"""Files appear whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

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
    """A hidden folder beside `path`, gone afterwards whatever happens."""
    with (
        naming(path),
        tempfile.TemporaryDirectory(prefix=".gop-", dir=path.resolve().parent) as folder,
    ):
        yield Path(folder)


@contextmanager
def staged(path: Path, *, replace: bool = True) -> Iterator[Path]:
    """A file to write, which takes the place of `path` only if the block ends well."""
    check_place(path, replace=replace)
    with workshop(path) as folder:
        yield folder / "draft"
        check_place(path, replace=replace)
        publish(folder / "draft", path)


def publish(draft: Path, path: Path) -> None:
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    if path.exists():
        shutil.copymode(path, draft)
    draft.replace(path.resolve())

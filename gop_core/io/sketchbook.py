"""The sketches that come with Game of Pixel."""

import ast
from pathlib import Path

from gop_core.io.errors import GopError
from gop_core.rules import letters

_PACKAGE = Path(__file__).parents[1]
# A wheel carries them inside the package; a checkout has them beside it.
FOLDER = _PACKAGE / "sketches" if (_PACKAGE / "sketches").is_dir() else _PACKAGE.parent / "sketches"


def summaries() -> dict[str, str]:
    """Each sketch's name, and the first line of its docstring."""
    return {
        path.stem: (ast.get_docstring(ast.parse(path.read_bytes())) or "").partition("\n")[0]
        for path in sorted(FOLDER.glob("*.py"))
    }


def find_sketch(name: str) -> Path:
    """A file of the user's own, or else one of ours by name."""
    if (own := Path(name).expanduser()).is_file():
        return own
    for path in FOLDER.glob("*.py"):
        if letters(path.stem) == letters(name):
            return path
    raise GopError(f"{name}: no such file, and no sketch has that name; gop list shows them all")

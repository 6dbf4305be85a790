"""Copy a sketch to make your own. The copy runs from any folder."""

import sys
from pathlib import Path

from gop_core.io.arguments import Parser, as_argument, command
from gop_core.io.errors import GopError, naming, tell
from gop_core.io.sketchbook import find_sketch
from gop_core.io.write.atomic import staged

_NEEDED = ("gop_core", "py5", "numpy", "PIL", "av", "tqdm", "jpype")


def main(arguments: list[str]) -> None:
    parser = Parser("gop new FILE [--from NAME]", __doc__)
    parser.add_argument("file", metavar="FILE", help="such as mine.py")
    parser.add_argument(
        "--from",
        default="game_of_pixel",
        metavar="NAME",
        help="the sketch to start from (see gop list)",
    )
    given = parser.read(arguments)
    source, path = find_sketch(given["from"]), Path(given["file"]).expanduser()
    if path.suffix.lower() != ".py":
        path = path.parent / f"{path.name}.py"
    if path.stem in (*_NEEDED, *sys.stdlib_module_names):
        raise GopError(
            f"{path} would hide Python's own {path.stem}; choose another name, "
            f"such as my_{path.name}"
        )
    with naming(path):
        if path.exists():
            raise GopError(f"{path} already exists; choose another name")
    with staged(path, replace=False) as draft:
        draft.write_bytes(source.read_bytes())
    tell(
        f"{path}: a copy of {source.stem}. Run it with: "
        f"{command('gop', 'play', '--sketch', as_argument(path))}"
    )

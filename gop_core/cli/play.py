"""Run a sketch as `python sketch.py` would. All other arguments are the sketch's own."""

import re
import runpy
import subprocess
import sys

from gop_core.easel import java
from gop_core.easel.mistakes import print_mistake
from gop_core.io.arguments import Parser
from gop_core.io.errors import GopError, naming
from gop_core.io.sketchbook import find_sketch


def main(arguments: list[str]) -> None:
    parser = Parser("gop play", None, add_help=False)
    parser.add_argument("--sketch", default="game_of_pixel")
    chosen, rest = parser.parse_known_args(arguments)
    path = find_sketch(chosen.sketch)
    if {"-h", "--help"} & set(rest):
        print("gop play [--sketch NAME|FILE] runs a sketch; gop list shows them. This one takes:\n")
    with naming(path):
        imports_py5 = re.search(
            rb"^\s*(import|from)\b.*\b(py5|easel)\b", path.read_bytes(), re.MULTILINE
        )
    if not imports_py5:  # so it is in imported mode, which only py5's own runner knows
        java.prepare()
        runner = [sys.executable, "-m", "py5_tools.tools.run_sketch", str(path.resolve()), *rest]
        raise SystemExit(subprocess.call(runner))
    sys.argv = [str(path), *rest]
    sys.path.insert(0, str(path.resolve().parent))
    try:
        runpy.run_path(str(path), run_name="__main__")
    except GopError:
        raise
    except Exception as error:
        print_mistake(error)
        raise SystemExit(1) from None

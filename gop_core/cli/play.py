"""Run a sketch as `python sketch.py` would. All other arguments are the sketch's own."""

import os
import re
import runpy
import sys
from pathlib import Path

from gop_core.easel import java
from gop_core.easel.mistakes import print_mistake
from gop_core.io.arguments import Parser
from gop_core.io.errors import INTERRUPTED, GopError, naming, say
from gop_core.io.sketchbook import find_sketch

_IMPORTS_PY5 = re.compile(rb"^\s*(import|from)\b.*\b(py5|easel)\b", re.MULTILINE)


def main(arguments: list[str]) -> None:
    parser = Parser("gop play", None, add_help=False)
    parser.add_argument("--sketch", default="game_of_pixel")
    chosen, rest = parser.parse_known_args(arguments)
    path = find_sketch(chosen.sketch)
    if {"-h", "--help"} & set(rest):
        print("gop play [--sketch NAME|FILE] runs a sketch; gop list shows them. This one takes:\n")
    sys.argv = [str(path), *rest]
    sys.path.insert(0, str(path.resolve().parent))
    try:
        _run(path)
    except GopError:
        raise
    except Exception as error:
        print_mistake(error)
        raise SystemExit(1) from None
    # A sketch with no easel would leave Java running, and the process with it, in these two cases.
    except KeyboardInterrupt:
        say("stopped")
        os._exit(INTERRUPTED)
    if "run_sketch" in vars(java.py5) and java.py5.is_dead_from_error:
        sys.stdout.flush()
        os._exit(1)


def _run(path: Path) -> None:
    with naming(path):
        source = path.read_bytes()
    if _IMPORTS_PY5.search(source):
        runpy.run_path(str(path), run_name="__main__")
    else:  # imported mode, which only py5's own runner knows
        java.prepare()
        from py5_tools.imported import run_code

        run_code(path.resolve())

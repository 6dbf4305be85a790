"""List the sketches that --sketch runs and gop new --from copies."""

import ast

from gop_core.cli.parser import Parser
from gop_core.cli.terminal import Terminal
from gop_core.sketch.sketchbook import FOLDER


def main(arguments: list[str], terminal: Terminal) -> None:
    Parser("gop list", __doc__).read(arguments, most=0)
    for path in sorted(FOLDER.glob("*.py")):
        summary = ast.get_docstring(ast.parse(path.read_bytes())) or ""
        terminal.tell(f"{path.stem:17}{summary.splitlines()[0] if summary else ''}")

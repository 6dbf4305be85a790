"""List the sketches that --sketch runs and gop new --from copies."""

import ast

from gop_core.cli.parser import Parser
from gop_core.cli.terminal import Terminal
from gop_core.sketch.sketchbook import FOLDER, shipped


def main(arguments: list[str], terminal: Terminal) -> None:
    Parser("gop list", __doc__).read(arguments, most=0)
    for name, entry in shipped().items():
        summary = ast.get_docstring(ast.parse((FOLDER / f"{name}.py").read_bytes())) or ""
        terminal.tell(f"{name:17}{entry.kind:9}{summary.splitlines()[0] if summary else ''}")

"""The `gop` command. Each verb is a module with a `main`, imported only when it is called for."""

import sys
from collections.abc import Sequence
from importlib import import_module

from gop_core.cli.terminal import Terminal, as_a_command

VERBS = {
    "play": "watch life eat a picture, in a window",
    "render": "write stills, animations or patterns, with no window",
    "sheet": "lay out labelled variants to choose from",
    "cycle": "find the generation at which a picture begins to repeat",
    "info": "print the recipe in a saved file",
    "new": "copy a sketch to make your own",
    "list": "list the sketches",
}


def main(arguments: Sequence[str] | None = None) -> None:
    verb, *rest = (sys.argv[1:] if arguments is None else arguments) or ["--help"]
    terminal = Terminal()
    with as_a_command():
        try:
            _run(verb, rest, terminal)
        except BaseException as error:
            if status := terminal.status_after(error):
                raise SystemExit(status) from None


def _run(verb: str, arguments: list[str], terminal: Terminal) -> None:
    if verb in VERBS:
        import_module(f"{__name__}.{verb}").main(arguments, terminal)
    elif verb in ("-h", "--help", "help"):
        print("usage: gop COMMAND [options]\n")
        print("Game of Pixel, after hex6c: Conway's Life feeds on a picture.\n")
        print(*(f"  {name:8}{summary}" for name, summary in VERBS.items()), sep="\n")
        print("\ngop COMMAND --help lists its options.")
    elif verb == "--version":
        from importlib.metadata import version

        print(version("game-of-pixel"))
    else:
        terminal.note(
            f"{verb!r} is not a command; use one of {', '.join(VERBS)}, as in gop play photo.jpg"
        )
        raise SystemExit(2)

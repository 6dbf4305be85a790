"""The options on a command line: reading them, and spelling them out to be typed again."""

import argparse
import os
import re
import shlex
import subprocess
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NoReturn

from gop_core import RULES
from gop_core.io.errors import say
from gop_core.io.options import MOTION_DEFAULTS, Option, Options

PICTURE_HELP = "the picture to feed on (default: the bundled sample)"
OUTPUT_HELP = "write this: .png, .jpg, .tif, .webp, .gif, .mp4, .rle, or frame-%%04d.png"


class Parser(argparse.ArgumentParser):
    """Complains in one line, and reports only the options that were given."""

    def __init__(self, usage: str, description: str | None, *, add_help: bool = True) -> None:
        super().__init__(
            re.sub(r" (\[|FILE).*", "", usage),
            description=description,
            allow_abbrev=False,
            argument_default=argparse.SUPPRESS,
            usage=usage.replace("%", "%%"),
            add_help=add_help,
        )

    def error(self, message: str) -> NoReturn:
        say(f"{message.removeprefix('argument ')} (see {self.prog} --help)")
        raise SystemExit(2)

    def add_options(
        self, title: str, options: Mapping[str, Option], defaults: Mapping[str, Any]
    ) -> None:
        group = self.add_argument_group(title)
        for name, option in options.items():
            default = {**MOTION_DEFAULTS, **defaults}.get(name)
            text = option.help
            if default is not None:
                text = f"{text.partition(' (default')[0]} (default: {default})"
            added = group.add_argument(
                flag(name),
                dest=name,
                metavar=option.metavar,
                type=_explained(option.parse),
                help=text.replace("%", "%%"),
            )
            if isinstance(default, bool):  # --glow, --glow no and --no-glow all serve
                added.nargs, added.const, added.metavar = "?", True, "yes|no"
                group.add_argument(
                    flag(f"no_{name}"), dest=name, action="store_false", help=argparse.SUPPRESS
                )

    def add_files(self, output: str, *, required: bool) -> None:
        self.add_argument("-o", "--output", metavar="FILE", required=required, help=output)
        self.add_argument("--force", action="store_true", help="replace an existing file")

    def add_like(self) -> None:
        self.add_argument(
            "--like",
            metavar="FILE",
            help="take the recipe from a saved file; options beside it win",
        )

    def read(self, arguments: Iterable[str]) -> Options:
        return vars(self.parse_intermixed_args(list(arguments)))


def flag(name: str) -> str:
    return "--" + name.lower().replace("_", "-")


def spell(options: Options) -> list[str]:
    """Options as they would be typed, with a rule under its name if it has one."""
    names = [name for name, rule in RULES.items() if rule == options.get("rule")]
    named = {"rule": names[0]} if names else {}
    return [word for name, value in (options | named).items() for word in (flag(name), str(value))]


def command(*words: object) -> str:
    """Words quoted for this system's shell."""
    texts = [str(word) for word in words]
    return subprocess.list2cmdline(texts) if os.name == "nt" else shlex.join(texts)


def as_argument(path: object) -> str:
    """A file's name that no command could take for an option."""
    return f"./{path}" if str(path).startswith("-") else str(path)


def _explained(parse: Callable[[str], Any]) -> Callable[[str], Any]:
    def convert(text: str) -> Any:
        try:
            return parse(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(error) from None

    return convert

"""The one command line of `play`, `render`, `sheet` and `cycle`, read into requests."""

import argparse
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Any, Self

from gop_core.cli.choice import Choice, Series, choose
from gop_core.cli.parser import Parser, expanded
from gop_core.export.outputs import fields_in
from gop_core.io.errors import GopError
from gop_core.options.parsers import MOST_VARIANTS, whole
from gop_core.options.table import OPTIONS, Option, Options, as_typed, flag, group, without
from gop_core.planning.new_plan import fresh_rng
from gop_core.planning.request import Purpose, Request, default_source
from gop_core.planning.saved import Saved
from gop_core.run.source import Source
from gop_core.sketch.code import Sketch
from gop_core.window import facade

_ = facade  # a sketch's own `import py5` must find it there

_SWITCH = Option("", "", bool, "")
SETTINGS = {
    "output": Option("", "FILE", str, "write this, with {name}, {rng} or any constant filled in"),
    "force": _SWITCH._replace(help="replace an existing file"),
    "sketch": Option("", "NAME|FILE", str, "see gop list (default: the recipe's, or the original)"),
    "like": Option("", "FILE", str, "make a saved file again, or several; options beside it win"),
    "anyway": _SWITCH._replace(
        help="accept a near miss of --like, or its cells on another picture"
    ),
    "fullscreen": _SWITCH._replace(help="fill the screen, with no cursor"),
    "restart": Option("", "N", whole(1), "exhibit, in rounds of so many generations at the most"),
    "locked": _SWITCH._replace(help="leave visitors the brush alone; Ctrl+Shift+Q quits"),
    "camera": Option("", "N|NAME", str, "feed on a camera, in place of a picture"),
    "limit": Option("", "N", whole(0), "give up after this many generations (default: 100000)"),
}
"""What steers a command, and is no part of a recipe."""
_SLOWEST_FIRST = "rule", "edges", "threshold", "noise", "rng", "generation"


@dataclass(frozen=True)
class Verb:
    usage: str
    description: str | None
    settings: tuple[str, ...]
    options: Iterable[str]
    every_text_a_list: bool = False


@dataclass(frozen=True)
class Command:
    parser: Parser
    pictures: list[str]
    like: Saved | None
    lists: dict[Sketch, dict[str, list[Any]]]
    """For each sketch, the values given for each of its options."""
    series: Series | None = None
    output: str | None = None
    force: bool = False
    anyway: bool = False
    fullscreen: bool = False
    restart: int | None = None
    locked: bool = False
    camera: str | None = None
    limit: int | None = None

    @property
    def given(self) -> list[str]:
        return [name for lists in self.lists.values() for name in lists]

    @property
    def varied(self) -> list[str]:
        many = (name for lists in self.lists.values() for name in lists if lists[name][1:])
        return [
            *(["sketch"] if len(self.lists) > 1 and not self.series else []),
            *dict.fromkeys(many),
        ]

    @property
    def own_files(self) -> list[str]:
        sketches = (str(sketch.path) for sketch in self.lists)
        saved = (
            self.series.inputs(self.pictures)
            if self.series
            else [self.like.name]
            if self.like
            else []
        )
        return [*self.pictures, *sketches, *saved]

    def parts(self) -> Iterator[Self | GopError]:
        """The command itself, or for each file of a series its own command, or its refusal."""
        if not self.series:
            yield self
            return
        nearby = self.series.nearby(self.pictures)
        for member in self.series.members:
            if isinstance(member, GopError):
                yield member
            else:
                like, lists = replace(member.saved, nearby=nearby), self.lists[member.sketch]
                yield replace(
                    self, pictures=[], like=like, lists={member.sketch: lists}, series=None
                )

    def with_rngs(self, count: int) -> Self:
        """The command with rngs chosen, unless they are given. Variants share them."""
        if "rng" in self.given or ((self.like or self.series) and count == 1):
            return self
        first, lists = fresh_rng(), {}
        for sketch, given in self.lists.items():
            rngs = range(first, first + count) if count > 1 else [sketch.defaults.get("rng", first)]
            lists[sketch] = without(given, ["generation"]) | {"rng": list(rngs)} | given
        return replace(self, lists=lists)

    def requests(self, source: Source | None, purpose: Purpose) -> list[Request]:
        """Every sketch with every crossing of its lists. The last list changes fastest."""
        count = sum(math.prod(map(len, lists.values())) for lists in self.lists.values())
        if count > MOST_VARIANTS:
            raise GopError(f"that makes {count} tiles or files, and the most is {MOST_VARIANTS}")
        requests, named = [], source is not None
        for sketch, lists in self.lists.items():
            picture = source or default_source(sketch, self.like)
            first = Request(sketch, picture, purpose, {}, self.like, named, self.anyway)
            for values in product(*lists.values()):
                requests.append(replace(first, given=dict(zip(lists, values, strict=True))))
        return requests

    def one_each(self, source: Source | None = None) -> list[Request]:
        """A request for each sketch, for a verb that takes one picture and no other list."""
        if self.series:
            self.parser.error("--like takes several files in gop sheet, or with -o")
        if self.pictures[1:]:
            self.parser.error(f"unrecognized arguments: {' '.join(self.pictures[1:])}")
        for name in set(self.varied) - {"sketch"}:
            self.parser.error(f"{flag(name)} takes a list in gop sheet, or with -o")
        return self.requests(source or next(map(Source, self.pictures), None), "endless")


def read_command(verb: Verb, arguments: list[str], choice: Choice | None = None) -> Command:
    choice = choice or choose(verb.usage, arguments)
    sketches = choice.sketches
    parser = _parser(verb, [sketch.for_an_easel() for sketch in sketches])
    texts = dict(parser.read(choice.arguments))
    pictures = [match for name in texts.pop("files") for match in expanded(name)]
    own = {name: value for name, value in sketches[0].settings.items() if name in verb.settings}
    settings = own | {
        name: _parsed(parser, name, SETTINGS[name], [texts.pop(name)])[0]
        for name in verb.settings
        if name in texts
    }
    # A comma in a text makes a list only where each item can have a tile or a file of its own.
    fields = None if verb.every_text_a_list else fields_in(settings.get("output", ""))
    order = [name for name in texts if name not in _SLOWEST_FIRST]
    order = [*_SLOWEST_FIRST[:-2], *order, *_SLOWEST_FIRST[-2:]]
    lists = {
        sketch: {
            name: _parsed(parser, name, option, _items(name, option, texts[name], fields))
            for name in order
            if name in texts and (option := sketch.options.get(name))
        }
        for sketch in sketches
    }
    for name in texts.keys() - {name for each in lists.values() for name in each}:
        parser.error(f"{flag(name)}: {sketches[0].path.name} has no {name.upper()} to set")
    settings = without(settings, ["sketch", "like"])
    return Command(parser, pictures, choice.like, lists, choice.series, **settings)


def _parser(verb: Verb, sketches: list[Sketch]) -> Parser:
    summaries = [f"{sketch.path.name}: {sketch.summary}" for sketch in sketches if sketch.summary]
    parser = Parser(verb.usage, " ".join([verb.description or "", *summaries]))
    for name in verb.settings:
        option = SETTINGS[name]
        how: Any = {"metavar": option.metavar} if option.metavar else {"action": "store_true"}
        how |= {"nargs": "?", "const": "0"} if name == "camera" else {}
        parser.add_argument(*["-o"] * (name == "output"), flag(name), help=option.help, **how)
    for name in group("seeding", "rules"):  # to be refused by name, if no sketch has them
        parser.add_argument(flag(name), help=argparse.SUPPRESS)
    offered = {
        name: (option, sketch)
        for sketch in reversed(sketches)
        for name, option in sketch.options.items()
        if name in verb.options or name not in OPTIONS
    }
    titles = dict.fromkeys(option.group for option, _ in offered.values())
    groups = {title: parser.add_argument_group(title) for title in titles}
    motion = {name: getattr(Options, name) for name in group("animation")}
    for name, (option, sketch) in offered.items():
        default = (motion | sketch.defaults | sketch.constants).get(name)
        _add_option(groups[option.group], name, option, default)
    return parser


def _add_option(to: Any, name: str, option: Option, default: Any) -> None:
    text = option.help
    if default is not None:
        text = f"{text.partition(' (default')[0]} (default: {as_typed(name, default)})"
    off = {"action": "store_const", "const": "no", "help": argparse.SUPPRESS}
    if not option.metavar:
        to.add_argument(flag(name), action="store_const", const="yes", help=text)
        to.add_argument(flag(f"no_{name}"), dest=name, **off)  # to undo it beside --like
        return
    added = to.add_argument(
        flag(name), dest=name, metavar=option.metavar, help=text.replace("%", "%%")
    )
    if isinstance(default, bool):  # --glow, --glow no and --no-glow all serve
        added.nargs, added.const, added.metavar = "?", "yes", "yes|no"
        to.add_argument(flag(f"no_{name}"), dest=name, **off)


def _items(name: str, option: Option, text: str, fields: set[str] | None) -> Iterable[str]:
    is_text = option.metavar == "STR" and fields is not None and name.lower() not in fields
    yield from [text] if is_text or option.split is None else option.split(text)


def _parsed(parser: Parser, name: str, option: Option, texts: Iterable[Any]) -> list[Any]:
    try:
        return list({repr(value): value for value in map(option.parse, texts)}.values())
    except ValueError as error:
        parser.error(f"{flag(name)}: {error}")

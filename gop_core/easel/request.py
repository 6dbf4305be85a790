"""A sketch's command line, checked in full before Java starts."""

import argparse
from dataclasses import dataclass
from pathlib import Path

from gop_core.easel.exhibition import ROUND, Exhibition
from gop_core.easel.script import SETTINGS, Script
from gop_core.io.arguments import OUTPUT_HELP, Parser, flag
from gop_core.io.export import Export, check_extension, moves
from gop_core.io.options import MOTION, OPTIONS, RULING, SEEDING, Option, Options, whole
from gop_core.io.plans import Plan
from gop_core.io.remake import plan_for

_RESTART = Option(
    "N",
    whole(1),
    "start again, with a fresh rng, after so many generations (default: never; "
    f"{ROUND} for a folder)",
)


@dataclass
class Request:
    plan: Plan
    given: Options
    export: Export | None = None
    exhibition: Exhibition | None = None
    fullscreen: bool = False


def read_request(script: Script, arguments: list[str]) -> Request:
    parser = _parser(script)
    given = parser.read(arguments)
    for name in sorted((given.keys() & (SEEDING | RULING)) - script.look.defaults.keys()):
        parser.error(f"{flag(name)}: {script.path.name} has no {name.upper()} to set")
    settings = {name: given.pop(name) for name in SETTINGS if name in given}
    if "output" in settings and settings.keys() & {"fullscreen", "restart"}:
        parser.error("--fullscreen and --restart are for a window, and -o opens none")
    if "picture" in script.settings and "like" not in settings:
        settings.setdefault(
            "picture", str(script.path.parent / Path(script.settings["picture"]).expanduser())
        )
    settings = {
        name: value for name, value in script.settings.items() if name != "picture"
    } | settings
    constants = {name: given.pop(name) for name in script.look.constants if name in given}
    picture, like, output = (settings.get(name) for name in ("picture", "like", "output"))

    if output is not None:
        check_extension(output)
        plan = plan_for(
            script.look, picture, like, given, constants, still=not moves(output, given)
        )
        export = Export(
            output, plan, given, force=settings.get("force", False), keep=[like or "", script.path]
        )
        return Request(export.plan.loaded(), given, export)

    for name in sorted(given.keys() & MOTION.keys() - {"fps"}):
        parser.error(f"{flag(name)} is for an animation; add -o FILE")
    exhibition = None
    if picture is not None and Path(picture).expanduser().is_dir():
        exhibition = Exhibition(settings.get("restart", ROUND), Path(picture).expanduser())
        plan = exhibition.next_plan(
            lambda path: plan_for(script.look, str(path), like, given, constants, still=False)
        )
    else:
        plan = plan_for(script.look, picture, like, given, constants, still=False).loaded()
        exhibition = Exhibition(settings["restart"], None) if "restart" in settings else None
    return Request(plan, given, None, exhibition, settings.get("fullscreen", False))


def _parser(script: Script) -> Parser:
    parser = Parser(f"{script.path.name} [PICTURE] [options]", script.summary)
    parser.add_argument(
        "picture",
        nargs="?",
        metavar="PICTURE",
        help="the picture to feed on, or a folder to exhibit (default: the bundled sample)",
    )
    parser.add_files(f"open no window and {OUTPUT_HELP}", required=False)
    parser.add_like()
    parser.add_argument("--fullscreen", action="store_true", help="fill the screen, with no cursor")
    parser.add_options("exhibition", {"restart": _RESTART}, script.settings)
    parser.add_options("this sketch", script.own_options(), script.look.constants)
    undeclared = (SEEDING | RULING).keys() - script.look.defaults.keys()
    parser.add_options(
        "the work",
        {name: OPTIONS[name] for name in OPTIONS if name not in undeclared},
        script.look.defaults,
    )
    for name in undeclared:
        parser.add_argument(flag(name), help=argparse.SUPPRESS)
    return parser

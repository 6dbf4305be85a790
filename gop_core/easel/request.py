"""A sketch's command line, checked in full before Java starts."""

import argparse
from dataclasses import dataclass
from pathlib import Path

from gop_core.easel.exhibition import ROUND, Exhibition
from gop_core.easel.script import SETTINGS, Script
from gop_core.io.arguments import OUTPUT_HELP, Parser, flag
from gop_core.io.export import Export, check_extension, moves
from gop_core.io.options import MOTION, OPTIONS, RULING, SEEDING, Option, Options, whole, without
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
    given = _read(script, arguments)
    settings = _settings(script, {name: given.pop(name) for name in SETTINGS if name in given})
    constants = {name: given.pop(name) for name in script.look.constants if name in given}
    picture, like, output = (settings.get(name) for name in ("picture", "like", "output"))

    def plan_on(path: str | Path | None, *, still: bool = False) -> Plan:
        name = None if path is None else str(path)
        return plan_for(script.look, name, like, given, constants, still=still)

    if output is not None:
        check_extension(output)
        plan, keep = plan_on(picture, still=not moves(output, given)), [like or "", script.path]
        export = Export(output, plan, given, force=settings.get("force", False), keep=keep)
        return Request(export.plan.loaded(), given, export)
    fullscreen = settings.get("fullscreen", False)
    if picture is not None and (folder := Path(picture).expanduser()).is_dir():
        exhibition = Exhibition(settings.get("restart", ROUND), folder)
        return Request(exhibition.next_plan(plan_on), given, None, exhibition, fullscreen)
    rounds = Exhibition(settings["restart"], None) if "restart" in settings else None
    return Request(plan_on(picture).loaded(), given, None, rounds, fullscreen)


def _read(script: Script, arguments: list[str]) -> Options:
    """What was typed. An option that could have no effect is refused, not ignored."""
    parser = _parser(script)
    given = parser.read(arguments)
    exporting = "output" in given or "output" in script.settings
    for name in given:
        if name in SEEDING | RULING and name not in script.look.defaults:
            parser.error(f"{flag(name)}: {script.path.name} has no {name.upper()} to set")
        if exporting and name in ("fullscreen", "restart"):
            parser.error(f"{flag(name)} is for a window, and -o opens none")
        if not exporting and name in MOTION and name != "fps":
            parser.error(f"{flag(name)} is for an animation; add -o FILE")
    return given


def _settings(script: Script, given: Options) -> Options:
    """A sketch's own PICTURE lies beside it, and gives way to a recipe's."""
    own = without(script.settings, ["picture"])
    if "picture" in script.settings and "like" not in given:
        own["picture"] = script.path.parent / Path(script.settings["picture"]).expanduser()
    return own | given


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
    parser.add_options("the work", without(OPTIONS, undeclared), script.look.defaults)
    for name in undeclared:
        parser.add_argument(flag(name), help=argparse.SUPPRESS)
    return parser

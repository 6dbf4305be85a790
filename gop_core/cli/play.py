"""Watch a sketch in a window. A folder is an exhibition. With -o, this is gop render."""

import os
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import NoReturn

from gop_core.cli.bare import run_bare
from gop_core.cli.command import Command, Verb, choose_sketches, read_command
from gop_core.cli.render import render
from gop_core.cli.terminal import INTERRUPTED, Terminal, on_signals
from gop_core.io.errors import as_path
from gop_core.run.exhibition import ROUND, Exhibition
from gop_core.run.options import OPTIONS, flag, group
from gop_core.run.plan import Plan
from gop_core.run.program import Program, SketchExitError
from gop_core.run.remake import draft, settle
from gop_core.run.source import Source
from gop_core.window import java
from gop_core.window.facade import start_java
from gop_core.window.lifetime import Lifetime
from gop_core.window.screen import whole_screen
from gop_core.window.window import Showing

_VERB = Verb(
    "gop play [PICTURE] [options]",
    __doc__,
    ("sketch", "like", "anyway", "fullscreen", "restart", "output", "force"),
    OPTIONS,
)


def main(arguments: list[str], terminal: Terminal) -> None:
    sketches, like = choose_sketches(_VERB, arguments)
    if not sketches[0].uses_easel:
        run_bare(sketches[0], arguments, terminal)
        return
    command = read_command(_VERB, arguments, (sketches, like))
    if command.output is None:
        _watch(command, terminal)
        return
    for name in {"fullscreen", "restart"} - sketches[0].settings.keys():
        if getattr(command, name):
            command.parser.error(f"{flag(name)} is for a window, and -o opens none")
    render(command, terminal)


def _watch(command: Command, terminal: Terminal) -> None:
    for name in group("motion").intersection(command.given) - {"fps"}:
        command.parser.error(f"{flag(name)} is for an animation; add -o FILE")
    folder = next((path for path in map(as_path, command.pictures) if path.is_dir()), None)
    exhibition = None
    if folder or command.restart:
        exhibition = Exhibition(command.restart or ROUND, folder, terminal)

    def plan_on(source: Source | None) -> Plan:
        return draft(command.only_request(source)).loaded()

    plan = exhibition.next_plan(plan_on) if exhibition and folder else plan_on(None)
    request = replace(command.only_request(plan.source), picture_named=bool(command.pictures))
    if java.obstacle("a window"):
        Program(plan, rehearsal=True)  # a mistake in the sketch is the nearer trouble
    start_java("a window", windows=True)

    def prepare() -> Plan:
        if command.fullscreen and "size" not in request.given and not command.like:
            width, height = (max(1, side // plan.options.scale) for side in whole_screen())
            return plan.with_values({"size": (width, height)}).checked()
        return settle(request, plan, terminal)

    waits = not exhibition and bool(command.like or "generation" in request.given)
    _show(prepare, Showing(waits, command.fullscreen, exhibition), terminal)


def _show(prepare: Callable[[], Plan], showing: Showing, terminal: Terminal) -> None:
    def leave(error: BaseException | None) -> NoReturn:
        status = terminal.status_after(_as_meant(error))
        sys.stdout.flush()
        os._exit(status)

    def interrupt() -> None:
        """The first asks the drawing thread to stop. A second ends a sketch that is stuck."""
        if lifetime.interrupted and not lifetime.ending:
            os._exit(INTERRUPTED)
        lifetime.interrupted = True

    lifetime = Lifetime(leave)
    on_signals(interrupt)
    try:
        lifetime.show(prepare, showing, terminal)
    except SketchExitError as error:
        raise SystemExit(error.code) from None


def _as_meant(error: BaseException | None) -> BaseException | None:
    """In a window, a sketch may well end with `sys.exit`."""
    return SystemExit(error.code) if isinstance(error, SketchExitError) else error

"""Write stills, animations or patterns of any sketch. Several pictures, a folder, or lists such as
--rng 1..4 make a batch, each of whose files is named by fields in the output: "{name}-{rng}.png".
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from gop_core.cli.command import Command, Verb, read_command
from gop_core.cli.terminal import Terminal
from gop_core.io.errors import GopError, NotAPictureError, as_path
from gop_core.io.read.embedded import load_recipe
from gop_core.run.batches import Job, may_share, results
from gop_core.run.export import Export
from gop_core.run.options import OPTIONS
from gop_core.run.outputs import Output, fields_in, identities
from gop_core.run.reporter import Reporter
from gop_core.run.source import Source, files_in

_VERB = Verb(
    "gop render [PICTURE ...] -o FILE [options]",
    __doc__,
    ("output", "force", "sketch", "like", "anyway"),
    OPTIONS,
)


def main(arguments: list[str], terminal: Terminal) -> None:
    render(read_command(_VERB, arguments), terminal)


def render(command: Command, terminal: Terminal) -> None:
    """A picture or a file that fails gets its line, and the others are still written."""
    if command.output is None:
        command.parser.error("-o FILE is required: .png, .jpg, .tif, .webp, .gif, .mp4 or .rle")
    output = Output.of(command.output, command.given, command.like, force=command.force)
    pictures = list(_pictures(command.pictures, as_path(output.name).parent))
    for name in [*(["name"] if pictures[1:] else []), *command.varied]:
        if (field := name.lower()) not in fields_in(output.name):
            what = "pictures" if name == "name" else f"values of {field}"
            command.parser.error(
                f'several {what} need {{{field}}} in the output, as in -o "life-{{{field}}}.png"'
            )

    failed, command = False, command.with_rngs(1) if command.varied else command
    for outcome in results(_exports(command, pictures, output), terminal):
        (terminal.note if isinstance(outcome, GopError) else terminal.tell)(outcome)
        failed |= isinstance(outcome, GopError)
    if failed:
        raise SystemExit(1)


def _exports(
    command: Command, pictures: list[Path], output: Output
) -> Iterator[tuple[Job[str | GopError], bool]]:
    """Each file's job, and whether it may share its time. An animation uses every core itself."""
    keep = identities([*command.own_files, *pictures])
    is_batch, taken = bool(pictures[1:] or command.varied), set[Path]()
    for picture in [*pictures] if pictures else [None]:
        try:
            requests = command.requests(Source(picture) if picture else None, output.purpose)
        except GopError as error:
            requests = []
            yield partial(_refusal, error), is_batch
        for request in requests:
            try:
                export = Export(request, output, keep, taken)
            except GopError as error:
                yield partial(_refusal, error), is_batch
            else:
                yield export.write, is_batch and not output.moving and may_share(export.plan)


def _refusal(error: GopError, reporter: Reporter) -> GopError:
    return error


def _pictures(names: list[str], destination: Path) -> Iterator[Path]:
    for name in names:
        if not (path := as_path(name)).is_dir():
            yield path
        elif found := [file for file in files_in(path) if _is_wanted(file, destination)]:
            yield from found
        else:
            raise GopError(f"{name}: there are no pictures in this folder")


def _is_wanted(file: Path, destination: Path) -> bool:
    """Not a stray file, and not what an earlier batch left beside its pictures."""
    try:
        Source(file)
    except GopError as error:
        return not isinstance(error, NotAPictureError)
    with suppress(GopError):
        return not (file.parent.resolve() == destination.resolve() and load_recipe(file))
    return True

"""Write a still, an animation or a pattern of the original artwork, with no Java or display."""

from pathlib import Path

from gop_core.io.arguments import OUTPUT_HELP, PICTURE_HELP, Parser
from gop_core.io.errors import GopError, say
from gop_core.io.export import Export, check_extension, moves
from gop_core.io.options import OPTIONS
from gop_core.io.plans import ARTWORK
from gop_core.io.remake import plan_for
from gop_core.io.runs import LifeRun


def main(arguments: list[str]) -> None:
    parser = Parser("gop render [PICTURE ...] -o FILE [options]", __doc__)
    parser.add_argument("pictures", nargs="*", default=[], metavar="PICTURE", help=PICTURE_HELP)
    parser.add_files(
        f"{OUTPUT_HELP}; {{name}}, {{rng}} and {{generation}} are filled in", required=True
    )
    parser.add_like()
    parser.add_options("the work", OPTIONS, ARTWORK.defaults)
    given = parser.read(arguments)
    pictures, name, like = given.pop("pictures"), given.pop("output"), given.pop("like", None)
    force = given.pop("force", False)
    if len(pictures) > 1 and "{name}" not in name:
        parser.error("several pictures need {name} in the output, as in -o 'life-{name}.png'")
    check_extension(name)

    keep: list[str | Path] = [*pictures, like or ""]
    failed = False
    for picture in pictures or [None]:
        try:
            plan = plan_for(ARTWORK, picture, like, given, {}, still=not moves(name, given))
            export = Export(name, plan, given, force=force, keep=keep)
            export.write(LifeRun(export.plan))
            keep += export.files  # two pictures may share a name
        except GopError as error:
            say(error)
            failed = True
    if failed:
        raise SystemExit(1)

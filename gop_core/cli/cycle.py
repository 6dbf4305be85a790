"""Find the generation at which a picture's world begins to repeat, and how often it does."""

from gop_core import find_cycle
from gop_core.cycles import LIMIT
from gop_core.io.arguments import PICTURE_HELP, Parser, as_argument, command, spell
from gop_core.io.errors import tell
from gop_core.io.options import RULING, SEEDING, WORLD, Option, whole
from gop_core.io.plans import ARTWORK
from gop_core.io.remake import plan_for
from gop_core.io.runs import LifeRun, progress, seek


def main(arguments: list[str]) -> None:
    parser = Parser("gop cycle [PICTURE] [options]", __doc__)
    parser.add_argument("picture", nargs="?", default=None, metavar="PICTURE", help=PICTURE_HELP)
    parser.add_like()
    limit = {"limit": Option("N", whole(0), "give up after this many generations")}
    parser.add_options(
        "the world", WORLD | SEEDING | RULING | limit, ARTWORK.defaults | {"limit": LIMIT}
    )
    given = parser.read(arguments)
    picture, like, most = given.pop("picture"), given.pop("like", None), given.pop("limit", LIMIT)

    plan = plan_for(ARTWORK, picture, like, given, {}, still=False)
    run, rng = LifeRun(plan), plan.options["rng"]
    with progress(None, "generations") as report:
        seek(run, plan.saved.generation if plan.saved else 0, report)
        rule, edges = plan.options["rule"], plan.options["edges"]
        cycle = find_cycle(
            run.arrays()["cells"], rule=rule, edges=edges, limit=most, progress=report
        )
    if cycle is None:
        print(f"No repeat within {most} generations (rng {rng}); a higher --limit may find one.")
        return
    start = run.generation + cycle.start
    print(f"The world repeats from generation {start}, with period {cycle.period} (rng {rng}).")
    options = given | {"rng": rng, "generation": start, "frames": cycle.period}
    if like is not None:
        options |= {"like": as_argument(like), "every": 1, "intro": 0}
    source = [] if picture is None else [as_argument(picture)]
    print("One period, as a seamless loop:")
    tell(command("gop", "render", *source, *spell(options), "-o", "loop.gif"))

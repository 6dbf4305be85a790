"""`--like`: a plan from a saved file's recipe and the options given beside it."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from gop_core import PATTERNS
from gop_core.io.arguments import as_argument, command, flag
from gop_core.io.constants import from_literal
from gop_core.io.errors import GopError, say
from gop_core.io.options import RULING, SEEDING, WORLD, Options, without
from gop_core.io.plans import ARTWORK, Look, Plan, make_plan
from gop_core.io.read.embedded import load_recipe
from gop_core.io.read.pictures import SAMPLE, Picture
from gop_core.io.recipes import Recipe


def plan_for(
    look: Look,
    picture: str | None,
    like: str | None,
    given: Options,
    constants: Mapping[str, Any],
    *,
    still: bool,
) -> Plan:
    """The plan that a command line asks for. `still` says that one frame is all it will make."""
    if like is None:
        return make_plan(look, Picture(SAMPLE if picture is None else picture), given, constants)
    recipe = load_recipe(like)
    if look is ARTWORK and recipe.sketch != ARTWORK.name:
        raise GopError(
            f"{like} was made by the sketch {recipe.sketch}; remake it with: "
            f"{remake_command(like, recipe, picture)}"
        )
    source = _find_picture(like, recipe) if picture is None else Picture(picture)

    # The recipe describes its world in full, so the look's own size and scale step aside.
    look = replace(look, defaults=without(look.defaults, [*WORLD, "scale"]))
    undeclared = (SEEDING | RULING).keys() - look.defaults.keys()
    recorded = without(recipe.options, undeclared) | {"generation": recipe.generation}
    known, new = _constants_of(like, recipe, look, constants), dict(constants)
    reason = _reason_to_seed(recipe, source, recorded | known, given | new, look, still=still)

    options: Options = recorded | given
    if "pattern" in given and reason:
        options = without(recorded, RULING) | given  # a new pattern brings its own rule
    elif "pattern" in options and options["pattern"] not in PATTERNS and "pattern" not in given:
        name = options.pop("pattern")
        if reason or recipe.cells is None:  # otherwise its file is not needed
            options["pattern"] = str(_find(like, name, "--pattern FILE")[0])

    plan = make_plan(look, source, options, known | new)
    if not reason and plan.size[::-1] != recipe.shape:
        reason = "the world has another size"
    if reason:
        say(f"seeding afresh, not carrying on from {like}: {reason}")
        return plan
    return replace(plan, options=recorded | plan.options, saved=recipe)


def remake_command(path: str, recipe: Recipe, picture: str | None = None) -> str:
    words = ["render"]
    if recipe.sketch != ARTWORK.name:
        words = ["play", "--sketch", as_argument(recipe.sketch)]
    if picture is not None:
        words.append(as_argument(picture))
    suffix = Path(path).suffix
    if suffix.lower() == ".png" and "frames" in recipe.options:
        suffix = "-%04d.png"
    return command("gop", *words, "--like", as_argument(path), "-o", f"again{suffix}")


def _reason_to_seed(
    recipe: Recipe, picture: Picture, recorded: Options, given: Options, look: Look, *, still: bool
) -> str | None:
    if "pattern" in given:
        given = given | {"pattern": Path(given["pattern"]).name}
    changed = [name for name, value in given.items() if recorded.get(name) != value]
    generation = given.get("generation", recipe.generation)
    if picture.sha256 != recipe.picture_sha256:
        return f"{picture.name} is another picture"
    if generation < recipe.generation:
        return f"generation {generation} is earlier than its {recipe.generation}"
    # A new rule may take over from the saved cells, unless it would never get to act.
    carries_on = recipe.cells is not None and not (still and generation == recipe.generation)
    seeding = {*WORLD, *SEEDING, *look.seeding, *(() if carries_on else RULING)}
    return next((f"{flag(name)} differs" for name in changed if name in seeding), None)


def _constants_of(
    like: str, recipe: Recipe, look: Look, given: Mapping[str, Any]
) -> dict[str, Any]:
    if Path(recipe.sketch).stem != Path(look.name).stem:
        say(
            f"{like} was made by the sketch {recipe.sketch}, so it may look different here; "
            f"to remake it: {remake_command(like, recipe)}"
        )
    constants = {}
    for name, literal in recipe.constants.items():
        if name in look.constants and literal is not None:
            constants[name] = from_literal(literal)
        elif name in look.constants and name not in given:
            say(
                f"{like} does not hold {name}, which may name a folder; using the sketch's own, "
                f"unless you add {flag(name)}"
            )
    return constants


def _find_picture(like: str, recipe: Recipe) -> Picture:
    if (sample := Picture(SAMPLE)).sha256 == recipe.picture_sha256:
        return sample
    pictures = [Picture(path) for path in _find(like, recipe.picture, "it as the PICTURE")]
    return next((each for each in pictures if each.sha256 == recipe.picture_sha256), pictures[0])


def _find(like: str, name: str, remedy: str) -> list[Path]:
    places = Path(like).expanduser().with_name(name), Path(name)
    if found := [path for path in places if path.is_file()]:
        return found
    raise GopError(
        f"{like} was made from {name}, which is neither beside it nor in this folder; give {remedy}"
    )

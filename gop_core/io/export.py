"""`-o FILE`, for `gop render` and the sketches alike."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from gop_core.arrays import Cells, Image
from gop_core.io.arguments import flag
from gop_core.io.errors import GopError, naming, say, tell
from gop_core.io.intro import with_intro
from gop_core.io.options import MOTION, MOTION_DEFAULTS, STILL_GENERATION, Options
from gop_core.io.plans import Plan
from gop_core.io.recipes import Recipe
from gop_core.io.runs import Run, advance, progress, seek
from gop_core.io.write.animations import save_animation
from gop_core.io.write.atomic import check_place, workshop
from gop_core.io.write.formats import ANIMATIONS, STILLS, check_fits, format_of
from gop_core.io.write.patterns import save_pattern
from gop_core.io.write.sequences import NUMBER, numbered
from gop_core.io.write.stills import save_image

_EXTENSIONS = *(STILLS | ANIMATIONS), ".rle"
_FIELD = re.compile(r"\{(name|rng|generation)\}")


def check_extension(name: str) -> None:
    if Path(name).suffix.lower() not in _EXTENSIONS:
        raise GopError(f"{name}: the name must end in one of {', '.join(_EXTENSIONS)}")


def moves(name: str, options: Options) -> bool:
    """Whether this name and these options ask for an animation."""
    suffix = Path(name).suffix.lower()
    numbers = suffix == ".png" and bool(NUMBER.search(Path(name).name))
    return suffix in ANIMATIONS and (suffix not in STILLS or "frames" in options or numbers)


def _check_motion(name: str, given: Options, *, moving: bool) -> None:
    if moving and "dpi" in given:
        raise GopError(f"--dpi is for stills, and {name} is an animation")
    if not moving and (stray := [option for option in given if option in MOTION]):
        remedy = (
            "add --frames" if Path(name).suffix.lower() in ANIMATIONS else "use .gif, .mp4 or .webp"
        )
        raise GopError(f"{flag(stray[0])} is for animations, and {name} is a still; {remedy}")


class Export:
    """A file to be written. Making one refuses all that can be refused before the work starts."""

    def __init__(
        self, name: str, plan: Plan, given: Options, *, force: bool, keep: Iterable[str | Path]
    ) -> None:
        self._suffix, self._force = Path(name).suffix.lower(), force
        # An animated WebP is remade as one, but a PNG is a sequence only when asked to be.
        recorded = plan.options.get("frames") != plan.look.defaults.get("frames")
        self._moving = moves(name, given) or (self._suffix == ".webp" and recorded)
        _check_motion(name, given, moving=self._moving)

        options = self._defaults(plan) | plan.options
        self.plan = replace(plan, options=options)
        self._intro = round(options["intro"] * options["fps"]) if self._moving else 0
        fields = {**options, "name": Path(plan.picture.name).stem}
        self.path = Path(_FIELD.sub(lambda match: str(fields[match[1]]), name)).expanduser()
        self.files = [self.path]
        if self._moving and self._suffix == ".png":
            numbers = range(self._intro + options["frames"])
            self.files = [numbered(self.path, number) for number in numbers]

        if self._suffix != ".rle":
            kind = format_of(self.path, ANIMATIONS if self._moving else STILLS)
            check_fits(self.path, kind, self.plan.frame_size, options["fps"] if self._moving else 1)
        check_files(self.files, [plan.picture.name, options.get("pattern", ""), *keep], force=force)

    def write(self, run: Run) -> None:
        """Write the file, and print the one line that sums it up."""
        first = self.plan.options["generation"]
        seed = run.frame() if self._intro and run.generation == 0 < first else None
        with progress(first, "generations", run.generation) as report:
            seek(run, first, report)
        recipe = run.plan.recipe(first, run.arrays(), motion=self._moving)
        (width, height), span = self.plan.frame_size, f"generation {first}"
        if self._suffix == ".rle":
            self._write_pattern(recipe.arrays["cells"])
            width, height = self.plan.size
        elif self._moving:
            span = self._write_animation(run, recipe, seed)
        else:
            frame, dpi = run.frame(), self.plan.options.get("dpi")
            recipe = run.sign(recipe, frame)
            save_image(self.path, frame, dpi=dpi, recipe=recipe, replace=self._force)
        name = f"{self.files[0]} to {self.files[-1].name}" if self.files[1:] else self.files[0]
        summary = f"{name}: {width}x{height}, {span}, rng {self.plan.options['rng']}"
        tell(summary)

    def _defaults(self, plan: Plan) -> Options:
        defaults = MOTION_DEFAULTS | {"generation": 0 if self._moving else STILL_GENERATION}
        if self._suffix == ".mp4" and "size" not in plan.options:
            defaults["scale"] = 2  # video keeps color for every second pixel only
        return defaults

    def _write_animation(self, run: Run, recipe: Recipe, seed: Image | None) -> str:
        """Returns the frames and generations that it spans, in words."""
        count, every, fps = (self.plan.options[name] for name in ("frames", "every", "fps"))
        first = recipe.generation
        generations = range(first, first + count * every, every)
        with progress(count, "frames") as report:
            frames = _frames(run, generations, report)
            opening = next(frames)
            recipe, frames = run.sign(recipe, opening), chain([opening], frames)
            frames = with_intro(self.plan.backdrop, seed, frames, self._intro, from_seed=first == 0)
            save_animation(self.path, frames, fps, recipe=recipe, replace=self._force)
        return f"{self._intro + count} frames, generations {first} to {generations[-1]}"

    def _write_pattern(self, cells: Cells) -> None:
        rule, edges = self.plan.options.get("rule", "life"), self.plan.options.get("edges", "wrap")
        if edges == "mirror":
            edges = "dead"
            say(
                "Golly has no mirror edges, so it will carry on with dead ones; "
                "--edges wrap or --edges dead continues identically"
            )
        save_pattern(self.path, cells, rule=rule, edges=edges, replace=self._force)


def check_files(files: list[Path], keep: Iterable[str | Path], *, force: bool) -> None:
    """Refuse to write where we cannot, or over a file in `keep`, or unforced over any."""
    kept = [path for name in keep if (path := Path(name).expanduser()).is_file()]
    for file in files:
        with naming(file):
            if file.is_file() and any(map(file.samefile, kept)):
                raise GopError(
                    f"{file} is one of this command's own files, and is never replaced; "
                    "choose another name"
                )
        check_place(file, replace=force)
    with workshop(files[0]):
        pass


def _frames(run: Run, generations: range, report: Callable[[int], object]) -> Iterator[Image]:
    for number, generation in enumerate(generations):
        advance(run, generation)
        yield run.frame()
        report(number + 1)

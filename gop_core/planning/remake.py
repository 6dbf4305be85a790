"""From a request to its plan. With `--like`, that is the saved run, exactly, or it says why not."""

from dataclasses import replace
from pathlib import Path

from gop_core import PATTERNS
from gop_core.io.errors import GopError
from gop_core.io.geometry import Crop
from gop_core.io.recipes import crc
from gop_core.options.table import FILES, Values, flag, group, without
from gop_core.planning.canvas_fit import on_canvas, trimmed
from gop_core.planning.new_plan import make_plan
from gop_core.planning.proof import inserted, proven, replayed, with_saved_cells
from gop_core.planning.recipe_values import adapted
from gop_core.planning.request import Request
from gop_core.planning.saved import Saved
from gop_core.planning.timing import timed
from gop_core.run.edits import Edit, Event, Overwrite, Tune
from gop_core.run.plan import Plan
from gop_core.run.reporter import Reporter


def draft(request: Request) -> Plan:
    """Every option settled, and nothing run yet: enough to name and check the output."""
    given = request.given
    if request.like is None:
        plan = make_plan(request.sketch, request.source, _of_the_world(request), request.defaults())
        fixed = bool(plan.pattern and plan.pattern.size) and "size" not in given
    else:
        remake = _Remake(request, request.like, Reporter())
        plan, fixed = remake.draft(), "size" not in remake.changed
    plan = on_canvas(plan, given, fixed=fixed) if "canvas" in given else plan.checked()
    return plan if request.purpose == "still" else timed(plan, request)


def _of_the_world(request: Request) -> Values:
    """Beside a canvas, a crop of a saved world says only where to trim it."""
    trims = request.like and "canvas" in request.given and "size" not in request.given
    return without(request.given, ["canvas", *(["crop"] if trims else [])])


def settle(request: Request, plan: Plan, reporter: Reporter) -> Plan:
    """The draft, with a saved file's edits, and its way to the saved moment."""
    if "canvas" in request.given and (words := trimmed(plan)):
        reporter.note(words)
    return plan if request.like is None else _Remake(request, request.like, reporter).settle(plan)


def _shown_as(wanted: Plan, recorded: Plan) -> Plan:
    names = group("result", "animation")
    return recorded.with_values({name: getattr(wanted.options, name) for name in names})


class _Remake:
    def __init__(self, request: Request, like: Saved, reporter: Reporter) -> None:
        like = adapted(like, request.sketch, request.given, anyway=request.anyway)
        self.request, self.like, self.recipe, self.reporter = request, like, like.recipe, reporter
        self.sketch, self.given = request.sketch, _of_the_world(request)
        self.recorded = self._usable(like.values)
        named = {name: Path(self.given[name]).name for name in FILES if name in self.given}
        self.changed = [
            name
            for name, value in (self.given | named).items()
            if name not in (*group("result", "animation"), *like.left_out)
            and value != self.recorded.get(name, self.sketch.constants.get(name))
        ]
        self.same_look = Path(self.recipe.sketch).stem == self.sketch.path.stem
        version = self.recipe.checks.get("sketch", self.sketch.version)
        self.edited = version != self.sketch.version and not (
            self.sketch.bundled and self.sketch.name == self.recipe.sketch
        )

    def draft(self) -> Plan:
        recorded = without(self.recorded, group("rules") if "pattern" in self.changed else [])
        if self.given.keys() & {"scale", "size", "crop"}:
            recorded = without(recorded, ["canvas"])
        values = recorded | self.given
        lost = {}
        for name in set(FILES) & values.keys() - self.given.keys():
            if name == "pattern" and values[name] in PATTERNS:
                continue
            if found := self.like.files_named(values[name]):
                values[name] = str(found[0])
            elif name == "pattern" and self.recipe.arrays and not self.changed:
                lost[name] = values.pop(name)  # the cells inside may do
            else:
                raise self.like.missing(values[name], f"{flag(name)} FILE")
        source, sized = self.request.source, "pattern" not in self.changed
        plan = make_plan(self.sketch, source, values, self.request.defaults(), sized=sized)
        height, width = self.recipe.shape
        if self.request.anyway and plan.size != (width, height) and not self.changed:
            plan = plan.with_values({"size": (width, height), "crop": Crop(width, height)})
        return plan.with_values(lost)

    def settle(self, plan: Plan) -> Plan:
        for name in self.like.left_out:
            if name in self.sketch.constants and name not in self.given:
                self.reporter.note(
                    f"{self.like.name} does not hold {name}, which may name a folder; "
                    f"using the sketch's own, unless you add {flag(name)}"
                )
        seeding = group("world", "seeding") | self.sketch.seeding()
        if differing := [name for name in self.changed if name in seeding]:
            return self._afresh(plan, f"{flag(differing[0])} differs")
        if (same_picture := self._same_picture(plan)) is False:
            return self._other_picture(plan)
        if self.edited and self.same_look:
            self.reporter.note(
                f"{self.sketch.path.name} has been edited since it made {self.like.name}; "
                "gop info gives the command that remakes it as it was"
            )
        if self.changed and not self._can_take_over(plan):
            known = same_picture or self._exact(plan)
            return self._from_the_start(plan) if known else self._other_picture(plan)

        if (found := self._exact(plan) or self._inexact(plan)) is None:
            return self._other_picture(plan)
        tunes = [Tune(self.recipe.generation, name, plan.values[name]) for name in self.changed]
        return replace(_shown_as(plan, found), edits=inserted(found.edits, *tunes))

    def _as_recorded(self, plan: Plan) -> Plan:
        values = without(self.recorded, group("world")) | self._usable(self.like.start)
        unchanged = {name: self.sketch.constants.get(name) for name in self.changed}
        last = int(self.recipe.checks.get("last", self.recipe.generation))
        edits = tuple(filter(self._applies, self.like.edits))
        plan = plan.with_values({"scale": 1, "canvas": None} | unchanged | values)
        return replace(plan, edits=edits, known=last)

    def _exact(self, plan: Plan) -> Plan | None:
        if self._cut_short() or (self.edited and not self.same_look):
            return None
        recorded, scale = self._as_recorded(plan), plan.options.scale
        clip = self.request.purpose != "still" and "frames" in self.recipe.checks
        if plan.options.generation >= self.recipe.generation:
            return proven(recorded, self.recipe, self.reporter, scale=scale, clip=clip)
        held = (edit.generation for edit in recorded.edits if isinstance(edit, Overwrite))
        if plan.options.generation < (first := next(held, 0)):
            self.reporter.note(
                f"seeding afresh: generation {plan.options.generation} is earlier than {first}, "
                f"and {self.like.name} does not hold the way there"
            )
            return self._with_its_pattern(recorded)
        return replayed(recorded, self.recipe, self.reporter, scale=scale, clip=clip)

    def _inexact(self, plan: Plan) -> Plan | None:
        """None if the picture is to blame."""
        name = self.like.name
        if not self.same_look:
            self.reporter.note(
                f"{name} was made by the sketch {self.recipe.sketch}, so it may look different "
                "here; gop info gives the command that remakes it"
            )
        elif self.edited:
            pass  # which has been said
        elif self._same_picture(plan) is None:
            return None
        elif not self.request.anyway:
            if not self.recipe.arrays or plan.options.generation < self.recipe.generation:
                self._with_its_pattern(plan)
            raise self._refusal(self._why(plan), "to accept a near miss")
        else:
            self.reporter.note(f"this is a near miss of {name}: {self._why(plan)}")
        return self._near(plan)

    def _near(self, plan: Plan) -> Plan:
        recorded = self._as_recorded(plan).with_values({"scale": plan.options.scale})
        return with_saved_cells(recorded, self.recipe, same_look=self.same_look)

    def _why(self, plan: Plan) -> str:
        if self._cut_short():
            return "the recording was cut short, so its recipe lacks what was done during it"
        if self.recipe.checks.get("image") not in (crc(plan.image), None):
            return f"{plan.source.name} decodes differently here"
        if plan.inside is not None and crc(plan.inside) != self.recipe.checks.get("mask"):
            return f"the mask {plan.options.mask} has changed"
        if self.like.left_out:
            return f"it does not hold {', '.join(self.like.left_out)}"
        if self.recipe.version == 1:
            return "the run was brushed or changed on the way, or its sketch or decoder has changed"
        return (
            f"{self.sketch.path.name} depends on something that no recipe holds, such as the "
            "clock, a file, or random numbers that are not easel.rng's"
        )

    def _other_picture(self, plan: Plan) -> Plan:
        name = plan.source.name
        if self.request.anyway and plan.size[::-1] == self.recipe.shape:
            self.reporter.note(
                f"putting the world of {self.like.name} over another picture, {name}"
            )
            return _shown_as(plan, self._near(plan))
        if not self.request.picture_named:
            raise self._refusal(f"{name} has changed since", "to put the saved cells over it")
        return self._afresh(plan, f"{name} is another picture (--anyway keeps the saved cells)")

    def _same_picture(self, plan: Plan) -> bool | None:
        """Other tags make no other picture. None if only a proof can tell."""
        if plan.size[::-1] != self.recipe.shape or plan.source.is_camera:
            return False
        if plan.source.sha256 == self.recipe.picture_sha256:
            return True
        checks = self.recipe.checks
        return checks["image"] == crc(plan.image) if "image" in checks else None

    def _can_take_over(self, plan: Plan) -> bool:
        """A new value carries on from a PNG's cells, unless it would never get to act."""
        ahead = plan.options.generation - self.recipe.generation
        acts = ahead > 0 or (ahead == 0 and self.request.purpose != "still")
        in_setup = self.sketch.read_by("setup") - group("rules")
        return acts and bool(self.recipe.arrays) and in_setup.isdisjoint(self.changed)

    def _from_the_start(self, plan: Plan) -> Plan:
        """The same strokes, as if the new values had been there all along."""
        recorded = self._as_recorded(plan)
        edits: tuple[Edit, ...]
        edits = tuple(edit for edit in recorded.edits if not isinstance(edit, Overwrite))
        of_cells = not (group("rules") | self.sketch.read_by("setup")).isdisjoint(self.changed)
        if edits != recorded.edits and not of_cells:
            unaided = replace(recorded, edits=edits)
            if not replayed(unaided, self.recipe, self.reporter, scale=1, clip=False):
                edits = recorded.edits
        elif of_cells:
            self.reporter.note(
                f"seeding afresh, not carrying on from {self.like.name}: "
                f"{flag(self.changed[0])} differs"
            )
        kept = (
            edit for edit in edits if not (isinstance(edit, Tune) and edit.name in self.changed)
        )
        start = without(self._usable(self.like.start), self.changed)
        return replace(plan.with_values(start), edits=tuple(kept), known=recorded.known)

    def _afresh(self, plan: Plan, reason: str) -> Plan:
        self.reporter.note(f"seeding afresh, not carrying on from {self.like.name}: {reason}")
        return self._with_its_pattern(plan)

    def _with_its_pattern(self, plan: Plan) -> Plan:
        if plan.options.pattern and plan.pattern is None:
            raise self.like.missing(plan.options.pattern, "--pattern FILE")
        return plan

    def _cut_short(self) -> bool:
        options = self.recipe.options
        moving = self.request.purpose in ("animation", "video")
        return moving and "fps" in options and "frames" not in options

    def _refusal(self, why: str, purpose: str) -> GopError:
        return GopError(f"{self.like.name} cannot be remade exactly: {why}; add --anyway {purpose}")

    def _usable(self, values: Values) -> Values:
        return {name: value for name, value in values.items() if name in self.sketch.options}

    def _applies(self, edit: Edit) -> bool:
        if isinstance(edit, Tune):
            return edit.name in self.sketch.options
        return self.same_look or not (self.edited and isinstance(edit, Event))

"""`Export`: one run, written to one file."""

from collections.abc import Iterable, Iterator
from itertools import chain

from gop_core.arrays import Image
from gop_core.io.errors import Target
from gop_core.io.recipes import Recipe, crc
from gop_core.io.write.animations import save_animation
from gop_core.io.write.formats import ANIMATIONS, STILLS, check_fits, format_of
from gop_core.io.write.patterns import save_pattern
from gop_core.io.write.sequences import leftovers, numbered
from gop_core.io.write.stills import save_image
from gop_core.run.advice import advise
from gop_core.run.clips import generations_of, intro_length, introduced
from gop_core.run.options import FILES, group
from gop_core.run.outputs import Output, check_files
from gop_core.run.player import Player
from gop_core.run.remake import draft, settle
from gop_core.run.reporter import Reporter
from gop_core.run.request import Request
from gop_core.run.saved import clip_recipe, still_recipe
from gop_core.run.versions import keep_version


class Export:
    """Making one refuses all that can be refused before the work starts."""

    def __init__(self, request: Request, output: Output, keep: Iterable[Target]) -> None:
        self._request, self._output = request, output
        plan = self._plan = draft(request)
        self.path = output.path_for(plan)
        self.files = [self.path]
        if output.is_sequence:
            length = intro_length(plan) + plan.options.frames
            self.files = [numbered(self.path, number) for number in range(length)]
            self.files += leftovers(self.path, length)
        if output.suffix != ".rle":
            kind = format_of(self.path, ANIMATIONS if output.moving else STILLS)
            check_fits(self.path, kind, plan.frame_size, plan.options.fps if output.moving else 1)
        inputs = [plan.source.name, *(plan.values.get(name, "") for name in FILES)]
        check_files(self.files, chain(inputs, keep), force=output.force)

    def write(self, reporter: Reporter) -> str:
        """Returns the one line that sums it up."""
        plan = settle(self._request, self._plan, reporter)
        player, first = Player(plan), plan.options.generation
        advise(player, reporter)
        with reporter.progress(first, "generations") as progress:
            next(player.frames([first], progress))
        name, size, span = str(self.path), plan.frame_size, f"generation {player.drawn.generation}"
        if self._output.suffix == ".rle":
            self._write_pattern(player, reporter)
            size = plan.size
        elif self._output.moving:
            count, span = self._write_animation(player, reporter)
            if self._output.is_sequence:
                name = f"{self.files[0]} to {self.files[count - 1].name}"
        else:
            frame, recipe, force = player.frame(), self._recipe(player), self._output.force
            save_image(self.path, frame, dpi=plan.options.dpi, recipe=recipe, replace=force)
        player.program.finish()
        return f"{name}: {size[0]}x{size[1]}, {span}, rng {plan.options.rng}"

    def _recipe(self, player: Player) -> Recipe:
        keep_version(player.plan.sketch, self.path)
        return still_recipe(player)

    def _write_animation(self, player: Player, reporter: Reporter) -> tuple[int, str]:
        """Returns how many frames it has, and what they span, in words."""
        plan, first = player.plan, still_recipe(player)
        count, so_far = 0, "0"

        def counted() -> Iterator[Image]:
            nonlocal count, so_far
            later = generations_of(plan, plan.options.frames)
            next(later)
            with reporter.progress(plan.options.frames, "frames") as progress:
                for frame in chain([player.frame()], [] if player.ended else player.frames(later)):
                    count, so_far = count + 1, crc(frame, so_far)
                    yield frame
                    progress(count)

        def recipe() -> Recipe:
            keep_version(plan.sketch, self.path)
            motion = {name: value for name, value in plan.values.items() if name in group("motion")}
            return clip_recipe(first, player, motion | {"frames": count}, so_far)

        frames = introduced(plan, counted())
        save_animation(
            self.path, frames, plan.options.fps, recipe=recipe, replace=self._output.force
        )
        count += intro_length(plan)
        return count, f"{count} frames, generations {first.generation} to {player.drawn.generation}"

    def _write_pattern(self, player: Player, reporter: Reporter) -> None:
        rule, edges = player.values.get("rule", "life"), player.values.get("edges", "wrap")
        if edges == "mirror":
            edges = "dead"
            reporter.note(
                "Golly has no mirror edges, so it will carry on with dead ones; "
                "--edges wrap or --edges dead continues identically"
            )
        cells = player.drawn.arrays["cells"]
        save_pattern(self.path, cells, rule=rule, edges=edges, replace=self._output.force)

"""`Export`: one run, written to one file."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from gop_core.arrays import Image
from gop_core.export.animations import arranged, sound_of
from gop_core.export.outputs import Identity, Output, check_files, identities
from gop_core.io.errors import GopError
from gop_core.io.geometry import Size
from gop_core.io.output_formats import ANIMATIONS, STILLS, check_fits, format_of
from gop_core.io.patterns.save import save_pattern
from gop_core.io.pictures.save import save_image
from gop_core.io.recipes import Recipe, crc
from gop_core.io.video.save import save_animation
from gop_core.io.video.sequences import leftovers, numbered
from gop_core.options.constant_files import file_named, texts_in
from gop_core.options.table import FILES, group
from gop_core.planning.remake import draft, settle
from gop_core.planning.request import Request
from gop_core.planning.run_recipe import clip_recipe, still_recipe
from gop_core.planning.shortcuts import scouted
from gop_core.planning.timing import generations_of, whole_length
from gop_core.run.advice import advise
from gop_core.run.player import Player
from gop_core.run.reporter import Reporter
from gop_core.sketch.versions import keep_version


class Export:
    """Making one refuses all that can be refused before the work starts."""

    def __init__(
        self, request: Request, output: Output, keep: set[Identity], taken: set[Path]
    ) -> None:
        """`keep` are inputs. `taken` are the batch's files so far, and gains this one."""
        self._request, self._output = request, output
        most_fps = ANIMATIONS[output.suffix].most_fps if output.moving else 1
        plan = self.plan = draft(replace(request, most_fps=most_fps))
        self.path = output.path_for(plan)
        self.files = [self.path]
        if output.is_sequence:
            length = whole_length(plan)
            self.files = [numbered(self.path, number) for number in range(length)]
            self.files += leftovers(self.path, length)
        if output.suffix != ".rle":
            kind = format_of(self.path, ANIMATIONS if output.moving else STILLS)
            check_fits(self.path, kind, plan.frame_size, plan.options.fps if output.moving else 1)
        folder = self.path.parent.resolve()
        places = {Path(str(folder / file.name).casefold()): file for file in self.files}
        for place in sorted(taken & places.keys()):
            raise GopError(f"{places[place]} is the name of an earlier file of this batch too")
        inputs = [plan.source.name, *(plan.values.get(name, "") for name in FILES)]
        inputs += filter(
            None,
            (file_named(text, plan.sketch.home) for text in texts_in([*plan.constants.values()])),
        )
        check_files(self.files, identities(inputs), keep, force=output.force)
        taken.update(places)

    def write(self, reporter: Reporter) -> str:
        """Returns the one line that sums it up."""
        plan = settle(self._request, self.plan, reporter)
        first = plan.options.generation
        with reporter.progress(first, "generations") as progress:
            player = Player(scouted(plan, progress))
            advise(player, plan, reporter)
            next(player.frames([first], progress))
        name, size, span = str(self.path), plan.frame_size, f"generation {player.drawn.generation}"
        if self._output.suffix == ".rle":
            self._write_pattern(player, reporter)
            size = plan.size
        elif self._output.moving:
            count, span = self._write_animation(player, reporter)
            if self._output.suffix == ".mp4":
                size = _as_a_video(size, reporter)
            elif self._output.is_sequence:
                name = f"{self.files[0]} to {self.files[count - 1].name}"
                if (stray := numbered(self.path, count)).exists():
                    reporter.note(f"{stray} follows on, but is no known frame of ours, so it stays")
        else:
            keep_version(plan.sketch, self.path)
            frame, recipe, force = player.frame(), still_recipe(player), self._output.force
            save_image(self.path, frame, dpi=plan.options.dpi, recipe=recipe, replace=force)
        player.program.finish()
        return f"{name}: {size[0]}x{size[1]}, {span}, rng {plan.options.rng}"

    def _write_animation(self, player: Player, reporter: Reporter) -> tuple[int, str]:
        """Returns how many frames it has, and what they span, in words."""
        plan, first = player.plan, still_recipe(player)
        later, count, so_far = islice(generations_of(plan), 1, None), 0, "0"

        def drawn() -> Iterator[Image]:
            nonlocal so_far
            for frame in chain([player.frame()], [] if player.ended else player.frames(later)):
                so_far = crc(frame, so_far)
                yield frame

        def counted() -> Iterator[Image]:
            nonlocal count
            with reporter.progress(whole_length(plan), "frames") as progress:
                for count, frame in enumerate(arranged(plan, drawn(), self.path.parent), 1):
                    yield frame
                    progress(count)

        def recipe() -> Recipe:
            keep_version(plan.sketch, self.path)
            motion = {
                name: value for name, value in plan.values.items() if name in group("animation")
            }
            return clip_recipe(first, player, motion, so_far)

        fps, force = plan.options.fps, self._output.force
        sound, clip = sound_of(plan), plan.source.clip
        if self._output.suffix == ".mp4" and plan.moves and clip and clip.has_sound and not sound:
            reporter.note(f"{self.path} has no sound, since it does not keep the clip's pace")
        save_animation(self.path, counted(), fps, recipe=recipe, replace=force, sound=sound)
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


def _as_a_video(size: Size, reporter: Reporter) -> Size:
    """Its sides are even. Past level 5.2 of H.264, many decoders give up."""
    width, height = (side + side % 2 for side in size)
    if max(width, height) > 4096 or -(-width // 16) * -(-height // 16) > 36_864:
        reporter.note(
            f"{width}x{height} is more than many phones and players can show, which is about "
            "4096x2304; --canvas 4k plays on them"
        )
    return width, height

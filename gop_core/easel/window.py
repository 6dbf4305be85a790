"""The window's life: opening, each tick, each event, and mistakes that must not end it."""

import queue
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from gop_core.easel import changes
from gop_core.easel.canvas import Bitmap
from gop_core.easel.controls import HELP, Controls
from gop_core.easel.easel import Easel
from gop_core.easel.java import applet, py5
from gop_core.easel.mistakes import lines_in, mistake_in_brief, print_mistake
from gop_core.easel.panels import Rows, panel
from gop_core.easel.performance import Performance
from gop_core.easel.reloading import FileWatch, reload
from gop_core.easel.request import Request
from gop_core.easel.screen import Place, Screen, whole_screen
from gop_core.easel.studio import Studio
from gop_core.io.errors import GopError, say, tell
from gop_core.io.plans import Plan
from gop_core.io.runs import progress, seek

_MESSAGE_TICKS = 120


class Window:
    studio: Studio

    def __init__(self, easel: Easel, request: Request, poll: Callable[[], None]) -> None:
        self._easel, self._exhibition, self._poll = easel, request.exhibition, poll
        self.plan = request.plan
        if request.fullscreen and "size" not in request.given and self.plan.saved is None:
            self.plan = changes.filling(self.plan, whole_screen())
        resumes = "generation" in request.given or self.plan.saved is not None
        self._first = self.plan.options["generation"] if resumes else 0
        self.screen = Screen(self.plan.frame_size, fullscreen=request.fullscreen)
        self.controls = Controls(self)
        self.offered: queue.SimpleQueue[Path] = queue.SimpleQueue()
        """Pictures that were dropped or chosen, on other threads."""
        self._watch = FileWatch(easel._script.path)
        self._live = False  # has the sketch been changed since it was started?
        self._mistake = self._message = self._news = ""
        self._message_ticks = 0
        self._owed = 0.0  # generations, which come in fractions at slow speeds

    def open(self) -> None:
        self.screen.open(self.offered.put)
        tell(f"{self._caption()}. Press H in the window for the keys.")
        performance = Performance(self._easel, self.plan, self._poll)
        with progress(self._first, "generations", performance.generation) as report:
            seek(performance, self._first, report)
        self.studio = Studio(performance, self.announce)
        self._present()

    def tick(self) -> None:
        self._poll()
        with self._forgiving():
            if self._watch.saved():
                self._reload()
            elif not self.offered.empty():
                self.start(changes.with_picture(self.plan, self.offered.get()))
                self.announce(self._caption())
            elif not self.controls.paused and not self._mistake:
                self._play()
        if not applet().isLooping():  # the sketch called no_loop, which would stop the keys too
            self.controls.paused = True
            py5.loop()
        self._present()

    def handle(self, name: str, event: Any) -> None:
        with self._forgiving():
            self._locate_mouse(event)
            self.controls.handle(name, event)
            if not self._mistake:
                self.studio.forward(name, event)

    def close(self) -> None:
        if hasattr(self, "studio"):
            self.studio.stop_recording()
            self.studio.performance.call("exiting")

    def start(self, plan: Plan) -> None:
        """Run `setup` again, under this plan."""
        self.studio.stop_recording()
        self.plan, self._mistake = plan, ""
        self.studio = Studio(Performance(self._easel, plan, self._poll), self.announce)
        self.screen.fit(plan.frame_size)

    def retune(self, plan: Plan, constant: str) -> None:
        """Change a constant: on the fly, unless only `setup` would notice."""
        self._live = True
        if self._mistake or constant in plan.look.seeding:
            self.start(changes.restarted(plan))
        else:
            self.plan = plan
            self.studio.retune(plan)

    def show(self, message: str) -> None:
        self._message, self._message_ticks = message, _MESSAGE_TICKS

    def announce(self, message: str) -> None:
        """Show what is worth finding in the terminal later, too."""
        self.show(message)
        tell(message)

    def _play(self) -> None:
        self._owed += self.controls.speed
        while self._owed >= 1:
            self._owed -= 1
            if self._exhibition and self.studio.generation + 1 >= self._exhibition.generations:
                self._next_round()
            else:
                self.studio.draw()

    def _next_round(self) -> None:
        plan = changes.with_fresh_rng(self.plan)
        if self._exhibition and self._exhibition.folder:
            with suppress(GopError):  # an emptied folder leaves the last picture on show
                plan = self._exhibition.next_plan(partial(changes.with_picture, plan))
        self.screen.begin_fade()
        self.start(plan)
        tell(self._caption())

    def _reload(self) -> None:
        self._live = True
        script = self._easel._script
        self._easel, plan = reload(script.path, script.look, self.plan)
        self.start(plan)
        tell(f"reloaded {script.path.name}")

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        """A bad file is only a message. So is a sketch's error, once it is being worked on."""
        try:
            yield
        except Exception as error:
            sketch = self._easel._script.path
            if isinstance(error, GopError) and not lines_in(sketch, error):
                self.show(str(error))
                say(error)
            elif self._live:
                print_mistake(error)
                self._mistake = mistake_in_brief(error, sketch)
            else:
                raise

    def _locate_mouse(self, event: Any) -> None:
        if not isinstance(event, py5.Py5MouseEvent):
            return
        place, (width, height) = self.screen.place(), self.plan.size
        x = (event.get_x() - place.left) * width // place.width
        y = (event.get_y() - place.top) * height // place.height
        py5.pmouse_x, py5.pmouse_y, py5.mouse_x, py5.mouse_y = py5.mouse_x, py5.mouse_y, x, y
        self._easel.mouse_cell = min(max(y, 0), height - 1), min(max(x, 0), width - 1)

    def _caption(self) -> str:
        width, height = self.plan.size
        return (
            f"{Path(self.plan.picture.name).name}, {width}x{height}, rng {self.plan.options['rng']}"
        )

    def _present(self) -> None:
        studio, controls = self.studio, self.controls
        period = studio.repeats.period
        news = f"the world now repeats, with period {period}" if period else ""
        if news and news != self._news:
            tell(f"By generation {studio.generation}, {news}.")
        self._news = news
        states = (
            f"paused at generation {studio.generation}" if controls.paused else "",
            "recording" if studio.recording else "",
            "stopped by a mistake" if self._mistake else news,
        )
        self.screen.entitle(
            " - ".join(filter(None, ["Game of Pixel", self._caption(), *states, "H for help"]))
        )
        self.screen.present(controls.held or studio.performance.canvas.bitmap, self._overlays())

    def _overlays(self) -> list[tuple[Bitmap, Place]]:
        overlays, size = [], self.screen.size
        if not self.controls.held and (wet := self.studio.wet_paint()):
            overlays.append((wet, self.screen.place()))
        if self.controls.helping:
            overlays.append(panel(HELP, size))
        elif self.controls.informing:
            overlays.append(panel(self.controls.facts(), size))
        self._message_ticks -= 1
        if self._mistake:
            rows: Rows = (("", self._mistake), ("", "Mend the sketch and save it."))
            overlays.append(panel(rows, size, bottom=True))
        elif self._message_ticks > 0:
            overlays.append(panel((("", self._message),), size, bottom=True))
        return overlays

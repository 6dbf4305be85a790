"""The window's life: opening, each tick, each event, and mistakes that must not end it."""

import linecache
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from traceback import extract_tb
from typing import Any

import numpy as np

from gop_core import colorize
from gop_core.io.errors import GopError
from gop_core.run import changes
from gop_core.run.exhibition import Exhibition
from gop_core.run.inputs import Input
from gop_core.run.mistakes import mistake_in_brief, place_in
from gop_core.run.plan import Plan, fresh_rng
from gop_core.run.program import SketchExitError
from gop_core.run.reporter import Reporter
from gop_core.run.session import Session
from gop_core.run.sketch import Sketch
from gop_core.run.source import Source
from gop_core.run.watch import FileWatch
from gop_core.window.bitmap import Bitmap
from gop_core.window.controls import HELP, Controls
from gop_core.window.facade import py5
from gop_core.window.panels import panel
from gop_core.window.screen import Place, Screen

_MESSAGE_TICKS = 120


@dataclass(frozen=True)
class Showing:
    """How a plan is to be shown."""

    paused: bool = False
    fullscreen: bool = False
    exhibition: Exhibition | None = None


class Window:
    """`poll` is called often, and raises when it is time to stop."""

    def __init__(
        self, plan: Plan, showing: Showing, reporter: Reporter, poll: Callable[[], None]
    ) -> None:
        self._first, self._showing, self._reporter, self._poll = plan, showing, reporter, poll
        self.screen = Screen(plan.frame_size, fullscreen=showing.fullscreen)
        self._watch = FileWatch(plan.sketch)
        self._sketch = plan.sketch  # as it was last read, whether or not it runs
        self._reloaded = False
        self._mistake = self._message = self._news = ""
        self._message_ticks = 0
        self._owed = self._frame_rate = 0.0  # generations come in fractions at slow speeds
        self._busy_since = time.monotonic()
        self._frame, self._paint = Bitmap(plan.frame_size), list[Bitmap]()
        self._peeking = False

    def open(self) -> None:
        self._reporter.tell(f"{_caption(self._first)}. Press H in the window for the keys.")
        self._session = Session(self._first, self._reporter, self._progress)
        self._controls = Controls(self._session, self._reporter, _choose_file)
        self._controls.paused = self._showing.paused
        self.screen.open(self._controls.offered.put)
        self._heed_the_sketch()
        self._present()

    def tick(self) -> None:
        session, controls = self._session, self._controls
        with self._forgiving():
            controls.arrive()
            if self._watch.saved():
                self._reload()
            elif not controls.offered.empty():
                session.restart(_on(session.plan, Source(controls.offered.get())))
                controls.announce(_caption(session.plan))
            elif not controls.paused and not session.broken:
                self._play()
        self._present()

    def handle(self, name: str, event: Any) -> None:
        with self._forgiving():
            self._session.input = self._input_after(name, event)
            self._controls.handle(name)

    def close(self) -> None:
        if hasattr(self, "_session"):
            self._session.close()

    def _play(self) -> None:
        session, exhibition = self._session, self._showing.exhibition
        self._owed += self._controls.speed
        due, self._owed = divmod(self._owed, 1)
        for _ in range(int(due)):
            if session.player.program.wish:
                break
            if exhibition and session.generation + 1 >= exhibition.generations:
                self._next_round(exhibition)
            else:
                session.step()

    def _next_round(self, exhibition: Exhibition) -> None:
        plan = fresh = self._session.plan.with_values({"rng": fresh_rng()})
        if exhibition.folder:
            with suppress(GopError):  # an emptied folder leaves the last picture on show
                plan = exhibition.next_plan(lambda source: _on(fresh, source))
        self.screen.begin_fade()
        self._frame = Bitmap(plan.frame_size)
        self._session.restart(plan)
        self._session.forget()
        self._reporter.tell(_caption(plan))

    def _reload(self) -> None:
        self._reloaded = True
        linecache.checkcache()  # so that tracebacks quote the new lines
        self._sketch = Sketch(self._sketch.path).for_an_easel()
        self._watch = FileWatch(self._sketch)
        self._session.restart(changes.with_sketch(self._session.plan, self._sketch).loaded())
        self._session.forget()
        self._reporter.tell(f"reloaded {self._sketch.path.name}")

    def _heed_the_sketch(self) -> None:
        """Its `no_loop`, `loop`, `redraw`, `exit_sketch` and `frame_rate`."""
        program = self._session.player.program
        wish, program.wish = program.wish, None
        if wish == "exit":
            raise SystemExit
        if wish in ("pause", "play"):
            self._controls.paused = wish == "pause"
        elif wish == "step" and self._controls.paused:
            self._session.step()
        if program.frame_rate != self._frame_rate:
            self._frame_rate = program.frame_rate
            py5.frame_rate(program.frame_rate)

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        """A bad file is only a message. So is a sketch's error, once it is being worked on."""
        self._poll()
        self._busy_since, sketch = time.monotonic(), self._sketch
        try:
            yield
            self._heed_the_sketch()
        except SketchExitError:
            raise
        except Exception as error:
            own = place_in(self._sketch, extract_tb(error.__traceback__))
            if isinstance(error, GopError) and not own and self._sketch is sketch:
                self._controls.message = str(error)
                self._reporter.note(error)
            elif self._reloaded or self._controls.tinkered:
                self._reporter.mistake(error)
                self._mistake, self._session.broken = mistake_in_brief(error, self._sketch), True
            else:
                raise

    def _progress(self, generation: int) -> None:
        """A long way back or on is shown in the title, and can be cut short."""
        self._poll()
        if time.monotonic() > self._busy_since + 0.3:
            self._busy_since = time.monotonic()
            self.screen.entitle(f"Game of Pixel - on the way, at generation {generation}")

    def _input_after(self, name: str, event: Any) -> Input:
        now = self._session.input._replace(
            is_key_pressed=bool(py5.is_key_pressed),
            is_mouse_pressed=bool(py5.is_mouse_pressed),
            modifiers=int(event.get_modifiers()),
            action=int(event.get_action()),
        )
        if name.startswith("key"):
            return now._replace(key=str(event.get_key()), key_code=int(event.get_key_code()))
        place, (width, height) = self.screen.place(), self._session.player.plan.size
        return now._replace(
            mouse_x=int((event.get_x() - place.left) * width // place.width),
            mouse_y=int((event.get_y() - place.top) * height // place.height),
            pmouse_x=now.mouse_x,
            pmouse_y=now.mouse_y,
            mouse_button=int(event.get_button()),
            clicks=int(event.get_count()),
        )

    def _present(self) -> None:
        session, controls = self._session, self._controls
        period = session.repeats.period
        news = f"the world now repeats, with period {period}" if period else ""
        if news and news != self._news:
            self._reporter.tell(f"By generation {session.generation}, {news}.")
        self._news = news
        states = (
            _caption(session.player.plan),
            f"paused at generation {session.generation}" if controls.paused else "",
            "recording" if session.recording else "",
            "stopped by a mistake" if session.broken else news,
        )
        if session.changed or controls.peeking != self._peeking:
            session.changed, self._peeking = False, controls.peeking
            self._take_frame()
        self.screen.present(self._frame, self._overlays())
        self.screen.entitle(" - ".join(filter(None, ["Game of Pixel", *states, "H for help"])))

    def _take_frame(self) -> None:
        """Edits that no `draw` has seen yet are laid on top, as the artwork would show them."""
        player = self._session.player
        if self._frame.size != player.plan.frame_size:
            self._frame = Bitmap(player.plan.frame_size)
        self.screen.fit(self._frame.size)
        self._frame.write(player.plan.backdrop if self._peeking else player.frame())
        self._paint = []
        if not self._peeking and (touched := self._session.touched) is not None:
            alive = np.asarray(player.easel.cells) != 0
            opacity = touched * np.uint8(255)
            self._paint = [Bitmap.of(np.dstack([colorize(player.plan.image, alive), opacity]))]

    def _overlays(self) -> list[tuple[Bitmap, Place]]:
        controls, size = self._controls, self.screen.size
        overlays = [(paint, self.screen.place()) for paint in self._paint]
        if controls.helping or controls.informing:
            overlays.append(panel(HELP if controls.helping else controls.facts(), size))
        self._message_ticks -= 1
        if controls.message:
            self._message, self._message_ticks = controls.message, _MESSAGE_TICKS
            controls.message = None
        if self._session.broken:
            rows = ("", self._mistake), ("", "Mend the sketch and save it.")
            overlays.append(panel(rows, size, bottom=True))
        elif self._message_ticks > 0:
            overlays.append(panel((("", self._message),), size, bottom=True))
        return overlays


def _on(plan: Plan, source: Source) -> Plan:
    return replace(plan, source=source).checked().loaded()


def _caption(plan: Plan) -> str:
    width, height = plan.size
    return f"{Path(plan.source.name).name}, {width}x{height}, rng {plan.options.rng}"


def _choose_file(take: Callable[[Path], object]) -> None:
    py5.select_input("Open a picture", lambda path: take(path) if path else None)

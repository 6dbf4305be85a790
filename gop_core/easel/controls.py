"""Keys and mouse. The one table at the end drives them, the help on screen, and the docs."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from gop_core.easel import changes
from gop_core.easel.canvas import Bitmap
from gop_core.easel.java import py5
from gop_core.easel.panels import Rows

if TYPE_CHECKING:
    from gop_core.easel.window import Window

_NAMES = {32: "Space", 37: "Left", 38: "Up", 39: "Right", 40: "Down"}
_TWINS = {"=": "+", "_": "-", "?": "H"}
_FASTEST = 16


class Controls:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self.paused = self.helping = self.informing = False
        self.speed = 1.0
        self.held: Bitmap | None = None
        self._radius = max(1, min(window.plan.size) // 60)
        self._chosen = 0
        self._last_cell = 0, 0

    def handle(self, name: str, event: Any) -> None:
        if name == "key_pressed" and not (
            event.is_meta_down() or (event.is_control_down() and not event.is_alt_down())
        ):
            key = _key_of(event)
            for control in CONTROLS:
                if control.act and key in control.keys:
                    # Of a pair of keys, the first means less and the second more.
                    control.act(
                        self, *([2 * control.keys.index(key) - 1] if control.keys[1:] else [])
                    )
        elif name == "key_released" and _key_of(event) == "P":
            self.held = None
        elif name in ("mouse_pressed", "mouse_dragged"):
            self._brush(event, dragged=name == "mouse_dragged")

    def facts(self) -> Rows:
        plan, studio = self._window.plan, self._window.studio
        facts = {
            "generation": studio.generation,
            "population": studio.population,
            "rng": plan.options["rng"],
        }
        facts |= {name: plan.options[name] for name in ("rule",) if name in plan.options}
        facts |= {"period": studio.repeats.period} if studio.repeats.period else {}
        return tuple((name, str(value)) for name, value in (facts | changes.tunable(plan)).items())

    def pause(self) -> None:
        self.paused = not self.paused

    def step(self) -> None:
        self.paused = True
        self._window.studio.draw()

    def pace(self, direction: int) -> None:
        self.speed = min(max(self.speed * 2.0**direction, 1 / _FASTEST), _FASTEST)
        self._window.show(f"speed x{self.speed:g}")

    def restart(self) -> None:
        self._window.start(changes.restarted(self._window.plan))

    def renew(self) -> None:
        self._window.start(changes.with_fresh_rng(self._window.plan))
        self._window.announce(f"rng {self._window.plan.options['rng']}")

    def peek(self) -> None:
        self.held = self.held or Bitmap.of(self._window.plan.backdrop)

    def resize_brush(self, direction: int) -> None:
        radius = self._radius + direction * max(1, self._radius // 4)
        self._radius = min(max(radius, 0), max(self._window.plan.size))
        self._window.show(f"brush {2 * self._radius + 1} cells wide")

    def save(self) -> None:
        self._window.studio.save_still()

    def record(self) -> None:
        studio = self._window.studio
        (studio.stop_recording if studio.recording else studio.start_recording)()

    def choose_picture(self) -> None:
        py5.select_input(
            "Open a picture", lambda path: self._window.offered.put(path) if path else None
        )

    def choose_constant(self, direction: int) -> None:
        self._chosen += direction
        self._show_constant()

    def nudge(self, direction: int) -> None:
        if name := self._constant():
            self._window.retune(changes.nudged(self._window.plan, name, direction), name)
        self._show_constant()

    def change_rule(self, direction: int) -> None:
        plan, name = changes.with_next_rule(self._window.plan, direction)
        self._window.retune(plan, "RULE")
        self._window.announce(f"rule {name}, {plan.options['rule']}")

    def inform(self) -> None:
        self.informing, self.helping = not self.informing, False

    def help(self) -> None:
        self.helping = not self.helping

    def _constant(self) -> str | None:
        names = list(changes.tunable(self._window.plan))
        return names[self._chosen % len(names)] if names else None

    def _show_constant(self) -> None:
        name, values = self._constant(), changes.tunable(self._window.plan)
        self._window.show(
            f"{name} = {values[name]}" if name else "this sketch has no numeric constants"
        )

    def _brush(self, event: Any, *, dragged: bool) -> None:
        performance = self._window.studio.performance
        cell = performance.easel.mouse_cell
        start, self._last_cell = self._last_cell if dragged else cell, cell
        # A sketch that answers clicks keeps the brush for drags alone.
        theirs = (
            ["mouse_dragged"] if dragged else ["mouse_dragged", "mouse_pressed", "mouse_clicked"]
        )
        if not any(map(performance.defines, theirs)) and (start != cell or not dragged):
            alive = event.get_button() != py5.RIGHT and not event.is_shift_down()
            self._window.studio.paint(start, cell, self._radius, alive=alive)


def _key_of(event: Any) -> str:
    key = str(event.get_key()).upper()
    return _NAMES.get(event.get_key_code()) or _TWINS.get(key, key)


class Control(NamedTuple):
    keys: tuple[str, ...]
    meaning: str
    act: Callable[..., None] | None = None


CONTROLS = (
    Control(("Space",), "pause, or carry on", Controls.pause),
    Control((".",), "step one generation", Controls.step),
    Control(("-", "+"), "slower, faster", Controls.pace),
    Control(("R",), "restart", Controls.restart),
    Control(("N",), "restart with a fresh rng", Controls.renew),
    Control(("P",), "hold to see the untouched picture", Controls.peek),
    Control(("Drag",), "give life; with Shift or the right button, take it"),
    Control(("[", "]"), "smaller, larger brush", Controls.resize_brush),
    Control(("S",), "save a still", Controls.save),
    Control(("V",), "start or stop recording a video", Controls.record),
    Control(("O",), "open another picture; or drop one on the window", Controls.choose_picture),
    Control(("Left", "Right"), "choose a numeric constant", Controls.choose_constant),
    Control(("Down", "Up"), "nudge it", Controls.nudge),
    Control(("K", "L"), "previous, next named rule", Controls.change_rule),
    Control(("I",), "show generation, population, rng and constants", Controls.inform),
    Control(("H",), "show these keys", Controls.help),
    Control(("Esc",), "quit"),
)
HELP: Rows = tuple(("  ".join(control.keys), control.meaning) for control in CONTROLS)

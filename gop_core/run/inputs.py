"""`Input`: the keys and the mouse at one moment, in cells, as plain data that can be replayed."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self

_GETTERS = {
    "get_key": "key",
    "get_key_code": "key_code",
    "get_x": "mouse_x",
    "get_y": "mouse_y",
    "get_button": "mouse_button",
    "get_count": "clicks",
    "get_action": "action",
    "get_modifiers": "modifiers",
}
_MODIFIERS = {
    "is_shift_down": 1,
    "is_control_down": 2,
    "is_meta_down": 4,
    "is_alt_down": 8,
    "is_auto_repeat": 0,  # never, in Processing's 2D window
}


class Input(NamedTuple):
    """The first nine are py5's variables of the same names."""

    key: str = "\0"
    key_code: int = 0
    is_key_pressed: bool = False
    mouse_x: int = 0
    mouse_y: int = 0
    pmouse_x: int = 0
    pmouse_y: int = 0
    mouse_button: int = 0
    is_mouse_pressed: bool = False
    modifiers: int = 0
    clicks: int = 0
    action: int = 0

    @classmethod
    def of(cls, fields: Sequence[Any]) -> Self:
        if list(map(type, fields)) != list(map(type, cls())):
            raise ValueError("a key or mouse event makes no sense")
        return cls(*fields)

    def cell(self, shape: tuple[int, ...]) -> tuple[int, int]:
        """The row and column under the mouse, or the nearest inside the world."""
        return min(max(self.mouse_y, 0), shape[0] - 1), min(max(self.mouse_x, 0), shape[1] - 1)


class InputEvent:
    """What a handler that takes an event is given. It answers as py5's own events do."""

    SHIFT, CTRL, META, ALT = 1, 2, 4, 8
    PRESS, RELEASE, TYPE, CLICK, DRAG, MOVE, ENTER, EXIT, WHEEL = 1, 2, 3, 3, 4, 5, 6, 7, 8

    def __init__(self, input: Input) -> None:
        self._input = input

    def __getattr__(self, name: str) -> Callable[[], Any]:
        """Such as `get_key` or `is_shift_down`."""
        if name in _GETTERS:
            return lambda: getattr(self._input, _GETTERS[name])
        if name in _MODIFIERS:
            return lambda: bool(self._input.modifiers & _MODIFIERS[name])
        raise AttributeError(f"an event has no {name}; it has {', '.join(_GETTERS | _MODIFIERS)}")

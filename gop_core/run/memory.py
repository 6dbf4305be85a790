"""`Memory`: a copy of all that a running sketch holds, in globals and objects as well.

Pickle does the walking, within this process only. Functions, classes, modules and whatever cannot
be copied are kept by reference. A memory notices when most of those have changed, but not all.
"""

import io
import pickle
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import FunctionType, ModuleType
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from gop_core.io.packing import bytes_of
from gop_core.io.recipes import crc

_shared: WeakValueDictionary[str, NDArray[Any]] = WeakValueDictionary()


class Memory:
    """An array that has not changed is shared with earlier memories."""

    def __init__(self, things: object) -> None:
        self._makers: list[Callable[[], object]] = []
        self._referred: list[tuple[object, str]] = []
        self.arrays: list[NDArray[Any]] = []
        self.pickled = _pickled(things, self._set_aside)

    @property
    def is_whole(self) -> bool:
        """Whether what it could not copy, such as a closure's variables, is still as it was."""
        return all(
            not isinstance(thing, Iterator) and _label(thing) == label
            for thing, label in self._referred
        )

    def recall(self) -> Any:
        """A new copy of the things."""
        makers = self._makers

        class Unpickler(pickle.Unpickler):
            def find_class(self, module: str, name: str) -> Any:
                return lambda number: makers[number]()

        return Unpickler(io.BytesIO(self.pickled)).load()

    def _set_aside(self, thing: Any) -> int:
        if type(thing) is not np.ndarray:
            self._makers.append(lambda: thing)
            self._referred.append((thing, _label(thing)))
            return len(self._makers) - 1
        shape, count, bits = thing.shape, thing.size, thing.dtype == bool
        data = np.packbits(thing) if bits else thing
        label = _name(data.reshape(-1)[:: data.size // 4096 + 1]) + str(shape)  # only a hint
        if (kept := _shared.get(label)) is None or not _same_bytes(kept, data):
            kept = _shared[label] = data.copy()
        self.arrays.append(kept)
        self._makers.append(
            (lambda: np.unpackbits(kept, count=count).view(bool).reshape(shape))
            if bits
            else kept.copy
        )
        return len(self._makers) - 1


def fingerprint(things: object, *, whole: bool = False) -> str:
    """Alike for equal things, in any process. Empty if it cannot be had, or had of the `whole`."""

    def label(thing: object) -> str:
        if whole and isinstance(thing, Iterator):
            raise TypeError("there is no telling how far an iterator has got")
        return _label(thing)

    return _digest(things, label)


def _same_bytes(one: NDArray[Any], other: NDArray[Any]) -> bool:
    left, right = bytes_of(one), bytes_of(other)
    word = np.uint8 if left.size % 8 else np.uint64
    return one.shape == other.shape and np.array_equal(left.view(word), right.view(word))


def _digest(things: object, label: Callable[[Any], str]) -> str:
    with suppress(Exception):  # such as a list that holds itself
        return f"{zlib.crc32(_pickled(things, label, aliases=False)):08x}"
    return ""


def _label(thing: Any) -> str:
    """A sketch's functions and classes may hide memory of their own."""
    if not isinstance(thing, FunctionType | type) or thing.__module__ != "__main__":
        return _name(thing)
    hidden = {name: value for name, value in vars(thing).items() if not name.startswith("__")}
    cells = []
    with suppress(ValueError):  # one that has no value yet
        cells = [cell.cell_contents for cell in getattr(thing, "__closure__", None) or ()]
    return _name(thing) + _digest([hidden, cells, getattr(thing, "__defaults__", None)], _name)


def _name(thing: Any) -> str:
    if type(thing) is np.ndarray:
        return f"{thing.dtype.str}{thing.shape}{crc(thing)}"
    return str(getattr(thing, "__qualname__", type(thing).__name__))


def _aside(label: object) -> None:
    """Stands in a pickle for something that was set aside."""


def _pickled(things: object, set_aside: Callable[[Any], object], *, aliases: bool = True) -> bytes:
    class Pickler(pickle.Pickler):
        def reducer_override(self, thing: Any) -> Any:
            if thing is _aside:
                return NotImplemented
            if not _is_set_aside(thing):
                with suppress(Exception):  # as files and locks refuse
                    if isinstance(recipe := thing.__reduce_ex__(4), tuple):
                        return recipe
            return _aside, (set_aside(thing),)

    pickler = Pickler(file := io.BytesIO(), 4)
    pickler.fast = not aliases
    pickler.dump(things)
    return file.getvalue()


def _is_set_aside(thing: Any) -> bool:
    if type(thing) is np.ndarray:
        return not thing.dtype.hasobject
    if isinstance(thing, ModuleType | type | Iterator) or hasattr(type(thing), "_never_copied"):
        return True
    if type(thing).__module__ == "__main__":
        return False
    return callable(thing) or "_instance" in getattr(thing, "__dict__", ())  # py5's Java objects

"""What a saved file carries so that it can be made again. docs/recipes.md gives the format."""

import hashlib
import json
import math
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from gop_core.io.errors import LIMIT, GopError
from gop_core.io.options import OPTIONS, Options

VERSION = 1
PNG_KEYWORD, PNG_ARRAYS = "game-of-pixel", b"gpAr"
MOST_TEXT = 60_000  # a JPEG's comment holds little more

Arrays = Mapping[str, NDArray[Any]]
Value = TypeVar("Value")

_KEY = "game-of-pixel"
_MOST_BYTES_A_CELL, _MOST_OTHER_BYTES = 256, 2**26


@dataclass(frozen=True)
class Recipe:
    """How a frame was made. Only a PNG holds `cells` and `state`."""

    sketch: str
    picture: str
    picture_sha256: str
    options: Options
    generation: int
    shape: tuple[int, int]
    checksum: str
    constants: Mapping[str, str | None] = field(default_factory=dict)
    """Each as a Python literal, or None if it was left out because it may name a folder."""
    arrays: Arrays = field(default_factory=dict, repr=False, compare=False)
    """'cells', each 'state.NAME', and where the sketch's random numbers had got to."""

    @property
    def cells(self) -> NDArray[Any] | None:
        return self.arrays.get("cells")

    @property
    def state(self) -> Arrays:
        named = ((name.partition("state."), array) for name, array in self.arrays.items())
        return {key: array for (before, found, key), array in named if found and not before}

    def to_text(self) -> str:
        fields = {
            _KEY: VERSION,
            "sketch": self.sketch,
            "picture": {"name": self.picture, "sha256": self.picture_sha256},
            "options": self.options,
            "constants": self.constants,
            "generation": self.generation,
            "shape": self.shape,
            "checksum": self.checksum,
        }
        if len(text := json.dumps(fields)) > MOST_TEXT:
            raise GopError(
                "the sketch's constants are too long for a recipe, "
                f"which holds {MOST_TEXT} characters"
            )
        return text

    def packed_arrays(self) -> bytes:
        """zlib of a line of JSON that lists the arrays, followed by each one's bytes."""
        for name, array in self.arrays.items():
            if array.dtype.kind not in "biufc":
                raise GopError(f"easel.{name} cannot be saved: keep only arrays of numbers there")
        listing = [[name, array.dtype.str, array.shape] for name, array in self.arrays.items()]
        self._check_room(sum(array.nbytes for array in self.arrays.values()))
        packer = zlib.compressobj(2)
        parts = [packer.compress(json.dumps(listing).encode() + b"\n")]
        parts += [packer.compress(_bytes_of(array)) for array in self.arrays.values()]
        return b"".join([*parts, packer.flush()])

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Raises GopError for what it can name, and other errors for damage."""
        if len(text) > MOST_TEXT:
            raise ValueError("it is too long")
        fields = json.loads(text)
        if (version := _as(int, fields[_KEY])) != VERSION:
            raise GopError(
                f"its recipe has version {version}, and this Game of Pixel reads {VERSION}; "
                "update to a newer one"
            )
        height, width = (_as(int, side) for side in fields["shape"])
        if min(height, width) < 1 or height * width > LIMIT:
            raise ValueError("its world has an impossible size")
        try:
            options = {
                name: OPTIONS[name].parse(str(value)) for name, value in fields["options"].items()
            }
            generation = OPTIONS["generation"].parse(str(fields["generation"]))
        except GopError as error:
            raise ValueError(error) from None
        _bare(options.get("pattern", "none"))
        return cls(
            sketch=_bare(fields["sketch"]),
            picture=_bare(fields["picture"]["name"]),
            picture_sha256=_as(str, fields["picture"]["sha256"]),
            options=options,
            generation=generation,
            shape=(height, width),
            checksum=_as(str, fields["checksum"]),
            constants={
                name: value and _as(str, value) for name, value in fields["constants"].items()
            },
        )

    def with_arrays(self, packed: bytes) -> Self:
        """Unpacks no more than the listing promises, and a world of this shape may need."""
        unpacker = zlib.decompressobj()
        line, _, data = unpacker.decompress(packed, MOST_TEXT).partition(b"\n")
        listing = [
            (_as(str, name), np.dtype(_number_type(kind)), shape)
            for name, kind, shape in json.loads(line)
        ]
        counts = [math.prod(abs(_as(int, side)) for side in shape) for _, _, shape in listing]
        sizes = [
            count * dtype.itemsize for count, (_, dtype, _) in zip(counts, listing, strict=True)
        ]
        self._check_room(sum(sizes))
        rest = memoryview(data + unpacker.decompress(unpacker.unconsumed_tail, sum(sizes) + 1))
        arrays = {}
        for (name, dtype, shape), count, size in zip(listing, counts, sizes, strict=True):
            size = -(-count // 8) if dtype.kind == "b" else size
            raw, rest = np.frombuffer(rest, np.uint8, size), rest[size:]
            flat = np.unpackbits(raw, count=count) if dtype.kind == "b" else raw.copy()
            arrays[name] = flat.view(dtype).reshape(shape)
        if not unpacker.eof or checksum(arrays["cells"]) != self.checksum:
            raise ValueError("its cells do not match their checksum")
        return replace(self, arrays=arrays)

    def _check_room(self, size: int) -> None:
        if size > _MOST_BYTES_A_CELL * math.prod(self.shape) + _MOST_OTHER_BYTES:
            raise GopError(
                f"the recipe's state is over the limit of {_MOST_BYTES_A_CELL} bytes a cell"
            )


def checksum(cells: NDArray[Any]) -> str:
    return hashlib.sha256(_bytes_of(cells)).hexdigest()[:16]


def is_recipe(text: object) -> bool:
    return isinstance(text, str) and f'"{_KEY}"' in text


def _bytes_of(array: NDArray[Any]) -> bytes:
    return (np.packbits(array) if array.dtype == bool else array).tobytes()


def _as(kind: type[Value], value: object) -> Value:
    if not isinstance(value, kind):
        raise TypeError(f"{type(value).__name__} in place of {kind.__name__}")
    return value


def _number_type(kind: object) -> str:
    if not re.fullmatch(r"[<>|][biufc]\d{1,2}", text := _as(str, kind)):
        raise TypeError("an array is not of numbers")
    return text


def _bare(name: object) -> str:
    """A recipe may name a file, but never lead us to another folder."""
    if PurePath(text := _as(str, name)).name != text or text in ("", "..") or "\0" in text:
        raise ValueError("it names a folder")
    return text

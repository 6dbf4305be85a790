"""Named arrays as bytes: zlib of a line of JSON that lists them, followed by each one's data."""

import json
import math
import re
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gop_core.io.errors import GopError

Arrays = Mapping[str, NDArray[Any]]

_MOST_BYTES_A_CELL, _MOST_OTHER_BYTES, _LONGEST_LISTING = 256, 2**26, 60_000


def pack(arrays: Arrays) -> bytes:
    """Arrays as bytes. State that `unpack` would refuse is left out: a replay makes it again."""
    if sum(array.nbytes for array in arrays.values()) > _room_for(arrays["cells"].shape):
        arrays = {"cells": arrays["cells"]}
    listing = [[name, array.dtype.str, array.shape] for name, array in arrays.items()]
    packer = zlib.compressobj(2)
    parts = [packer.compress(json.dumps(listing).encode() + b"\n")]
    parts += [packer.compress(bytes_of(array).data) for array in arrays.values()]
    return b"".join([*parts, packer.flush()])


def unpack(packed: bytes, shape: tuple[int, int]) -> Arrays:
    """Arrays from bytes: no more than the listing promises, and a world of this shape may need."""
    unpacker = zlib.decompressobj()
    line, _, data = unpacker.decompress(packed, _LONGEST_LISTING).partition(b"\n")
    listing = [(str(name), _number_type(kind), sides) for name, kind, sides in json.loads(line)]
    counts = [math.prod(abs(int(side)) for side in sides) for _, _, sides in listing]
    sizes = [count * dtype.itemsize for count, (_, dtype, _) in zip(counts, listing, strict=True)]
    if sum(sizes) > _room_for(shape):
        raise GopError(f"the recipe's state is over the limit of {_MOST_BYTES_A_CELL} bytes a cell")
    rest = memoryview(data + unpacker.decompress(unpacker.unconsumed_tail, sum(sizes) + 1))
    if not unpacker.eof:
        raise ValueError("its arrays are not as long as they are listed")
    arrays = {}
    for (name, dtype, sides), count, size in zip(listing, counts, sizes, strict=True):
        size = -(-count // 8) if dtype.kind == "b" else size
        raw, rest = np.frombuffer(rest, np.uint8, size), rest[size:]
        flat = np.unpackbits(raw, count=count) if dtype.kind == "b" else raw.copy()
        arrays[name] = flat.view(dtype).reshape(sides)
    return arrays


def bytes_of(array: NDArray[Any]) -> NDArray[np.uint8]:
    """An array's bytes in C order, with bools packed. No copy is made if none is needed."""
    if array.dtype == bool:
        return np.packbits(array)
    return np.ascontiguousarray(array).reshape(-1).view(np.uint8)


def _room_for(shape: tuple[int, ...]) -> int:
    """The most bytes of arrays that a world of this shape may keep in a file."""
    return _MOST_BYTES_A_CELL * math.prod(shape) + _MOST_OTHER_BYTES


def _number_type(kind: str) -> np.dtype[Any]:
    if not re.fullmatch(r"[<>|][biufc]\d{1,2}", kind):
        raise TypeError("an array is not of numbers")
    return np.dtype(kind)

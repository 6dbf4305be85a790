"""`Drawing`: what a sketch has laid on the picture, which becomes pixels only when seen."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from gop_core.arrays import Image
from gop_core.io.recipes import crc
from gop_core.layer import Layer

_MOST_LAYERS = 64  # beyond which they are flattened, so that a drawing cannot grow without end


@dataclass(frozen=True, eq=False)
class Drawing:
    """Layers over a base, which is the picture or a frame that was shown. Nothing in it changes."""

    base: Image
    layers: tuple[Layer, ...] = ()

    def under(self, layer: Layer) -> Self:
        """This drawing, with one more layer on top."""
        if len(self.layers) == _MOST_LAYERS:
            return replace(self, base=self.pixels(), layers=(layer,))
        return replace(self, layers=(*self.layers, layer))

    def pixels(self) -> Image:
        """The frame, which nothing may change."""
        if not self.layers:
            return self.base
        frame = np.empty(self.base.shape, np.uint8)
        for number, layer in enumerate(self.layers):
            layer.paint(frame if number else self.base, frame)
        return frame

    def arrays(self) -> list[NDArray[Any]]:
        parts = (part for layer in self.layers for part in layer)
        return [self.base, *(part for part in parts if isinstance(part, np.ndarray))]

    def fingerprint(self, rows: int | None = None) -> str:
        """Something that differs if the pixels do, or at least if some evenly spread rows do."""
        so_far = "0"
        for array in self.arrays():
            so_far = crc(array[:: len(array) // rows + 1 if rows else 1], so_far)
        colors = (layer.ink for layer in self.layers if not isinstance(layer.ink, np.ndarray))
        return f"{so_far}{hash((*colors, *(layer.finish for layer in self.layers))):x}"

"""`Surface`: where a sketch's frame is. This one is numpy's; py5 draws on a Java one."""

import numpy as np

from gop_core.arrays import Image
from gop_core.io.geometry import Size


class Surface:
    def __init__(self, size: Size, scale: int) -> None:
        self.size, self.scale = size, scale
        self._frame: Image = np.broadcast_to(np.uint8(0), (size[1], size[0], 3))
        self._covered = False

    def begin_frame(self) -> None:
        """The sketch's `draw` is about to be called."""
        self._covered = False

    def begin(self) -> None:
        """One of the sketch's functions is about to be called."""

    def write(self, frame: Image) -> None:
        """Take over this frame, which nothing may change afterwards."""
        self._frame = frame
        self._covered = True

    @property
    def hides_the_past(self) -> bool:
        """Whether the last `draw` gave a frame that owes nothing to the one before."""
        return self._covered

    def read(self) -> Image:
        """The frame, which nothing may change."""
        return self._frame

    @property
    def style(self) -> object:
        """How shapes are being drawn, to be set again later."""
        return None

    @style.setter
    def style(self, style: object) -> None:
        pass

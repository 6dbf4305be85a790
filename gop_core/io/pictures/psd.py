"""Photoshop's flattened picture, told apart from saved selections and from its white matte."""

import struct
from itertools import accumulate

import numpy as np
from PIL import Image, ImageChops
from PIL.PsdImagePlugin import PsdImageFile

from gop_core.io.errors import GopError
from gop_core.io.input_formats import unreadable
from gop_core.io.pictures.colors import unmultiplied

_MULTICHANNEL = 7
_VERSION_INFO = 1057  # the resource whose fifth byte says whether the flattened picture is real


class PsdFile(PsdImageFile):
    def _open(self) -> None:
        assert self.fp is not None
        channels, bits, colors = struct.unpack(">12xH8xHH", self.fp.read(26))
        if bits > 8 or colors == _MULTICHANNEL:
            raise unreadable(f"a {f'{bits}-bit' if bits > 8 else 'multichannel'} Photoshop file")
        self.fp.seek(0)
        super()._open()
        if any(key == _VERSION_INFO and data[4:5] == b"\0" for key, _, data in self.resources):
            raise GopError(
                "this Photoshop file has only layers; "
                "save it with Maximize Compatibility, or export it as a PNG"
            )
        if not self.tile:
            raise unreadable("a Photoshop file whose flattened picture is zipped")

        # Pillow takes any fourth channel for alpha, and loses its place if there are others.
        offsets = self._offsets(channels)
        self._mode = "RGB" if self.mode == "RGBA" else self.mode
        bands = [tile.args for tile in self.tile[: len(self.mode)]]
        if self.mode in ("L", "RGB") and channels > len(bands) and self._is_transparent():
            self._mode += "A"
            bands.append("A")
        self.tile = [
            self.tile[0]._replace(offset=offset, args=band)
            for offset, band in zip(offsets, bands, strict=False)
        ]

    def load_end(self) -> None:
        if self.mode in ("LA", "RGBA"):  # stored over white, so its negative is premultiplied
            alpha = self.getchannel("A")
            negative = ImageChops.invert(self.convert(self.mode[:-1]))
            bands = ImageChops.invert(unmultiplied(negative, alpha)).split()
            self.im = Image.merge(self.mode, (*bands, alpha)).im

    def _offsets(self, channels: int) -> list[int]:
        """Where each channel begins. Packed ones follow a table of all their rows' lengths."""
        assert self.fp is not None
        start, height = self.tile[0].offset, self.height
        if self.tile[0].codec_name == "raw":
            return [start + channel * self.width * height for channel in range(channels)]
        self.fp.seek(start - 2 * height * len(self.tile))
        lengths = np.frombuffer(self.fp.read(2 * height * channels), ">u2").reshape(channels, -1)
        return list(accumulate(lengths.sum(axis=1).tolist(), initial=self.fp.tell()))

    def _is_transparent(self) -> bool:
        """A negative count of layers says that the first spare channel is transparency."""
        assert self.fp is not None
        if self._layers_position is None:
            return False
        self.fp.seek(self._layers_position)
        return int.from_bytes(self.fp.read(2), signed=True) < 0

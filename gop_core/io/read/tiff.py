"""TIFFs that Pillow refuses or clips: float samples, deep grey, and 10, 12 or 32-bit color.

Pillow still does the decompressing. It is handed the same strips, described as plain bytes,
and numpy makes samples of what comes out.
"""

import io
from operator import add
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.ExifTags import Base as Tag
from PIL.TiffImagePlugin import ImageFileDirectory_v2, TiffImageFile

from gop_core.arrays import row_blocks
from gop_core.io.errors import GopError
from gop_core.io.read.colors import eight_bits

_WHITE_IS_ZERO, _BLACK_IS_ZERO, _RGB = 0, 1, 2
_KINDS = {2: "i", 3: "f"}
_DIFFERENCES, _FLOAT_DIFFERENCES = 2, 3


class TiffFile(TiffImageFile):
    deep = False

    def _setup(self) -> None:
        tags = self.tag_v2
        if Tag.DNGVersion in tags or (tags.get(Tag.NewSubfileType, 0) & 1 and Tag.SubIFDs in tags):
            raise GopError("this is a camera's raw file; export it as a JPEG or a TIFF first")
        self._starts = tags.get(Tag.TileOffsets, tags.get(Tag.StripOffsets, ()))
        self._lengths = tags.get(Tag.TileByteCounts, tags.get(Tag.StripByteCounts, ()))
        assert self.fp is not None
        # libtiff would find this out too, but prints its own complaint.
        if max(map(add, self._starts, self._lengths), default=0) > self.fp.seek(0, io.SEEK_END):
            raise GopError("the picture is cut off")
        self._bits: int = tags.get(Tag.BitsPerSample, (1,))[0]
        self._kind = _KINDS.get(tags.get(Tag.SampleFormat, (1,))[0], "u")
        self._channels: int = tags.get(Tag.SamplesPerPixel, 1)
        self._colors = tags.get(Tag.PhotometricInterpretation)
        ordinary = self._bits <= 8 or (self._bits, self._kind, self._colors) == (16, "u", _RGB)
        self.deep = not ordinary and self._colors in (_WHITE_IS_ZERO, _BLACK_IS_ZERO, _RGB)
        if not self.deep:
            super()._setup()
        elif self._channels > 4 or (self._channels > 1 and tags.get(Tag.PlanarConfiguration) == 2):
            raise GopError(
                f"this TIFF keeps {self._bits}-bit channels apart; save it as 16-bit RGB"
            )
        else:
            self._mode, self._size = "L", (tags[Tag.ImageWidth], tags[Tag.ImageLength])
            self.info["icc_profile"] = tags.get(Tag.InterColorProfile)

    def deep_picture(self) -> Image.Image:
        """The picture as it is stored, not yet upright, with 8 bits a sample."""
        across, down = (
            self.tag_v2.get(Tag.TileWidth, self.width),
            self.tag_v2.get(Tag.TileLength, self.height),
        )
        columns, rows = -(-self.width // across), -(-self.height // down)
        lines = self._lines(-(-across * self._channels * self._bits // 8), rows * columns * down)
        white = 1 if self._kind == "f" else 2 ** (self._bits - (self._kind == "i")) - 1
        pixels = np.empty((len(lines), across, self._channels), np.uint8)
        for block in row_blocks(len(lines), lines.shape[1], 2**18):
            pixels[block] = eight_bits(self._samples(lines[block], across), white)
        tiles = pixels.reshape(rows, columns, down, across, -1).swapaxes(1, 2)
        pixels = tiles.reshape(rows * down, columns * across, -1)[: self.height, : self.width]
        if self._colors == _WHITE_IS_ZERO:
            pixels[..., 0] ^= 255
        mode = ("L", "LA", "RGB", "RGBA")[self._channels - 1]
        if self.tag_v2.get(Tag.ExtraSamples) == (1,):  # premultiplied
            return Image.frombytes(mode[:-1] + "a", self.size, pixels.tobytes()).convert(mode)
        return Image.frombytes(mode, self.size, pixels.tobytes())

    def _lines(self, length: int, count: int) -> NDArray[np.uint8]:
        """Every strip or tile decompressed, one below the other."""
        tags, plain = self.tag_v2, ImageFileDirectory_v2()
        plain[Tag.ImageWidth], plain[Tag.ImageLength], plain[Tag.BitsPerSample] = length, count, 8
        plain[Tag.PhotometricInterpretation] = _BLACK_IS_ZERO
        plain[Tag.Compression] = tags.get(Tag.Compression, 1)
        plain[Tag.RowsPerStrip] = tags.get(Tag.TileLength, tags.get(Tag.RowsPerStrip, count))
        plain[Tag.StripOffsets], plain[Tag.StripByteCounts] = self._starts, self._lengths
        assert self.fp is not None
        self.fp.seek(0)
        with io.BytesIO() as file:
            plain.save(file)  # which counts the offsets from its own end
            file.write(self.fp.read())
            file.seek(0)
            return np.asarray(TiffImageFile(file))

    def _samples(self, lines: NDArray[np.uint8], across: int) -> NDArray[Any]:
        shape, size = (len(lines), across, self._channels), self._bits // 8
        predictor = (
            self.tag_v2.get(Tag.Predictor) if self.tag_v2.get(Tag.Compression, 1) != 1 else 1
        )
        if self._bits % 8 or size == 3:
            digits = np.unpackbits(lines, axis=1, count=across * self._channels * self._bits)
            return np.asarray(digits.reshape(*shape, -1) @ (1 << np.arange(self._bits)[::-1]))
        if predictor == _FLOAT_DIFFERENCES:  # of bytes, with each line's high bytes first
            planes = lines.reshape(len(lines), -1, self._channels).cumsum(axis=1, dtype=np.uint8)
            numbers = planes.reshape(len(lines), size, -1).swapaxes(1, 2).copy()
            return numbers.view(f">f{size}").reshape(shape)
        order = "<" if self.tag_v2.prefix == b"II" else ">"
        whole = lines.view(f"{order}u{size}").reshape(shape).astype(f"u{size}")
        if predictor == _DIFFERENCES:
            whole = whole.cumsum(axis=1, dtype=whole.dtype)
        return whole.view(f"{self._kind}{size}")

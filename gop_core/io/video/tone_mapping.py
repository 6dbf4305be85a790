"""From a video's HDR or wide colors to those of a standard screen.

swscale can do this too, but it takes seconds to start, and either clips every highlight or
darkens the whole picture.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image as Pillow
from PIL import ImageFilter

from gop_core.arrays import Image

_PQ, _HLG = 16, 18  # ITU-T H.273 numbers these curves, and the primaries below
_BT2020, _P3 = 9, 12
_TO_BT709 = {  # in linear light
    _BT2020: ((1.6605, -0.5876, -0.0729), (-0.1246, 1.1329, -0.0083), (-0.0182, -0.1006, 1.1188)),
    _P3: ((1.2249, -0.2249, 0), (-0.0421, 1.0421, 0), (-0.0196, -0.0786, 1.0982)),
}
_GAMMA = 2.4  # of a standard screen, in BT.1886
_WHITE = 203  # the nits of white paper in HDR, in BT.2408
_KNEE = 0.6  # light above this share of white is compressed, to leave room for highlights
_POINTS = 52  # a side of the table: one for every fifth level


def to_standard(image: Image, primaries: int, curve: int) -> Image:
    """The image as it is, unless its primaries or its curve call for more."""
    if primaries not in _TO_BT709 and curve not in (_PQ, _HLG):
        return image
    return np.asarray(Pillow.fromarray(image).filter(_table(primaries, curve)))


@cache
def _table(primaries: int, curve: int) -> ImageFilter.Color3DLUT:
    signal = np.indices((_POINTS,) * 3).reshape(3, -1)[::-1].T / (_POINTS - 1)  # red runs fastest
    light = _light(signal, curve)
    if primaries != 1:  # which is BT.709 itself
        light = (light @ np.transpose(_TO_BT709.get(primaries, _TO_BT709[_BT2020]))).clip(0)
    if curve in (_PQ, _HLG):  # all three channels alike, which keeps the hue
        peak = light.max(axis=1, keepdims=True).clip(_KNEE)
        light *= (1 - (1 - _KNEE) ** 2 / (peak + 1 - 2 * _KNEE)) / peak
    return ImageFilter.Color3DLUT(_POINTS, (light.clip(0, 1) ** (1 / _GAMMA)).astype(np.float32))


def _light(signal: NDArray[np.float64], curve: int) -> NDArray[np.float64]:
    """What a screen gives out, with white at 1. The constants are those of BT.2100."""
    if curve == _PQ:
        root = signal ** (1 / 78.84375)
        ratio = (root - 0.8359375).clip(0) / (18.8515625 - 18.6875 * root)
        return np.asarray(10_000 / _WHITE * ratio ** (1 / 0.1593017578125))
    if curve == _HLG:
        bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
        scene = np.where(signal > 0.5, bright, signal**2 / 3)
        return np.asarray(1000 / _WHITE * scene * (scene @ [[0.2627], [0.678], [0.0593]]) ** 0.2)
    return signal**_GAMMA

"""From a decoded picture's own depth, color space and transparency to 8-bit sRGB."""

import io
import struct
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageCms

from gop_core.io.errors import GopError
from gop_core.io.strips import strips

_HDR = {16: "PQ", 18: "HLG"}  # ITU-T H.273 numbers these curves, and the primaries below
_PRIMARIES = {  # red, green and blue in XYZ, adapted to D50 as ICC profiles hold them
    9: ((0.67348, 0.27904, -0.00194), (0.16566, 0.67534, 0.02998), (0.12505, 0.04561, 0.79684)),
    12: ((0.51512, 0.24120, -0.00105), (0.29198, 0.69225, 0.04189), (0.15710, 0.06657, 0.78407)),
}
_ADOBE_RGB = (0.60974, 0.31111, 0.01947), (0.20528, 0.62567, 0.06087), (0.14919, 0.06322, 0.74457)
_ADOBE_GAMMA = 563 / 256
_UNSPECIFIED = 2
_FROM_XYZ = {  # to linear sRGB, from X, Y and Z as shares of this white's
    "D50": ((3.0217, -1.6169, -0.4048), (-0.9437, 1.9161, 0.0276), (0.0694, -0.2290, 1.1596)),
    "D65": ((3.0799, -1.5371, -0.5428), (-0.9213, 1.8760, 0.0453), (0.0529, -0.2040, 1.1511)),
}


def srgb_profile() -> bytes:
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile[:24] + struct.pack(">6H", 2018, 1, 1, 0, 0, 0) + profile[36:]  # not today's date


def profile_of(picture: Image.Image, exif_colors: bool) -> bytes | None:
    """The picture's ICC profile, or one that says what its header says. Refuses HDR."""
    profile: bytes = picture.info.get("icc_profile") or b""
    codes = bytes([_UNSPECIFIED, _UNSPECIFIED])
    if nclx := picture.info.get("nclx_profile"):
        codes = bytes([nclx["color_primaries"], nclx["transfer_characteristics"]])
    if place := _tag_offset(profile, b"cicp"):
        codes = profile[place + 8 : place + 10].ljust(2, b"\0")
    primaries, curve = codes
    if curve in _HDR:
        raise GopError(
            f"this is an HDR picture ({_HDR[curve]}); export an SDR copy, such as a JPEG"
        )
    if profile:
        return profile
    if primaries in _PRIMARIES:
        return _made_profile(_PRIMARIES[primaries])
    unmarked = primaries == _UNSPECIFIED and "srgb" not in picture.info
    if exif_colors and unmarked and _exif_says_adobe_rgb(picture):
        return _made_profile(_ADOBE_RGB, _ADOBE_GAMMA)
    return None


def eight_bits(samples: NDArray[Any], white: int) -> NDArray[np.uint8]:
    """Bytes from samples that run from 0 to `white`. Floats beyond are clipped, as viewers do."""
    levels = np.nan_to_num(samples.astype(np.float32)).clip(0, white) * (255 / white)
    return np.asarray(levels + 0.5, np.uint8)


def deep_to_grey(picture: Image.Image) -> Image.Image:
    """8 bits from grey of 16-bit or float samples, which Pillow's own conversion would clip."""
    key = picture.info.get("transparency")
    grey = np.empty((picture.height, picture.width, 1 if key is None else 2), np.uint8)
    for rows, samples in strips(picture):
        grey[rows, :, 0] = eight_bits(samples, 1 if picture.mode == "F" else 2**16 - 1)
        if key is not None:
            grey[rows, :, 1] = (samples != key) * 255
    return Image.fromarray(grey[..., 0] if key is None else grey)


def lab_to_srgb(lab: NDArray[Any], white: str) -> NDArray[Any]:
    """Lab as sRGB from 0 to 1. Pillow converts only 8-bit Lab, and only under D50."""
    roots = (lab[..., :1] + 16) / 116 + lab[..., [1, 0, 2]] * (1 / 500, 0, -1 / 200)
    xyz = np.where(roots > 6 / 29, roots**3, (roots - 4 / 29) * 108 / 841)
    light = (xyz @ np.transpose(_FROM_XYZ[white])).clip(0, 1)
    curved = np.where(light > 0.0031308, 1.055 * light ** (1 / 2.4) - 0.055, 12.92 * light)
    return np.asarray(curved)


def unmultiplied(picture: Image.Image, alpha: Image.Image) -> Image.Image:
    """The picture as it was before each channel was multiplied by alpha."""
    pairs = (Image.merge("La", (band, alpha)).convert("LA") for band in picture.split())
    return Image.merge(picture.mode, [pair.getchannel("L") for pair in pairs])


def to_srgb(
    picture: Image.Image, profile: bytes | None, background: tuple[int, ...] | None
) -> Image.Image:
    """An 8-bit picture as RGB, or with no background as RGBA. It may reuse the picture's memory."""
    alpha = None
    if picture.has_transparency_data:
        picture = picture.convert("LA" if picture.mode in ("1", "L", "LA", "La") else "RGBA")
        alpha = picture.getchannel("A")
    if picture.mode not in ("L", "RGB", "CMYK", "LAB"):
        picture = picture.convert("L" if picture.mode in ("1", "LA") else "RGB")
    picture = _through_profile(picture, profile)
    if background is None:
        picture.putalpha(255 if alpha is None else alpha)
    elif alpha is not None:
        picture.paste(background, mask=alpha.point(lambda level: 255 - level))
    return picture


def _exif_says_adobe_rgb(picture: Image.Image) -> bool:
    """Whether a picture with no profile is in Adobe RGB.

    Cameras say 'not sRGB' and name the option R03; a few give Adobe RGB the number 2.
    """
    with suppress(Exception):  # viewers ignore EXIF that they cannot read
        exif = Image.Image.getexif(picture)  # a PNG's own getexif would decode the whole picture
        space = exif.get_ifd(ExifTags.IFD.Exif).get(ExifTags.Base.ColorSpace)
        return space == 2 or (
            space != 1
            and exif.get_ifd(ExifTags.IFD.Interop).get(ExifTags.Interop.InteropIndex) == "R03"
        )
    return False


def _made_profile(primaries: tuple[tuple[float, ...], ...], gamma: float | None = None) -> bytes:
    """sRGB's profile with other primaries, and perhaps a plain power in place of its curve."""
    made = bytearray(srgb_profile())

    def write(tag: bytes, *numbers: float) -> None:
        fixed = (round(number * 2**16) for number in numbers)
        struct.pack_into(f">{len(numbers)}i", made, _tag_offset(made, tag) + 8, *fixed)

    for color, xyz in zip((b"r", b"g", b"b"), primaries, strict=True):
        write(color + b"XYZ", *xyz)
        if gamma:
            write(color + b"TRC", 0, gamma)  # the parametric curve of type 0
    return bytes(made)


def _through_profile(picture: Image.Image, profile: bytes | None) -> Image.Image:
    if profile and picture.mode != "LAB":
        try:
            transform = ImageCms.buildTransform(
                io.BytesIO(profile),
                ImageCms.createProfile("sRGB"),
                picture.mode,
                "RGB",
                # lcms's short cut for grey is up to ten levels off in the shadows.
                flags=ImageCms.Flags.NOOPTIMIZE if picture.mode == "L" else ImageCms.Flags.NONE,
            )
        except ImageCms.PyCMSError:
            return picture.convert("RGB")  # as viewers do with a profile that they cannot use
        if picture.mode == "L":
            ramp = transform.apply(Image.frombytes("L", (256, 1), bytes(range(256))))
            return picture.point(list(ramp.getchannel("G").tobytes())).convert("RGB")
        return transform.apply(picture, picture if picture.mode == "RGB" else None)
    return picture if picture.mode == "RGB" else picture.convert("RGB")


def _tag_offset(profile: bytes | bytearray, tag: bytes) -> int:
    """Where an ICC profile keeps this tag, or 0."""
    table = profile[132 : 132 + 12 * int.from_bytes(profile[128:132])]
    places = (place for place in range(0, len(table), 12) if table[place : place + 4] == tag)
    return next((int.from_bytes(table[place + 4 : place + 8]) for place in places), 0)

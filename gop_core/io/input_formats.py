"""What a file is, by content: a picture or video that we read, one we can only name, or a stray."""

import io
import re
import struct
from typing import IO

from gop_core.io.errors import GopError, NotAPictureError

RAW = "a camera's raw file"

_PLUGINS = {  # as Pillow names them
    "Jpeg": rb"\xff\xd8\xff",
    "Png": rb"\x89PNG\r\n\x1a\n",
    "WebP": rb"RIFF....WEBP",
    "Gif": rb"GIF8[79]a",
    "Bmp": rb"BM.{12}[\x0c\x10\x28\x34\x38\x40\x6c\x7c]\0\0\0",
    "Ppm": rb"P([1-6f]|0CMYK)\s+(#[^\r\n]*[\r\n]\s*)*\d+\s+[#\d]",
    "Tiff": rb"(II|MM)([*+]\0|\0[*+])",
    "Psd": rb"8BPS\0\x01",
    "Jpeg2K": rb"\0\0\0\x0cjP  \r\n\x87\n|\xff\x4f\xff\x51",
    "Qoi": rb"qoif.{8}[\x03\x04]",
}
_UNREADABLE = {
    RAW: rb"II\*\0....CR\x02|IIR[OS]\x08\0|MMOR\0|IIU\0|FUJIFILMCCD|....ftypcrx |II....HEAPCCDR"
    rb"|FOVb|\0MRM|(II\*\0|MM\0\*)....(IIII|MMMM)(.waR|Raw)",
    "a JPEG XL picture": rb"\xff\x0a|\0\0\0\x0cJXL ",
    "a JPEG XR picture": rb"II\xbc[\0\x01]",
    "a JPEG-LS picture": rb"\xff\xd8\xff(\xf7|\xe8..SPIFF.{30,40}\xff\xf7)",
    "an SVG drawing": rb"(\xef\xbb\xbf)?\s*(?=<)([^<]|<[?!])*<(svg:)?svg\b",
    "a PDF or Illustrator file": rb"%PDF-",
    "an EPS or PostScript file": rb"%!PS|\xc5\xd0\xd3\xc6",
    "a WMF or EMF drawing": rb"\xd7\xcd\xc6\x9a|\x01\0\0\0.{36} EMF",
    "a large Photoshop file (PSB)": rb"8BPS\0\x02",
    "a GIMP file (XCF)": rb"gimp xcf ",
    "a Krita file": rb"PK\x03\x04.{26}mimetypeapplication/x-kr",
    "an OpenRaster file": rb"PK\x03\x04.{26}mimetypeimage/openraster",
    "an Affinity file": rb"\0\xffKA",
    "a Clip Studio file": rb"CSFCHUNK",
    "a PNG packed for an iOS app (CgBI)": rb"\x89PNG.{8}CgBI",
    "an OpenEXR picture": rb"v/1\x01",
    "a Radiance HDR picture": rb"#\?(RADIANCE|RGBE)",
    "a PAM or color PFM picture": rb"P7\n[A-Z#]|PF\s+\d+\s+\d",
    "a DPX or Cineon frame": rb"SDPX|XPDS|\x80\x2a\x5f\xd7",
    "a DDS or KTX texture": rb"DDS \x7c\0|\xabKTX ",
    "an icon (ICO or ICNS)": rb"\0\0\x01\0[^\0]\0...[\0\xff][\0\x01]\0|icns\0",
    "a PCX picture": rb"\x0a[\0\x02-\x05]\x01[\x01\x02\x04\x08]",
    "an SGI picture": rb"\x01\xda[\0\x01][\x01\x02]",
    "a Sun raster picture": rb"\x59\xa6\x6a\x95",
    "an XPM or XBM picture": rb"/\* XPM \*/|#define \S+_width \d+\s+#define \S+_height ",
    "a FITS picture": rb"SIMPLE  = ",
    "a DICOM picture": rb".{128}DICM",
}
_PLAINLY_VIDEO = (  # MP4 and MOV, Matroska, AVI
    rb"....ftyp|[^ -~]...(moov|mdat|wide|free|skip|pnot)|\x1a\x45\xdf\xa3|RIFF....AVI "
)
_TGA_DEPTHS = {1: (8,), 2: (16, 24, 32), 3: (1, 8, 16)}  # with a palette, in color, and in grey


def identify(file: IO[bytes]) -> str:
    """The name of Pillow's plugin for this picture. Any other file raises `GopError`."""
    start = file.read(2**16)
    if not start:
        raise NotAPictureError("the file is empty")
    for what, signature in _UNREADABLE.items():
        if re.match(signature, start, re.DOTALL):
            raise unreadable(what)
    for plugin, signature in _PLUGINS.items():
        if re.match(signature, start, re.DOTALL):
            return plugin
    if start[4:8] == b"ftyp":
        return _heif_plugin(start)
    if _is_tga(file, start):
        return "Tga"
    raise NotAPictureError("this is not a picture, such as a JPEG, PNG, HEIC, WebP or TIFF")


def is_no_picture(file: IO[bytes]) -> bool:
    """Whether this file may be a video or a sound. HEIC and AVIF begin as an MP4 does."""
    try:
        identify(file)
    except GopError as error:
        return isinstance(error, NotAPictureError)
    return False


def is_plainly_video(file: IO[bytes]) -> bool:
    """Whether it begins as the commonest videos do, so that a failure to open it means damage."""
    return bool(re.match(_PLAINLY_VIDEO, file.read(12), re.DOTALL))


def unreadable(what: str) -> GopError:
    return GopError(f"this is {what}, which cannot be read; export it as a PNG or a JPEG first")


def _heif_plugin(start: bytes) -> str:
    from pillow_heif import is_supported

    if re.search(b"avi[fs]", start[8 : int.from_bytes(start[:4])]):
        return "Avif"
    if is_supported(start):
        return "Heif"
    raise NotAPictureError("this is a video or a sound, not a picture")


def _is_tga(file: IO[bytes], start: bytes) -> bool:
    """Whether a file is a TGA. TGA has no signature, so a header that makes sense is not enough."""
    fields = struct.unpack_from("<3B2xHB4x2H2B", start.ljust(18, b"\0"))
    label, mapped, kind, colors, color_bits, width, height, bits, flags = fields
    if not (
        bits in _TGA_DEPTHS.get(kind & ~8, ())
        and (color_bits in (15, 16, 24, 32) if mapped == 1 else mapped == 0 and kind & 7 != 1)
        and width * height > 0
        and flags < 64
    ):
        return False
    length = file.seek(0, io.SEEK_END)
    file.seek(max(length - 18, 0))
    named = str(getattr(file, "name", "")).lower().endswith(".tga")
    if named or file.read() == b"TRUEVISION-XFILE.\0":
        return True
    # Or else its pixels must end exactly where the file does.
    place = 18 + label + mapped * colors * -(-color_bits // 8)
    pixels, size = width * height, bits // 8
    if not kind & 8:
        return bool(place + pixels * size == length)
    while pixels > 0 and place < length:
        file.seek(place)
        repeated, more = divmod(file.read(1)[0], 128)
        pixels -= 1 + more
        place += 1 + size * (1 if repeated else 1 + more)
    return (pixels, place) == (0, length)

"""JPEGs that have all their pixels but no end marker, as some phones' panoramas do."""

import io
import re
import zlib
from itertools import product

from PIL.JpegImagePlugin import JpegImageFile

from gop_core.io.pictures.pillow_limits import pixel_limit
from gop_core.io.strips import strips

_END = b"\xff\xd9"
_SCAN = b"\xff\xda"
_SEGMENT = re.compile(rb"\xff[\xc0-\xcf\xda-\xfe]")
_RESTART = re.compile(rb"\xff[\xd0-\xd7]")
_NOISES = [bytes(range(first, first + 50)) for first in (0x01, 0x55, 0xAA)]


def load_jpeg(header: JpegImageFile) -> None:
    """Decode a JPEG, supplying the end marker if nothing else is missing."""
    file = header.fp
    assert file is not None
    try:
        header.load()
    except OSError:
        file.seek(0)
        data = file.read().removesuffix(_END[:1])
        if not (_has_every_scan(header, data) and _last_scan_is_whole(header, data)):
            raise
        header.fp = io.BytesIO(data + _END)
        header.load()


def _has_every_scan(header: JpegImageFile, data: bytes) -> bool:
    """Whether some scan gives the last bit of each channel's 64 coefficients."""
    finished: set[tuple[int, int]] = set()
    end = 0
    while marker := _SEGMENT.search(data, end):
        start = marker.end()
        end = start + int.from_bytes(data[start : start + 2])
        if marker[0] == _SCAN and end < len(data):
            *channels, first, last, bits = data[start + 3 : end]
            if "progressive" not in header.info:
                first, last, bits = 0, 63, 0  # whatever the phone wrote there
            if bits & 15 == 0:
                finished.update(product(channels[::2], range(first, last + 1)))
    return len(finished) == 64 * header.layers


def _last_scan_is_whole(header: JpegImageFile, data: bytes) -> bool:
    """Whether a JPEG lacks only its end marker.

    libjpeg quietly makes up what a scan lacks, but a whole one ignores what follows it.
    """
    restarts = len(_RESTART.findall(data, data.rindex(_SCAN)))
    restart = bytes([0xFF, 0xD0 + restarts % 8])  # which the decoder may be waiting for
    endings = (noise + restart + noise + _END for noise in _NOISES)
    return len({_checksum(header, data + ending) for ending in endings}) == 1


def _checksum(header: JpegImageFile, data: bytes) -> tuple[int, ...]:
    with pixel_limit(None):
        picture = JpegImageFile(io.BytesIO(data))
    if "progressive" not in header.info:  # a reduced decode would not show what the last scan lacks
        picture.draft(None, header.size)
    return tuple(zlib.crc32(pixels.data) for _, pixels in strips(picture))

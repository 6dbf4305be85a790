"""A whole file's sound, to be listened to. Needs the video extra."""

import struct
from collections.abc import Iterator

import av
import numpy as np
from numpy.typing import NDArray

from gop_core.io.errors import GopError, naming
from gop_core.io.input_formats import is_no_picture, is_plainly_video
from gop_core.io.open_file import OpenFile
from gop_core.io.video.containers import damaged, is_known, opened
from gop_core.io.video.sound_reader import Samples

_LAST_PAGE = 4  # the flag of an Ogg stream's last page


def song_samples(file: OpenFile, rate: int) -> Iterator[NDArray[np.float32]]:
    """The sound, as (channels, samples) at a time. A file with none, or cut off, is refused."""
    with naming(file.name):
        may_sound = is_no_picture(file.reader()) and (
            is_plainly_video(file.reader()) or is_known(file)
        )
    if not (may_sound and (samples := Samples(file, rate)).channels):
        raise GopError(
            f"{file.name}: there is no sound in this file that can be read, "
            "as in an MP3, M4A, WAV, FLAC or Ogg"
        )
    count = 0
    for block in samples.onwards():
        count += block.shape[1]
        yield block
    with opened(file, "sound") as container:
        is_stated = container.duration_estimation_method != "bitrate"
        stream = container.streams.best("audio")
        own = float((stream.duration or 0) * stream.time_base) if stream else 0
        whole = 0 if container.streams.video else (container.duration or 0) / av.time_base
    if (is_stated and count / rate < 0.97 * (own or whole) - 0.25) or _lacks_its_end(file):
        raise damaged(file, f"it breaks off at {count / rate:.1f} s", "sound")


def _lacks_its_end(file: OpenFile) -> bool:
    """Whether a WAV or an Ogg is cut off. FFmpeg takes their length from what is left."""
    head = (content := file.reader()).read(8)
    if head[:4] == b"RIFF":
        stated = int.from_bytes(head[4:], "little")
        return file.length + 1024 < stated < 0x7FFF0000  # one that was piped states a huge size
    if head[:4] != b"OggS":
        return False
    content.seek(max(file.length - 2**17, 0))
    page = content.read().rpartition(b"OggS\0")[2].ljust(22, b"\0")
    flags, count = struct.unpack_from("B20xB", page)
    return not flags & _LAST_PAGE or len(page) < 22 + count + sum(page[22 : 22 + count])

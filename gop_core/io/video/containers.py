"""A video file's streams and packets, with FFmpeg confined to that file. Needs the video extra."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from typing import Any, TypeVar

import av
from av.container import InputContainer
from av.stream import Disposition, Stream

from gop_core.io.errors import GopError, naming
from gop_core.io.input_formats import demuxer_of
from gop_core.io.open_file import OpenFile

_Stream = TypeVar("_Stream", av.VideoStream, av.AudioStream)

_OPTIONS = {"protocol_whitelist": "none", "fflags": "-genpts"}
_COVERS = Disposition.attached_pic | Disposition.timed_thumbnails


@contextmanager
def opened(file: OpenFile) -> Iterator[InputContainer]:
    """A file as FFmpeg reads it.

    FFmpeg is given no name, no choice of format, and no protocol to open anything else with.
    """
    with naming(file.name):
        demuxer = demuxer_of(file.reader())
        if not demuxer:
            raise damaged(file, "it does not begin as one")
        try:
            with av.open(file.reader(), "r", demuxer, container_options=_OPTIONS) as container:
                yield container
        except av.FFmpegError as error:
            raise damaged(file, str(error.strerror).lower()) from error


def damaged(file: OpenFile, detail: str) -> GopError:
    return GopError(f"{file.name}: the video is cut off or damaged ({detail})")


def fraction(ratio: av.AVRational) -> Fraction:
    """One of FFmpeg's rates or ratios, or zero if it is unknown."""
    return Fraction(ratio.num, ratio.den) if ratio else Fraction(0)


def main_stream(streams: tuple[_Stream, ...]) -> _Stream | None:
    """The one that a player would choose: a default one that can be decoded, and no cover art."""
    return max(
        (stream for stream in streams if not stream.disposition & _COVERS),
        key=lambda stream: (bool(stream.cctx), Disposition.default in stream.disposition),
        default=None,
    )


def sound_stream(container: InputContainer) -> av.AudioStream | None:
    stream = main_stream(container.streams.audio)
    return stream if stream and stream.cctx and stream.cctx.channels else None


def packets(container: InputContainer, *streams: Stream) -> Iterator["av.Packet[Any]"]:
    """The packets that hold something and have a time. An AVI knows only when each is decoded."""
    untimed = container.format.name == "avi"
    for packet in container.demux(*streams):
        if untimed or packet.pts is None:
            packet.pts = packet.dts
        if packet.size and packet.pts is not None:
            yield packet


def decoded(container: InputContainer, stream: av.VideoStream | av.AudioStream) -> Iterator[Any]:
    """The frames from the next keyframe on, without those that are damaged, as in a player."""
    started, failed = stream.type == "audio", False
    for packet in packets(container, stream):
        if failed and packet.is_keyframe:  # AV1's decoder, for one, may never recover by itself
            yield from _drained(stream)
            stream.cctx.flush_buffers()
            failed = False
        if started := started or packet.is_keyframe:
            try:
                yield from stream.decode(packet)
            except av.FFmpegError:
                failed = True
    yield from _drained(stream)


def _drained(stream: Stream) -> Iterator[Any]:
    with suppress(av.FFmpegError):
        yield from stream.decode(None)

"""H.264 in MP4, as phones and social sites take it. Needs the video extra."""

import heapq
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from typing import Any

import av
import numpy as np
from av.container import OutputContainer
from av.video.reformatter import (
    ColorPrimaries,
    ColorRange,
    Colorspace,
    ColorTrc,
    Interpolation,
    VideoReformatter,
)

from gop_core.arrays import Image
from gop_core.io.geometry import Size
from gop_core.io.recipes import LateRecipe, Recipe
from gop_core.io.video.sound_reader import RATE, Samples
from gop_core.io.video.sound_track import Sound

_FRAGMENTS = {"movflags": "+delay_moov", "frag_duration": "250000", "flush_packets": "1"}


def write_mp4(
    path: Path,
    frames: Iterable[Image],
    size: Size,
    fps: float,
    late: LateRecipe,
    sound: Sound | None = None,
) -> None:
    write_fragments(rough := path.with_name("rough"), frames, size, fps, None)
    finish_mp4(rough, path, late(), sound)


def write_fragments(
    path: Path, frames: Iterable[Image], size: Size, fps: float, recipe: Recipe | None
) -> None:
    """An MP4 that plays as far as it got, whenever the writing is cut off."""
    padding = (0, size[1] % 2), (0, size[0] % 2), (0, 0)  # 4:2:0 needs even sides
    reformatter = VideoReformatter()
    with _writing(path, recipe, _FRAGMENTS) as file:
        rate = Fraction(fps).limit_denominator(1001)
        stream = file.add_stream("libx264", rate, {"preset": "veryfast", "crf": "18"})
        codec = stream.codec_context
        codec.width, codec.height = (side + side % 2 for side in size)
        codec.pix_fmt, codec.thread_type = "yuv420p", "FRAME"
        codec.colorspace, codec.color_range = Colorspace.ITU709, ColorRange.MPEG
        codec.color_primaries, codec.color_trc = ColorPrimaries.BT709, ColorTrc.BT709
        for frame in frames:
            even = np.pad(frame, padding, "edge") if size[0] % 2 or size[1] % 2 else frame
            # Tags alone convert nothing. Smoothing would mix a complement with its ground.
            yuv = reformatter.reformat(
                av.VideoFrame.from_numpy_buffer(even, "rgb24"),
                format="yuv420p",
                dst_colorspace=Colorspace.ITU709,
                dst_color_range=ColorRange.MPEG,
                interpolation=Interpolation.POINT,
            )
            file.mux(stream.encode(yuv))
        file.mux(stream.encode())


def finish_mp4(rough: Path, path: Path, recipe: Recipe | None, sound: Sound | None = None) -> None:
    """The same video as an ordinary MP4, with its index first, its whole recipe and its sound."""
    with (
        _writing(path, recipe, {"movflags": "+faststart"}) as file,
        rough.open("rb") as source,
        av.open(source, "r", "mp4") as video,
    ):
        picture = video.streams.video[0]
        stream = file.add_stream_from_template(picture)
        seconds = float(picture.time_base * (picture.duration or 0))
        track = _sound_track(file, sound, seconds) if sound else ()
        pictures = (packet for packet in video.demux(picture) if packet.size)
        # In order of time, or the muxer would hold one stream while it waits for the other.
        for packet in heapq.merge(pictures, track, key=lambda p: p.time_base * (p.dts or 0)):
            if packet.stream is picture:
                packet.stream = stream
            file.mux(packet)


def read_comment(path: Path) -> str | None:
    with path.open("rb") as file, av.open(file, "r", "mp4") as video:
        return video.metadata.get("comment")


def count_frames(path: Path) -> int:
    with path.open("rb") as file, av.open(file, "r", "mp4") as video:
        return sum(packet.size > 0 for packet in video.demux(video=0))


def _sound_track(file: OutputContainer, sound: Sound, seconds: float) -> Iterator["av.Packet[Any]"]:
    """Add the track now, and encode it as it is asked for. Nothing but samples is carried over."""
    samples = Samples(sound.file)
    if not samples.layout:
        return iter(())
    stream = file.add_stream("aac", RATE)
    stream.cctx.layout, stream.cctx.bit_rate = samples.layout, 96_000 * samples.channels

    def encoded() -> Iterator["av.Packet[Any]"]:
        place = 0
        for start, count in sound.stretches(seconds, RATE):
            for block in samples.silence(count) if start is None else samples.read(start, count):
                frame = av.AudioFrame.from_ndarray(block, "fltp", stream.cctx.layout)
                frame.pts, frame.sample_rate = place, RATE
                place += frame.samples
                yield from stream.encode(frame)
        yield from stream.encode(None)

    return encoded()


@contextmanager
def _writing(
    path: Path, recipe: Recipe | None, options: dict[str, str]
) -> Iterator[OutputContainer]:
    try:
        with av.open(str(path.absolute()), "w", "mp4", container_options=options) as file:
            if recipe:
                file.metadata["comment"] = recipe.to_text()
            yield file
    except av.FFmpegError as error:
        raise OSError(error.errno, error.strerror) from error

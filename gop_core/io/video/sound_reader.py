"""`Samples`: a clip's sound, on its picture's timeline. Needs the video extra."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, groupby

import av
import numpy as np
from numpy.typing import NDArray

from gop_core.io.input_formats import demuxer_of
from gop_core.io.open_file import OpenFile
from gop_core.io.video.containers import decoded, opened, sound_stream
from gop_core.io.video.video_files import first_frame

RATE = 48_000
Block = NDArray[np.float32]
"""A piece of sound, as (channels, samples)."""

_SLACK = RATE // 60  # stamps are rough, and following each of them would click
_RUN_UP = 0.5  # seconds that a decoder needs after a seek


class Samples:
    """A file's sound.

    Mono stays mono and all else becomes stereo. `channels` is 0 if there is no sound.
    """

    def __init__(self, file: OpenFile) -> None:
        self._file, self.channels = file, 0
        if demuxer_of(file.reader()):
            with opened(file) as container:
                if stream := sound_stream(container):
                    self.channels = min(stream.cctx.channels, 2)
                    self._origin = first_frame(file, container)[1].time or 0
        self.layout = ("", "mono", "stereo")[self.channels]

    def read(self, start: float, count: int) -> Iterator[Block]:
        """Exactly this many samples, with silence wherever the clip has none."""
        done, slack = 0, 0
        for frame in self._frames(start):
            block = np.asarray(frame.to_ndarray(), np.float32)
            place = round(((frame.time or 0) - self._origin - start) * RATE)
            if place - done > slack:
                yield from self.silence(min(place, count) - done)
                done = min(place, count)
            elif done - place > slack:
                block = block[:, done - place :]
            if (block := block[:, : count - done]).size:
                yield np.nan_to_num(block).copy("C")
                done, slack = done + block.shape[1], _SLACK
            if done == count:
                return
        yield from self.silence(count - done)

    def silence(self, count: int) -> Iterator[Block]:
        for done in range(0, count, RATE):
            yield np.zeros((self.channels, min(RATE, count - done)), np.float32)

    def _frames(self, start: float) -> Iterator[av.AudioFrame]:
        """The decoded sound, from a little before the start. It may change its form on the way."""
        with opened(self._file) as container:
            stream = sound_stream(container)
            assert stream
            if start > _RUN_UP:
                with suppress(av.FFmpegError):  # then it is read from its beginning
                    container.seek(int((self._origin + start - _RUN_UP) * av.time_base))
            for _, frames in groupby(decoded(container, stream), _form):
                options = {"rematrix_maxval": "1"}  # or mixing six channels down would clip
                resampler = av.AudioResampler("fltp", self.layout, RATE, options=options)
                with suppress(av.FFmpegError):  # damage can give a frame an absurd form
                    for frame in chain(frames, [None]):
                        yield from resampler.resample(frame)


def _form(frame: av.AudioFrame) -> tuple[str, str, int]:
    return frame.format.name, frame.layout.name, frame.sample_rate

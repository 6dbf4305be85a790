"""`Samples`: the sound of a song, or of a clip on its picture's timeline. Needs the video extra."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, groupby

import av
import numpy as np
from numpy.typing import NDArray

from gop_core.io.input_formats import is_no_picture
from gop_core.io.open_file import OpenFile
from gop_core.io.video.containers import decoded, main_stream, opened, sound_stream

RATE = 48_000
Block = NDArray[np.float32]
"""A piece of sound, as (channels, samples)."""

_SLACK = 1 / 60  # seconds; stamps are rough, and following each of them would click
_RUN_UP = 0.5  # seconds that a decoder needs after a seek


class Samples:
    """A file's sound.

    Mono stays mono and all else becomes stereo. `channels` is 0 if there is no sound.
    """

    def __init__(self, file: OpenFile, rate: int = RATE, most_channels: int = 2) -> None:
        self._file, self._rate, self.channels = file, rate, 0
        if is_no_picture(file.reader()):
            with opened(file, "sound") as container:
                if stream := sound_stream(container):
                    self.channels = min(stream.cctx.channels, most_channels)
                    picture = main_stream(container.streams.video)
                    lead = picture if picture and picture.cctx else stream
                    first = next(decoded(container, lead), None)
                    self._origin = float((first.pts or 0) * lead.time_base) if first else 0.0
        self.layout = ("", "mono", "stereo")[self.channels]

    def read(self, start: float, count: int) -> Iterator[Block]:
        """Exactly this many samples, with silence wherever the file has none."""
        for block in self.onwards(start):
            yield block[:, :count].copy("C")
            if (count := count - block.shape[1]) <= 0:
                return
        yield from self.silence(count)

    def onwards(self, start: float = 0) -> Iterator[Block]:
        """The samples from this time to the end, with silence in any gap."""
        done, slack = 0, 0
        for frame in self._frames(start):
            block = np.asarray(frame.to_ndarray(), np.float32)
            place = round(((frame.time or 0) - self._origin - start) * self._rate)
            if place - done > slack:
                yield from self.silence(place - done)
                done = place
            elif done - place > slack:
                block = block[:, done - place :]
            if block.size:
                yield block if np.isfinite(block).all() else np.nan_to_num(block)
                done, slack = done + block.shape[1], round(_SLACK * self._rate)

    def silence(self, count: int) -> Iterator[Block]:
        for done in range(0, count, RATE):
            yield np.zeros((self.channels, min(RATE, count - done)), np.float32)

    def _frames(self, start: float) -> Iterator[av.AudioFrame]:
        """The decoded sound, from a little before the start. It may change its form on the way."""
        with opened(self._file, "sound") as container:
            stream = sound_stream(container)
            assert stream
            if start > _RUN_UP:
                with suppress(av.FFmpegError):  # then it is read from its beginning
                    container.seek(int((self._origin + start - _RUN_UP) * av.time_base))
            for _, frames in groupby(decoded(container, stream), _form):
                options = {"rematrix_maxval": "1"}  # or mixing six channels down would clip
                resampler = av.AudioResampler("fltp", self.layout, self._rate, options=options)
                with suppress(av.FFmpegError):  # damage can give a frame an absurd form
                    for frame in chain(frames, [None]):
                        yield from resampler.resample(frame)


def _form(frame: av.AudioFrame) -> tuple[str, str, int]:
    return frame.format.name, frame.layout.name, frame.sample_rate

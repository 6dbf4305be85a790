"""Our beats beside librosa's onsets, on real music, and how long a song takes to be ready.

SONGS names a folder of music. The default is that of Debian's frozen-bubble-data.
"""

import os
from functools import partial
from pathlib import Path

import numpy as np

from gop_core.rhythm import LOOKS
from gop_core.run.soundtrack import Soundtrack

from support import tool
from timing import header, milliseconds, row

NEAR = 0.07  # seconds


def songs():
    if folder := os.environ.get("SONGS"):
        return sorted(Path(folder).iterdir())
    return sorted(Path("/usr/share/games/frozen-bubble/snd").glob("*zik*.ogg"))


def beats():
    import librosa

    header("Song", "Its seconds", "Ready in, ms", "Our beats", "Within 70 ms of an onset")
    for song in songs():
        tool("ffmpeg", "-i", song, "-y", "song.wav")
        samples, rate = librosa.load("song.wav")
        onsets = librosa.onset.onset_detect(y=samples, sr=rate, units="time")
        listen = partial(Soundtrack, song, is_song=True)
        rhythm = listen().rhythm
        ours = np.flatnonzero(rhythm.beats) / LOOKS
        near = abs(ours[:, None] - onsets).min(axis=1) <= NEAR
        row(song.name, rhythm.seconds, milliseconds(listen), len(ours), f"{near.mean():.0%}")


PARTS = {"beats": beats}

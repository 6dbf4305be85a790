"""Clips made by the ffmpeg program, whose frames say which they are."""

from pathlib import Path

import numpy as np

from support import tool

SIZE = 128, 64


def ffmpeg(*words, name):
    """Each word may hold several, with spaces between."""
    tool("ffmpeg", "-y", *(part for word in words for part in str(word).split()), f"file:{name}")
    return name


def numbered(name, options="", count=60, rate=30):
    """Each frame shows its number as eight bars, over a moving texture."""
    frames = np.empty((count, SIZE[1], SIZE[0]), np.uint8)
    texture = np.random.default_rng(0).integers(0, 256, (8, 32)).repeat(4, 0).repeat(4, 1)
    for number, frame in enumerate(frames):
        frame[:32] = np.unpackbits(np.uint8(number)).repeat(16) * 255
        frame[32:] = np.roll(texture, number, axis=1)
    Path("raw").write_bytes(frames.tobytes())
    source = f"-f rawvideo -pix_fmt gray -s {SIZE[0]}x{SIZE[1]} -r {rate} -i raw"
    return ffmpeg(source, "-pix_fmt yuv420p", options, name=name)


def number_in(image):
    bars = image[image.shape[0] // 4, image.shape[1] // 16 :: image.shape[1] // 8, 1]
    return int(np.packbits(bars > 128)[0])


def frame(clip, number=0, size=None, crop=None):
    return clip.image(number / clip.fps, size or clip.size, crop)


def numbers(clip):
    return [number_in(frame(clip, number)) for number in range(clip.length)]

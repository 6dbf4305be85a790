"""What each extension can hold."""

import importlib.util
from pathlib import Path
from typing import NamedTuple

from gop_core.io.errors import LIMIT, GopError, check_limit, missing_extra
from gop_core.io.geometry import Size


class Format(NamedTuple):
    name: str
    longest_side: int = LIMIT
    most_fps: float = 1000


STILLS = {
    ".png": Format("PNG"),
    ".jpg": Format("JPEG", 65_500),
    ".jpeg": Format("JPEG", 65_500),
    ".tif": Format("TIFF"),
    ".tiff": Format("TIFF"),
    ".webp": Format("WEBP", 16_383),
}
ANIMATIONS = {
    ".gif": Format("GIF", 65_535, most_fps=50),  # browsers slow anything faster to 10
    ".mp4": Format("MP4", 16_384),
    ".webp": Format("WEBP", 16_383, most_fps=90),  # likewise
    ".png": Format("PNG"),
}
SLOWEST_FPS = 0.01


def format_of(path: Path, formats: dict[str, Format]) -> Format:
    if (kind := formats.get(path.suffix.lower())) is None:
        what = "a still" if formats is STILLS else "an animation"
        raise GopError(f"{path}: the name of {what} ends in one of {', '.join(formats)}")
    return kind


def check_fits(path: Path, kind: Format, size: Size, fps: float = 1) -> None:
    check_limit(*size, f"{path}: the frame")
    if max(size) > kind.longest_side:
        raise GopError(
            f"{path}: {kind.name} holds {kind.longest_side} pixels a side, not {size[0]}x{size[1]}"
        )
    if not SLOWEST_FPS <= fps <= kind.most_fps:
        raise GopError(
            f"{path}: {kind.name} plays at {SLOWEST_FPS} to {kind.most_fps} frames a second, "
            f"not {fps}"
        )
    if kind.name == "MP4" and importlib.util.find_spec("av") is None:
        raise missing_extra("video", "writing an MP4")

"""Inputs, clocks and tables."""

import statistics
import time
from pathlib import Path

from gop_core.io import SAMPLE, load_image

SHARED = Path(__file__).resolve().parents[3] / "shared"
HD, UHD = (1920, 1080), (3840, 2160)
# The engine was tuned on the sample alone. The others are used where they can be found.
PHOTOS = {"dandelions": SAMPLE} | {
    name: SHARED / path
    for name, path in [
        ("coffee", "photos/coffee.png"),
        ("portrait", "pictures/exif/Portrait_1.jpg"),
    ]
    if (SHARED / path).exists()
}
UNTUNED = PHOTOS.get("coffee", SAMPLE)


def photograph(size, path=UNTUNED):
    return load_image(path, size, crop=size)


def milliseconds(work, budget=0.5):
    """The median of as many runs as fit the budget, leaving out the first if there are more."""
    times = []
    while sum(times) < budget or (len(times) < 4 and sum(times) < 6):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times[1:] or times)


def figure(number):
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def header(*names):
    row(*names)
    print("|" + "---|" * len(names))


def row(*cells):
    texts = (figure(cell) if isinstance(cell, float) else cell for cell in cells)
    print(
        "| "
        + " | ".join(
            "x".join(map(str, text)) if isinstance(text, tuple) else str(text) for text in texts
        )
        + " |",
        flush=True,
    )


def against(ours, theirs):
    """A peer's time, and how many times ours that is."""
    return "" if theirs is None else f"{figure(theirs)} ({figure(theirs / ours)}x)"

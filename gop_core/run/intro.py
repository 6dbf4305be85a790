"""`--intro`: generation 0 is solarised and generation 1 nearly plain, which opens with a flash."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from PIL import Image as Pillow

from gop_core.arrays import Image


def with_intro(
    picture: Image, seed: Image | None, frames: Iterator[Image], count: int, *, from_seed: bool
) -> Iterator[Image]:
    """The frames, with `count` more that fade from the picture to the seed, and on into life.

    The seed is the first of the frames if they start `from_seed`.
    """
    if not count:
        yield from frames
        return
    stops = [picture, *([] if seed is None else [seed]), *islice(frames, 2 if from_seed else 1)]
    rising = count if len(stops) == 2 else (count + 1) // 2
    yield from _fade(stops[0], stops[1], rising)
    if len(stops) == 3:
        yield from _fade(stops[1], stops[2], count - rising + from_seed)
    yield stops[-1]
    yield from frames


def ease(share: float) -> float:
    """From 0 to 1, with a gentle start and finish."""
    return share * share * (3 - 2 * share)


def _fade(start: Image, end: Image, count: int) -> Iterator[Image]:
    """`start`, and frames ever nearer to `end`."""
    pair = Pillow.fromarray(start), Pillow.fromarray(end)
    for number in range(count):
        yield np.asarray(Pillow.blend(*pair, ease(number / count)))

"""The slow, obvious twins that the fast code must agree with."""

import re

import numpy as np

EDGES = ["wrap", "dead", "mirror"]
PADDING = {"wrap": "wrap", "dead": "constant", "mirror": "symmetric"}
WITHIN = {
    "M": lambda down, right, radius: True,
    "N": lambda down, right, radius: abs(down) + abs(right) <= radius,
    "C": lambda down, right, radius: np.hypot(down, right) < radius + 0.5,
}


def around(radius, shape):
    span = range(-radius, radius + 1)
    square = [(down, right) for down in span for right in span if down or right]
    return [place for place in square if WITHIN[shape](*place, radius)]


def neighbors(cells, edges, radius=1, shape="M"):
    height, width = cells.shape
    padded = np.pad(cells * 1, radius, PADDING[edges])
    return sum(
        padded[radius + down :, radius + right :][:height, :width]
        for down, right in around(radius, shape)
    )


def step(cells, generations=1, rule="B3/S23", edges="wrap"):
    if rule.startswith("R"):
        return wide_step(cells, generations, rule, edges)
    birth, survival = (
        np.array([str(count) in part for count in range(9)]) for part in rule.split("/")
    )
    for _ in range(generations):
        counts = neighbors(cells, edges)
        cells = np.where(cells, survival[counts], birth[counts])
    return cells


def wide_step(cells, generations, rule, edges):
    radius, _, middle, s_min, s_max, b_min, b_max = map(int, re.findall(r"\d+", rule))
    for _ in range(generations):
        counts = neighbors(cells, edges, radius, rule[-1]) + middle * cells
        survives, born = (
            (s_min <= counts) & (counts <= s_max),
            (b_min <= counts) & (counts <= b_max),
        )
        cells = np.where(cells, survives, born)
    return cells


def enlarge(array, scale):
    return array.repeat(scale, axis=0).repeat(scale, axis=1)


def smooth(array, scale):
    def stretch(line):
        centers = np.arange(len(line)) + 0.5
        return np.interp((np.arange(len(line) * scale) + 0.5) / scale, centers, line)

    return np.apply_along_axis(stretch, 0, np.apply_along_axis(stretch, 1, array.astype(float)))


def ramp(values, colors):
    places = np.linspace(0, 1, len(colors))
    return np.dstack([np.interp(values, places, levels) for levels in np.transpose(colors)])


def colorize(image, cells, ink=None):
    scale = len(image) // len(cells)
    ink = 255 - image if ink is None else np.asarray(ink)
    if ink.shape[:2] == cells.shape:
        ink = enlarge(ink, scale)
    amount = enlarge(cells.astype(float), scale)[..., None]
    return np.rint(image * (1 - amount) + ink * amount).astype(np.uint8)


def find_cycle(cells, rule, edges, limit):
    seen = {}
    for generation in range(limit + 1):
        if (start := seen.setdefault(cells.tobytes(), generation)) != generation:
            return start, generation - start
        cells = step(cells, 1, rule, edges)
    return None

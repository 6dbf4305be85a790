"""The slow, obvious twins that the fast code must agree with."""

import numpy as np

EDGES = ["wrap", "dead", "mirror"]
PADDING = {"wrap": "wrap", "dead": "constant", "mirror": "edge"}


def neighbors(cells, edges):
    height, width = cells.shape
    padded = np.pad(cells * 1, 1, PADDING[edges])
    around = [(row, column) for row in range(3) for column in range(3) if (row, column) != (1, 1)]
    return sum(padded[row : row + height, column : column + width] for row, column in around)


def step(cells, generations=1, rule="B3/S23", edges="wrap"):
    birth, survival = (
        np.array([str(count) in part for count in range(9)]) for part in rule.split("/")
    )
    for _ in range(generations):
        counts = neighbors(cells, edges)
        cells = np.where(cells, survival[counts], birth[counts])
    return cells


def colorize(image, cells):
    scale = len(image) // len(cells)
    amount = np.kron(cells, np.ones((scale, scale)))[..., None]
    return np.rint(image * (1 - amount) + (255 - image) * amount).astype(np.uint8)


def find_cycle(cells, rule, edges, limit):
    seen = {}
    for generation in range(limit + 1):
        if (start := seen.setdefault(cells.tobytes(), generation)) != generation:
            return start, generation - start
        cells = step(cells, 1, rule, edges)
    return None

"""Paper, masks and rules, as people and other programs write them."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from gop_core.easel import frames
from gop_core.io import load_pattern, load_recipe

from support import ROOT, attempt, gop, pixels, same, tool

CASES = ROOT / "tests" / "cases" / "other"


@pytest.mark.parametrize("size", ["8x10", "8.5x11", "30x40"])
def test_paper_without_a_unit_is_not_taken_for_pixels(picture, size):
    result = attempt("render", picture, "--canvas", size, "--dpi", 300, "-o", "a.png")
    assert result.refused(f"{size}in", f"{size}cm")


@pytest.mark.parametrize(
    ("paper", "inches"),
    [
        ("8x10in", (8, 10)),
        ('8" x 10"', (8, 10)),
        ("Legal", (14, 8.5)),
        ("tabloid", (17, 11)),
        ("B0", (55.67, 39.37)),
        ("b5", (9.84, 6.93)),
    ],
)
def test_paper_has_its_size(picture, paper, inches):
    gop("render", picture, "--canvas", paper, "--dpi", 20, "--generation", 0, "-o", "a.png")
    with Image.open("a.png") as result:
        assert result.size == tuple(round(20 * side) for side in inches)


def test_a_mask_with_a_transparent_row_keeps_its_black_and_white():
    with Image.open(CASES / "mask_margin.png") as mask:
        white = (np.asarray(mask.convert("RGBA")) == 255).all(axis=2)
    grey = np.full((*white.shape, 3), 100, np.uint8)
    frame = next(frames("game_of_pixel", grey, mask=CASES / "mask_margin.png", threshold=0))
    assert 0.4 < white.mean() < 0.5
    assert same((frame != grey).any(axis=2), white)


def test_bugs_may_be_spelled_the_newer_way(picture):
    spellings = {
        "a.png": ["--rule", "bugs"],
        "b.png": ["--rule", "R5,C2,S33-57,B34-45"],
        "c.png": ["--rule", load_pattern(CASES / "hrot.rle").rule],
    }
    for name, rule in spellings.items():
        gop("render", picture, *rule, "--rng", 1, "--generation", 5, "-o", name)
        assert same(pixels(name), pixels("a.png"))


def test_a_generations_pattern_runs_as_in_golly(picture):
    pattern = CASES / "brain.rle"
    result = attempt("render", picture, "--pattern", pattern, "-o", "a.png")
    assert result.refused("--sketch generations")
    options = "--sketch generations --launches 0 --size 64 --generation 9 -o a.png"
    gop("render", picture, "--pattern", pattern, *options.split())
    tool("bgolly", "-a", "Generations", "-m", 9, "-o", "golly.rle", pattern)
    cells = load_recipe("a.png").arrays["cells"]
    rows, columns = cells.nonzero()
    ours = cells[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    assert "B" in Path("golly.rle").read_text()
    assert same(ours, load_pattern("golly.rle").cells)

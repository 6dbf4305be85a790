"""Pattern files as found in the wild, with Golly as the judge."""

import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gop_core import PATTERNS, stamp, step
from gop_core.io import GopError, load_pattern, load_recipe, save_pattern
from gop_core.io.read.patterns import parse_pattern

from support import attempt, drawn, existing, gop, rules, same, soup, tool, worlds

GLIDER = PATTERNS["glider"]


def load(content):
    Path("p.txt").write_bytes(content.encode() if isinstance(content, str) else content)
    return load_pattern("p.txt")


def trimmed(cells):
    rows, columns = cells.nonzero()
    return (
        cells[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
        if rows.size
        else cells[:0, :0]
    )


def golly(path, generations):
    tool("bgolly", "-m", generations, "-q", "-q", "-o", "golly.rle", path)
    return trimmed(load_pattern("golly.rle").cells)


@pytest.mark.parametrize(
    "content",
    [
        "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
        "#N Glider\r\n#C by Renée\r\nx=3,y=3\r\nbo$2b\r\no$3o!",
        "#O Renée\rx = 3, y = 3, rule = Life\rbo$2bo$3o!\r".encode("cp1252"),
        "\ufeff#CXRLE Pos=-1,-1\n\n  X = 3 , Y = 3 , Rule = 23/3\n\nb o $ 2b o $ 3\no !",
        "bo$2bo$3o",
        "x = 1, y = 1\nbob$2bo$3o! 3 cheers for x = 9\nand more\n",
        "x = 0, y = 0\n.A$2.A$\n#C between\n3*!",
        "!Name: Glider\n!\n.O\n..O\nOOO\n\n",
        "\n.*.\r\n..*  \r\n***",
        ".o\n..o\nooo",
    ],
)
def test_a_glider_however_it_is_saved(content):
    pattern = load(content)
    assert same(pattern.cells, GLIDER)
    assert pattern.rule == "B3/S23"


def test_xlifes_rule_line():
    assert load("#r 23/36\nx = 1, y = 1\no!").rule == "B36/S23"


def test_blank_rows_and_a_roomy_header_are_kept():
    assert same(load("x = 2, y = 7\no5$o!").cells, drawn("O. .. .. .. .. O. .."))
    assert same(load("O\n\n.O").cells, drawn("O. .. .O"))


@pytest.mark.parametrize(
    ("suffix", "edges"), [("", None), (":T30,20", "wrap"), (":p30,20", "dead"), (":T", "wrap")]
)
def test_the_rule_and_its_grid(suffix, edges):
    assert load(f"x = 1, y = 1, rule = b36s23{suffix}\no!")[1:] == ("B36/S23", edges)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "line 1: there is no pattern"),
        ("#C a\nx = 3, y = 3\nbo$\n2b?o!", r"line 4: '\?'"),
        ("!a\n.O\n.0.", "line 3: '0'"),
        (".0.", "line 1: '0'"),
        ("x = 3; y = 3\no!", "line 1: the header"),
        ("#C\nx = 3, y = 3, rule = B2/S/C3\no!", "line 2: .*Generations"),
        ("x = 3, y = 3, rule = B3/S23:K30*,20\no!", "line 1: the grid"),
        ("x = 3, y = 3\nbo$2", "line 2: .*cut off"),
        ("x = 999999, y = 999999\no!", "line 1: .*limit"),
        ("x = 1, y = 1\n99999o\n99999$o!", "line 3: .*limit"),
        ("9" * 5000 + "o!", "line 1: .*limit"),
        ("#Life 1.06\n0 0", "only RLE and plaintext"),
        ("3o!".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_file_names_its_line(content, message):
    with pytest.raises(GopError, match=f"p.txt: .*{message}"):
        load(content)


pieces = st.sampled_from(
    [*"bo$!.O*#\n\r 0129é,-", "x = 3", ", y = 2", ", rule = ", "B3/S23", ":T", "99999999999", "²"]
)


@settings(max_examples=1500)
@given(st.lists(pieces, max_size=25).map("".join) | st.text(max_size=20))
def test_any_text_gives_cells_or_names_a_line(text):
    try:
        outcome = parse_pattern(text).cells.ndim == 2
    except GopError as error:
        outcome = re.match(r"line \d+: ", str(error))
    assert outcome


@given(worlds(), rules, st.sampled_from(["wrap", "dead"]), st.integers(1, 9))
def test_what_is_saved_loads_however_its_lines_are_cut(cells, rule, edges, cut):
    save_pattern("a.rle", cells, rule=rule, edges=edges)
    comment, header, *lines = Path("a.rle").read_text().splitlines()
    assert max(map(len, lines)) <= 70
    pattern = load("\n".join([comment, header, *re.findall(f".{{1,{cut}}}", "".join(lines))]))
    assert same(pattern.cells, cells)
    assert pattern[1:] == (rule, edges)


# Golly rewrites B0 rules to stop them strobing, so it is no judge of those.
@settings(max_examples=60)
@given(worlds(), rules.filter(lambda rule: "B0" not in rule), st.sampled_from(["wrap", "dead"]))
def test_golly_continues_identically(cells, rule, edges):
    save_pattern("a.rle", cells, rule=rule, edges=edges)
    assert same(golly("a.rle", 23), trimmed(step(cells, 23, rule=rule, edges=edges)))


@pytest.mark.parametrize(
    "folder", ["Guns", "Oscillators", "Spaceships", "Methuselahs", "Signal-Circuitry", "Puffers"]
)
def test_gollys_own_patterns(folder):
    compared = 0
    for path in sorted(
        existing(f"/usr/share/golly/Patterns/Life/{folder}", "Golly's patterns were").glob("*.rle")
    ):
        header = re.search(
            r"^x ?= ?(\d+), y ?= ?(\d+)(.*)", path.read_text("latin-1"), re.MULTILINE
        )
        width, height, rule = header.groups()
        if "History" not in rule and ":" not in rule and int(width) * int(height) < 10**7:
            pattern = load_pattern(path)
            assert same(
                golly(path, 30), trimmed(step(np.pad(pattern.cells, 31), 30, rule=pattern.rule))
            ), path
            compared += 1
    assert compared >= 5


def test_gop_render_writes_a_world_for_golly(picture):
    for name, generation in [("a.rle", 10), ("b.png", 60)]:
        assert (
            gop(
                "render",
                picture,
                *["--rng", "1", "--edges", "wrap", "--generation"],
                generation,
                "-o",
                name,
            ).err
            == ""
        )
    assert same(golly("a.rle", 50), trimmed(load_recipe("b.png").cells))
    assert "no mirror edges" in gop("render", picture, "-o", "c.rle").err
    with pytest.raises(GopError, match="no mirror edges"):
        save_pattern("d.rle", GLIDER, edges="mirror")


@given(st.integers(-5, 9), st.integers(-5, 9))
def test_stamp_replaces_its_rectangle_and_is_cut_at_the_edges(row, column):
    cells = soup((6, 7))
    roomy = np.pad(cells, 9)
    roomy[9 + row : 12 + row, 9 + column : 12 + column] = GLIDER
    assert same(stamp(cells, GLIDER, row, column), roomy[9:-9, 9:-9])
    assert same(cells, soup((6, 7)))


def test_a_pattern_starts_in_the_middle_under_its_own_rule(picture):
    Path("p.rle").write_text("x = 3, y = 3, rule = B36/S23:P\nbo$2bo$3o!")
    gop("render", picture, "--pattern", "p.rle", "--generation", 0, "-o", "a.jpg")
    gop("render", "--like", "a.jpg", "-o", "a.png")
    recipe = load_recipe("a.png")
    assert same(recipe.cells, stamp(np.zeros((180, 320), bool), load_pattern("p.rle"), 88, 158))
    assert (recipe.options["rule"], recipe.options["edges"]) == ("B36/S23", "dead")
    gop("render", picture, "--pattern", "p.rle", "--rule", "seeds", "-o", "b.png")
    assert load_recipe("b.png").options["rule"] == "B2/S"
    Path("p.rle").unlink()
    gop("render", "--like", "a.png", "--scale", 2, "-o", "c.png")


def test_a_pattern_that_does_not_fit_names_the_size_that_does(picture):
    options = "render", picture, "--pattern", "Gosper Gun", "--crop", "2:7", "-o", "a.png"
    result = attempt(*options, "--size", 30)
    assert result.refused("36x9", "--size")
    gop(*options, "--size", result.err.split()[-1])
    assert attempt("render", "--pattern", "unicorn", "-o", "b.png").refused("acorn")

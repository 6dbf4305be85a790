"""Patterns run here as they do in Golly, and its collection opens."""

import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_patterns import GLIDER, load, trimmed

from gop_core import stamp, step
from gop_core.io import GopError, load_pattern, load_recipe, save_pattern

from support import existing, gop, rules, same, soup, tool, worlds


def golly(path, generations, *options):
    tool("bgolly", *options, "-m", generations, "-q", "-q", "-o", "golly.rle", path)
    # Without its grid, on which Golly does not say where the cells lie.
    return trimmed(load(re.sub(r":[TP].*", "", Path("golly.rle").read_text())).cells)


def ours(pattern, generations):
    rows, columns = pattern.cells.shape
    width, height = pattern.size or (columns + 2 * generations, rows + 2 * generations)
    empty = np.zeros((height, width), bool)
    world = stamp(empty, pattern, (height - rows) // 2, (width - columns) // 2)
    return trimmed(step(world, generations, rule=pattern.rule, edges=pattern.edges or "dead"))


def collection():
    return existing("/usr/share/golly/Patterns", "Golly's patterns were")


# Golly rewrites B0 rules to stop them strobing, so it is no judge of those.
@settings(max_examples=60)
@given(worlds(), rules.filter(lambda rule: "B0" not in rule), st.sampled_from(["wrap", "dead"]))
def test_golly_continues_identically(cells, rule, edges):
    save_pattern("a.rle", cells, rule=rule, edges=edges)
    assert same(golly("a.rle", 23), trimmed(step(cells, 23, rule=rule, edges=edges)))


@settings(max_examples=120)
@given(
    st.sampled_from("TP"),
    st.tuples(*[st.sampled_from([0, 11, 12, 15, 16])] * 2),
    st.tuples(st.integers(4, 7), st.integers(4, 7)),
    st.sampled_from(["x = {1}, y = {0}", "x = 0, y = 0", "x = 10, y = 9", "x = 99, y = {0}"]),
    st.sampled_from(
        ["", "#CXRLE Pos=-5,-2 Gen=0\n", "#CXRLE Pos=-1,-4\n", "#C\n#CXRLE Pos=-1,-4\n"]
    ),
)
def test_a_pattern_lies_on_its_grid_where_golly_puts_it(kind, grid, shape, header, position):
    body = "$".join("".join(row) for row in np.where(soup(shape, 0.5), "o", "b"))
    rule = "B34/S234:{}{},{}".format(kind, *grid)  # which soon reaches every edge
    pattern = load(f"{position}{header.format(*shape)}, rule = {rule}\n{body}!")
    assert same(golly("p.txt", 25), ours(pattern, 25))


def test_life_105_on_a_grid():
    pattern = load("#Life 1.05\n#R B34/S234:P12,9\n#P 1 -4\n.**\n**\n.*\n")
    assert same(golly("p.txt", 25), ours(pattern, 25))


def test_gollys_life_patterns_open_and_run_as_there():
    refused, compared = {}, 0
    for path in sorted((collection() / "Life").rglob("*.*")):
        try:
            pattern = load_pattern(path)
        except GopError as error:
            refused[path.stem] = str(error)
            continue
        if pattern.cells.size < 10**7:
            options = ("-a", "RuleLoader", "-s", f"{collection().parent}/Rules/")
            history = b"LifeHistory" in path.read_bytes()
            assert same(golly(path, 30, *options * history), ours(pattern, 30)), path
            compared += 1
    assert compared >= 140
    causes = {
        "Klein-bottle": "is a Klein bottle",
        "cross-surface": "is a cross-surface",
        "sphere": "is a sphere",
        "torus-with-shift": "is shifted",
        "switch-engine-ping-pong": "over the limit",
        "constructor-memory-loop": "over the limit",
        "Calcyman-primer": "zip archive",
        "h-to-h-collection-26Aug2017": "zip archive",
        "p59-glider-loop": "is a script",
    }
    assert refused.keys() == causes.keys()
    assert all(cause in refused[name] for name, cause in causes.items())


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ("**/*.mc", "macrocell"),
        ("HashLife/h*.mc.gz", "macrocell"),
        ("**/*.mcl", "MCell"),
        ("**/*.zip", "zip archive"),
        ("**/*.lua", "script"),
        ("Loops/*.rle", "unknown rule"),
        ("Non-Totalistic/JustFriends/*.rle", "non-totalistic"),
    ],
)
def test_the_rest_is_refused_by_its_cause(files, cause):
    paths = list(collection().glob(files))
    assert paths
    for path in paths:
        with pytest.raises(GopError, match=f": line .*{cause}"):
            load_pattern(path)


def test_golly_lets_a_rule_without_survival_end_early():
    path = collection() / "Life-Like" / "persian-rugs.lif"
    assert same(golly(path, 30), ours(load_pattern(path), 30))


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

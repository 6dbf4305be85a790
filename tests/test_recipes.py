"""A saved file can always be made again, and gives nothing private away."""

import json
import shutil
import zlib
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from gop_core import colorize, step
from gop_core.io import load_image, load_recipe, save_image
from gop_core.io.constants import to_literal
from gop_core.io.recipes import checksum

from support import ROOT, artwork, attempt, gop, photo, pixels, same, soup


@pytest.fixture
def saved(picture):
    gop("render", picture, "--rng", 7, "--generation", 40, "-o", "saved.png")
    return "saved.png"


@pytest.fixture
def brushed(saved):
    """A file whose cells no seed would give."""
    cells = soup((180, 320))
    recipe = replace(load_recipe(saved), checksum=checksum(cells), arrays={"cells": cells})
    save_image("brushed.png", colorize(load_image("photo.png"), cells), recipe=recipe)
    return "brushed.png"


def tampered(saved, packed=None, **fields):
    recipe, chunks = load_recipe(saved), PngInfo()
    chunks.add_text("game-of-pixel", json.dumps(json.loads(recipe.to_text()) | fields))
    chunks.add(b"gpAr", packed or recipe.packed_arrays())
    Image.new("RGB", (4, 4)).save("tampered.png", pnginfo=chunks)
    return "tampered.png"


@pytest.mark.parametrize(
    "name", ["a.png", "a.jpg", "a.tif", "a.webp", "a.gif", "a.mp4", "clip.webp"]
)
def test_every_format_remakes_its_frame(picture, name):
    options = [
        "--rng",
        "3",
        "--generation",
        "30",
        "--size",
        "200",
        "--crop",
        "1:1@0.3,0.5",
        "--scale",
        "2",
        "--rule",
        "maze",
        "--threshold",
        "auto",
    ]
    motion = ["--frames", 2] if name in ("a.gif", "a.mp4", "clip.webp") else []
    gop("render", picture, *options, "-o", "wanted.png")
    gop("render", picture, *options, *motion, "-o", name)
    assert gop("render", "--like", name, "-o", "again.png").err == ""
    assert same(pixels("again.png"), pixels("wanted.png"))
    gop("render", "--like", name, "-o", copy := f"copy-{name}")
    assert load_recipe(copy) == load_recipe(name)
    info = gop("info", name).out
    assert all(word in info for word in ("photo.png", "--rng 3", "--rule maze", "30"))


def test_a_png_holds_its_cells_for_a_print_and_a_clip(brushed):
    cells = load_recipe(brushed).cells
    gop("render", "--like", brushed, "--scale", 3, "-o", "print.png")
    assert same(pixels("print.png"), colorize(load_image("photo.png", 960), cells))
    gop("render", "--like", brushed, "--frames", 2, "--rule", "maze", "-o", "f%d.png")
    assert same(pixels("f0.png"), pixels(brushed))
    assert same(
        pixels("f1.png"),
        colorize(load_image("photo.png"), step(cells, rule="maze", edges="mirror")),
    )


def test_a_replay_says_when_it_cannot_match(brushed):
    gop("render", "--like", brushed, "-o", "lossy.jpg")
    assert (
        "checksum"
        in gop("render", "--like", "lossy.jpg", "--generation", 60, "-o", "again.png").err
    )


def test_cells_and_state_of_any_size(saved):
    cells = soup((4000, 4001))
    arrays = {
        "cells": cells,
        "state.glow": np.random.default_rng(0).random((50, 3)),
        "state.count": np.array(3),
    }
    recipe = replace(load_recipe(saved), shape=cells.shape, checksum=checksum(cells), arrays=arrays)
    save_image("big.png", pixels(saved), recipe=recipe)
    again = load_recipe("big.png")
    assert same(again.cells, cells)
    assert same(again.state["glow"], arrays["state.glow"])
    assert again.state["count"] == 3
    assert same(pixels("big.png"), pixels(saved))


@pytest.mark.parametrize(
    ("options", "reason", "expected"),
    [
        (["--rng", 8], "--rng", ("photo.png", 8, 40)),
        (["--generation", 9], "earlier", ("photo.png", 7, 9)),
        (["other.jpg"], "another picture", ("other.jpg", 7, 40)),
    ],
)
def test_seeding_afresh_says_so(brushed, options, reason, expected):
    photo("other.jpg", 150)
    said = gop("render", "--like", brushed, *options, "-o", "a.png").err
    assert "seeding afresh" in said
    assert reason in said
    assert same(pixels("a.png"), artwork(*expected))


def test_a_rule_that_could_not_act_seeds_afresh(saved):
    assert "--rule" in gop("render", "--like", saved, "--rule", "maze", "-o", "a.png").err
    assert same(pixels("a.png"), artwork("photo.png", 7, 40, rule="maze"))


def test_repeating_an_option_changes_nothing(brushed):
    assert (
        gop(
            "render",
            "--like",
            brushed,
            *["--rng", "7", "--noise", ".250", "--rule", "life", "-o", "a.png"],
        ).err
        == ""
    )
    assert same(pixels("a.png"), pixels(brushed))


def test_the_picture_is_looked_for_here_and_beside_the_file(saved):
    Path("far").mkdir()
    shutil.move(saved, "far")
    gop("render", "--like", "far/saved.png", "-o", "here.png")
    shutil.move("photo.png", "far")
    gop("render", "--like", "far/saved.png", "-o", "beside.png")
    assert same(pixels("here.png"), pixels("beside.png"))
    assert attempt("render", "--like", "here.png", "-o", "a.png").refused("photo.png", "neither")


def test_a_namesake_of_the_sample_is_never_taken_for_it():
    gop("render", photo("dandelions.jpg"), "-o", "a.png")
    Path("dandelions.jpg").unlink()
    assert attempt("render", "--like", "a.png", "-o", "b.png").refused("dandelions.jpg")


def test_another_sketchs_recipe_gets_its_command(saved):
    result = attempt("render", "--like", tampered(saved, sketch="my; sketch.py"), "-o", "a.png")
    assert result.refused("gop play --sketch 'my; sketch.py' --like tampered.png")


@pytest.mark.parametrize(
    ("fields", "word"),
    [
        ({"game-of-pixel": 2}, "newer"),
        ({"options": {"rng": "__import__('os')"}}, "damaged"),
        ({"options": {"output": "elsewhere.png"}}, "damaged"),
        ({"picture": {"name": "../secret.png", "sha256": ""}}, "damaged"),
        ({"generation": -1}, "damaged"),
        ({"shape": [10**6, 10**6]}, "damaged"),
        ({"checksum": "0"}, "damaged"),
        ({"constants": {"A": "x" * 70_000}}, "damaged"),
        ({"packed": b"rubbish"}, "damaged"),
        ({"packed": zlib.compress(b'[["cells", "|O8", [1]]]\n12345678')}, "damaged"),
        ({"packed": zlib.compress(b'[["cells", "<f8", [99999, 99999]]]\n')}, "limit"),
        ({"packed": zlib.compress(b'[["cells", "|b1", [180, 320]]]\n' + bytes(10**7))}, "damaged"),
    ],
)
def test_bad_recipes(saved, fields, word):
    name = tampered(saved, **fields)
    assert attempt("info", name).refused(name, word)
    assert attempt("render", "--like", name, "-o", "a.png").refused(name, word)


def test_no_recipe(picture):
    assert attempt("info", picture).refused(picture, "no recipe")


@pytest.mark.parametrize("suffix", ["png", "jpg", "tif", "webp", "gif", "mp4"])
def test_nothing_private_leaves(picture, suffix):
    Path("hideout").mkdir()
    Path("hideout/gun.rle").write_text("3o!")
    exif = Image.Exif()
    exif[272], exif.get_ifd(34853)[27] = "Spycam", b"Atlantis"
    Image.open(picture).save("hideout/é.jpg", exif=exif, comment="Spycam")
    gop(
        "render",
        Path("hideout/é.jpg").resolve(),
        *["--pattern", "hideout/gun.rle", "--size", "32", "-o"],
        f"a.{suffix}",
    )
    assert not any(
        word in Path(f"a.{suffix}").read_bytes() for word in (b"hideout", b"Spycam", b"Atlantis")
    )
    assert load_recipe(f"a.{suffix}").picture == "é.jpg"


def test_constants_that_may_name_a_folder_are_left_out():
    private = [
        "/home/me/a.png",
        "~/2027",
        "clients/acme",
        r"C:\Users\me",
        ["x", {"mask": "../m.png"}],
        b"a/b",
    ]
    assert {to_literal(value) for value in private} == {None}
    for value in ["moon.png", "B36/S23", "24/7", "</b>; rm -rf /", 0.5, (1, 2)]:
        assert to_literal(value) == repr(value)


@pytest.mark.parametrize("name", ["still.png", "still.jpg", "clip.gif", "trails.png"])
def test_files_of_version_1_still_open(name):
    """These files were saved by the first release and must never be regenerated."""
    folder = ROOT / "tests" / "version_1"
    recipe = load_recipe(folder / name)
    assert (recipe.options["rng"], recipe.generation, recipe.shape) == (7, 20, (36, 64))
    if name == "trails.png":
        assert (recipe.constants, recipe.state["trails"].max()) == ({"MEMORY": "9"}, 1)
    else:
        assert gop("render", "--like", folder / name, "-o", "again.png").err == ""
        assert same(pixels("again.png"), pixels(folder / "still.png"))

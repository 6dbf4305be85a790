"""`gop render` and `gop sheet`: the right pixels, and nothing lost."""

import os
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from gop_core.io import SAMPLE, load_image, load_recipe, save_image

from desktop import until
from support import (
    GOP,
    artwork,
    attempt,
    error,
    ffmpeg_frames,
    files,
    gop,
    magick_pixels,
    photo,
    pixels,
    run,
    same,
    tool,
)

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals, limits and terminals")


@pytest.mark.parametrize("suffix", ["png", "PNG", "tif", "webp", "jpg"])
def test_stills(picture, suffix):
    result = gop("render", picture, "--rng", 7, "--dpi", 300, "-o", f"a.{suffix}")
    assert result.out == f"a.{suffix}: 320x180, generation 100, rng 7\n"
    assert result.err == ""
    assert error(magick_pixels(f"a.{suffix}"), artwork(picture, 7, 100)) <= (
        2 if suffix == "jpg" else 0
    )
    tags = tool("exiftool", f"a.{suffix}").decode()
    assert "sRGB" in tags.replace("SRGB", "sRGB")
    assert ": 300\n" in tags or ": 11811\n" in tags  # dots an inch, or a metre
    assert ("4:4:4" in tags) == (suffix == "jpg")


def test_the_sample_is_shrunk_and_a_small_picture_is_not_enlarged(picture):
    assert "1280x720" in gop("render", "-o", "a.png").out
    assert "1920x1080" in gop("render", "--size", "full", "-o", "b.png").out
    assert (
        "1080x1920"
        in gop(
            "render", picture, "--crop", "9:16", "--size", "540x960", "--scale", 2, "-o", "c.png"
        ).out
    )


def test_the_printed_rng_makes_the_same_frame(picture):
    rng = int(gop("render", picture, "-o", "a.png").out.split()[-1])
    assert same(pixels("a.png"), artwork(picture, rng, 100))


def test_scale_keeps_the_cells_over_a_sharper_picture():
    for scale in (1, 4):
        gop("render", "--size", 320, "--rng", 1, "--scale", scale, "-o", f"{scale}.png")
    flipped = (pixels("4.png") != load_image(SAMPLE, 1280)).any(axis=2)
    assert same(flipped, np.kron(load_recipe("1.png").cells, np.ones((4, 4), bool)))


def test_animation_options(picture):
    gop(
        "render",
        picture,
        *[
            *[
                "--rng",
                "1",
                "--generation",
                "5",
                "--every",
                "3",
                "--frames",
                "3",
                "--rule",
                "HighLife",
                "--edges",
                "Dead",
            ],
        ],
        "-o",
        "f%d.png",
    )
    for number in range(3):
        assert same(
            pixels(f"f{number}.png"),
            artwork(picture, 1, 5 + 3 * number, rule="B36/S23", edges="dead"),
        )


def test_an_mp4_has_two_pixels_a_cell_unless_sized(picture):
    assert "640x360" in gop("render", picture, "--frames", 2, "-o", "a.mp4").out
    assert "320x180" in gop("render", picture, "--frames", 2, "--size", 320, "-o", "b.mp4").out
    assert len(ffmpeg_frames("a.mp4", 640, 360)) == 2


@pytest.mark.parametrize("first", [0, 50])
def test_the_intro_eases_from_the_picture_through_the_seed(picture, first):
    gop(
        "render",
        picture,
        "--rng",
        1,
        "--generation",
        first,
        *["--frames", "3", "--intro", "0.8", "-o", "f.png"],
    )
    frames = [pixels(path) for path in sorted(Path().glob("f-*"))]
    assert len(frames) == 23
    assert same(frames[0], pixels(picture))
    assert same(frames[10], artwork(picture, 1, 0))
    assert same(frames[-1], artwork(picture, 1, first + 2))
    assert max(map(error, frames, frames[1:])) < error(frames[0], frames[10]) / 4


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("-o a.bmp", ["a.bmp", ".png"]),
        ("-o nowhere/a.png", ["no folder nowhere"]),
        ("-o a.webp --size 17000x9 --crop 17000:9", ["16383"]),
        ("-o a.gif --fps 60", ["GIF", "50"]),
        ("-o a.jpg --frames 3", ["--frames", "still"]),
        ("-o a.webp --intro 1", ["add --frames"]),
        ("-o a.gif --dpi 300", ["--dpi"]),
        ("-o a.png --size 0", ["--size", "800x600"]),
        ("-o a.png --crop 9:16@2,2", ["--crop"]),
        ("-o a.png --scale 1.5", ["--scale", "whole"]),
        ("-o a.png --threshold 128", ["--threshold", "between 0 and 1"]),
        ("-o a.png --noise nan", ["--noise"]),
        ("-o a.png --rng -1", ["--rng"]),
        ("-o a.png --rule 345/2/4", ["Generations"]),
        ("-o a.png --colour red", ["--colour"]),
        ("", ["-o"]),
    ],
)
def test_refusals_come_before_the_work(options, words):
    endless = "--generation 999999999999 --rule seeds"
    assert attempt("render", *endless.split(), *options.split()).refused(*words)
    assert files() == []


def test_a_missing_extra_names_its_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    assert attempt("render", "-o", "a.mp4").refused('pip install ".[video]"')


def test_replacing_needs_force_and_the_input_is_never_replaced(picture):
    before = Path(picture).read_bytes()
    Path("a-0001.png").write_text("old")
    os.link(picture, "alias.png")
    assert attempt("render", picture, "-o", "a-0001.png").refused("--force")
    assert attempt("render", picture, "--frames", 2, "-o", "a.png").refused("a-0001.png", "--force")
    assert attempt("render", picture, "-o", "alias.png", "--force").refused("never replaced")
    assert (Path("a-0001.png").read_text(), Path(picture).read_bytes()) == ("old", before)
    gop("render", picture, "-o", "a-0001.png", "--force")
    assert pixels("a-0001.png").shape == (180, 320, 3)


@posix
def test_saving_keeps_a_files_links_and_permissions(picture):
    Path(picture).chmod(0o600)
    Path("link.png").symlink_to(picture)
    save_image("link.png", np.zeros((2, 3, 3), np.uint8))
    assert (pixels(picture).shape, Path(picture).stat().st_mode & 0o777) == ((2, 3, 3), 0o600)


@posix
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_the_old_file(number):
    Path("a.gif").write_text("old")
    command = [*GOP, *["render", "--frames", "999999", "-o", "a.gif", "--force"]]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        until(lambda: any(Path().glob(".gop-*/*")))
        process.send_signal(number)
        assert (process.communicate(timeout=60)[1], process.returncode) == ("gop: stopped\n", 130)
    assert (files(), Path("a.gif").read_text()) == (["a.gif"], "old")


@posix
@pytest.mark.parametrize("suffix", ["png", "jpg", "tif", "webp", "gif", "mp4", "rle"])
def test_a_full_disk_leaves_the_old_file(suffix):
    import resource

    old = Path(f"a.{suffix}")
    old.write_text("old")
    result = run(
        *GOP,
        "render",
        "--edges",
        "wrap",
        "-o",
        old,
        "--force",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)),
    )
    assert result.refused(old.name)
    assert (files(), old.read_text()) == ([old.name], "old")


@posix
def test_a_terminal_gets_a_progress_bar():
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    with subprocess.Popen(
        [*GOP, *["render", "--frames", "999999", "-o", "a.gif"]], stderr=terminal
    ) as process:
        assert until(lambda: b"/999999" in os.read(screen, 1000))
        process.terminate()


def test_several_pictures_carry_on_past_a_bad_one():
    names = photo("a.jpg"), "bad.jpg", photo("b.png"), photo("more/a.png", 100)
    result = attempt("render", *names, "--rng", 1, "-o", "{name}-{rng}.png", "--force")
    assert result.status == 1
    assert [line.split()[1] for line in result.err.splitlines()] == ["bad.jpg:", "a-1.png"]
    assert same(pixels("a-1.png"), artwork("a.jpg", 1, 100))
    assert same(pixels("b-1.png"), artwork("b.png", 1, 100))
    assert attempt("render", "a.jpg", "b.png", "-o", "c.png").refused("{name}")


def test_each_label_of_a_sheet_renders_its_tile(picture):
    varied = "--rng 1..2 --generation 9,4 --rule life,maze --threshold 0.4..0.5 --size 96"
    *labels, summary = gop("sheet", picture, *varied.split(), "-o", "sheet.png").out.splitlines()
    assert len(set(labels)) == 16
    assert summary.endswith("16 tiles")
    sheet = pixels("sheet.png")
    paper = (sheet == sheet[0, 0]).all(axis=2)
    tops = [
        row for row in range(1, len(sheet)) if paper[row - 1].all() and not paper[row, 14:110].any()
    ]
    lefts = np.flatnonzero(paper[tops[0], :-1] & ~paper[tops[0], 1:]) + 1
    places = [(top, left) for top in tops for left in lefts]
    for label, (top, left) in zip(labels, places, strict=True):
        gop("render", picture, *shlex.split(label), "-o", "tile.png", "--force")
        assert same(sheet[top : top + 54, left : left + 96], pixels("tile.png"))


def test_a_sheet_tries_six_rngs_by_default_and_has_a_limit(picture):
    assert gop("sheet", picture, "-o", "a.png").out.count("--rng") == 6
    assert attempt("sheet", "--rng", "1-100", "--generation", "0:99", "-o", "b.png").refused(
        "10000 tiles"
    )
    assert attempt("sheet", "--rng", "9..1", "-o", "b.png").refused("must rise")

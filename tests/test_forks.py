"""What a fork can rely on."""

import json
import os
import signal
import sys
from pathlib import Path
from textwrap import dedent

import numpy as np
import pytest

from gop_core import colorize, seed
from gop_core.io import load_image, load_recipe

from desktop import until
from support import GOP, artwork, attempt, files, gop, pixels, run, same

NO_DISPLAY = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
HEADER = """import json
import numpy as np
from gop_core import *
from gop_core.easel import Easel, py5
"""


def fork(body, constants=""):
    Path("mine.py").write_text(
        f"{HEADER}{dedent(constants)}\neasel = Easel()\n{dedent(body)}\neasel.run()\n"
    )
    return sys.executable, "mine.py"


def printed(out):
    return [json.loads(line) for line in out.splitlines() if line.startswith("[")]


def test_checks_come_in_order_and_need_no_display(picture):
    gop("new", "mine.py")
    Path("cut.png").write_bytes(Path(picture).read_bytes()[:999])
    bare = (
        sys.executable,
        "-c",
        "import runpy, sys; sys.modules['py5'] = None; runpy.run_path('mine.py')",
    )
    assert run(*bare, "cut.png", "--noise", "loud", env=NO_DISPLAY).refused("--noise")
    assert run(*bare, "cut.png", env=NO_DISPLAY).refused("cut.png", "cut off")
    assert run(*bare, picture, env=NO_DISPLAY).refused('pip install ".[sketch]"')


def test_no_display(desktop):
    assert run(*GOP, "play", env=NO_DISPLAY).refused("no display", "gop render")
    assert run(*GOP, "play", env=NO_DISPLAY | {"DISPLAY": ":4321"}).refused("display")


def test_help_lists_constants_and_undeclared_options_are_refused():
    command = fork("", "FADE_TIME = 0.5  # 100% is slow\nSCALE = 3\nRULE = 'maze'\n_HIDDEN = 1")
    text = " ".join(run(*command, "--help", env=NO_DISPLAY).out.split())
    assert "--fade-time FLOAT 100% is slow (default: 0.5)" in text
    assert "(default: 3)" in text
    assert "--noise" not in text
    assert "hidden" not in text
    assert run(*command, "--noise", 0.1, env=NO_DISPLAY).refused("--noise", "NOISE")
    assert run(*command, "--fade-time", "x", env=NO_DISPLAY).refused("--fade-time")
    assert run(*fork("", "SCALE = 0"), env=NO_DISPLAY).refused("mine.py", "SCALE")


def test_constants_become_options_and_come_back_from_a_recipe(desktop, picture):
    constants = """
        COUNT: int = 3
        DOUBLE = 2 * COUNT
        GLOW, TINT = False, (1, 2, 3)
        WORDS = "hello"
        MASK = "/home/me/mask.png"
        SIZE = (64, 64)
        RULE = "life"
    """
    command = fork(
        "def setup(): print(json.dumps([COUNT, DOUBLE, GLOW, TINT, WORDS, RULE, "
        "easel.cells.shape]))",
        constants,
    )
    options = ["--count", "5", "--glow", "--tint", "9,8,7", "--rule", "23/36", "--size", "32"]
    wanted = [[5, 10, True, [9, 8, 7], '"é"; $(x)', "B36/S23", [18, 32]]]
    assert (
        printed(desktop.run(*command, picture, *options, "--words", '"é"; $(x)', "-o", "a.png").out)
        == wanted
    )
    assert b"home" not in Path("a.png").read_bytes()
    again = desktop.run(*command, "--like", "a.png", "-o", "b.png")
    assert printed(again.out) == wanted
    assert "--mask" in again.err


def test_generations_randomness_and_the_real_py5(desktop, picture):
    command = fork("""
        import py5 as imported
        def setup():
            sizes = py5.width, py5.height, easel.scale, easel.backdrop.shape
            print(json.dumps([imported is py5, *sizes]))
            print(json.dumps([easel.rng.random(), py5.random(), py5.noise(0.3)]))
        def draw():
            print(json.dumps([easel.generation, py5.frame_count, int(easel.cells.sum())]))
            easel.cells = step(easel.cells)
    """)
    options = (
        picture,
        *[
            "--scale",
            "2",
            "--pattern",
            "r-pentomino",
            "--generation",
            "2",
            "--force",
            "-o",
            "a.png",
        ],
    )
    first, again, other = (
        printed(desktop.run(*command, *options, "--rng", rng).out) for rng in (5, 5, 6)
    )
    assert first[0] == [True, 320, 180, 2, [360, 640, 3]]
    assert first[1][0] == np.random.default_rng(5).random()
    assert first[2:] == [[0, 1, 5], [1, 2, 6], [2, 3, 7]]
    assert first == again
    assert not set(first[1]) & set(other[1])
    assert load_recipe("a.png").cells.sum() == 7


def test_py5_draws_in_cells_and_a_print_has_the_same_chance_marks(desktop, picture):
    command = fork("""
        def draw():
            easel.show(easel.image)
            py5.no_stroke()
            py5.fill(255, 0, 255)
            py5.rect(int(py5.random(300)), int(easel.rng.integers(170)), 4, 2)
    """)
    desktop.run(*command, picture, "--generation", 9, "-o", "a.png")
    desktop.run(*command, "--like", "a.png", "--scale", 3, "-o", "b.png")
    assert (pixels("a.png") == (255, 0, 255)).all(axis=2).sum() == 8
    assert same(pixels("b.png"), pixels("a.png").repeat(3, axis=0).repeat(3, axis=1))


def test_np_pixels_are_the_frames(desktop, picture):
    command = fork("""
        def draw():
            easel.show(easel.backdrop)
            py5.load_np_pixels()
            py5.np_pixels[:10, :, 1:] ^= 255
            py5.update_np_pixels()
    """)
    desktop.run(*command, picture, "--generation", 1, "-o", "a.png")
    assert same(pixels("a.png"), np.vstack([255 - pixels(picture)[:10], pixels(picture)[10:]]))


def test_a_copy_exports_as_gop_render_does(desktop, picture):
    gop("new", "mine")
    options = (
        picture,
        *[
            "--rng",
            "2",
            "--scale",
            "2",
            "--generation",
            "3",
            "--every",
            "2",
            "--frames",
            "3",
            "--intro",
            "0.1",
            "--noise",
            "0.4",
        ],
    )
    assert desktop.run(sys.executable, "mine.py", *options, "-o", "a.png").err == ""
    gop("render", *options, "-o", "b.png")
    pairs = zip(sorted(Path().glob("a-*")), sorted(Path().glob("b-*")), strict=True)
    assert [same(pixels(one), pixels(other)) for one, other in pairs] == [True] * 5
    assert attempt("render", "--like", "a-0000.png", "-o", "c.png").refused("--sketch mine.py")


@pytest.mark.parametrize("output", [[], ["-o", "a.gif"]])
@pytest.mark.parametrize("where", ["setup", "draw"])
def test_an_exception_prints_its_traceback_and_ends_the_process(desktop, picture, where, output):
    result = desktop.run(
        *fork(f"def {where}():\n    1 / ({where == 'draw'} * (3 - easel.generation))"),
        picture,
        *output,
    )
    assert result.status == 1
    assert f'mine.py", line 8, in {where}' in result.err
    assert result.err.endswith("ZeroDivisionError: division by zero\n")
    assert files() == ["mine.py", picture]


def test_a_mistake_before_the_window_shows_only_the_sketchs_own_lines():
    fork("1 / 0")
    result = run(*GOP, "play", "--sketch", "mine.py", env=NO_DISPLAY)
    assert (result.status, result.err.count("File ")) == (1, 1)


def test_a_file_that_draw_cannot_open_ends_the_run(desktop, picture):
    body = "from gop_core.io import *\ndef draw(): easel.generation and load_image('mask.png')"
    assert desktop.run(*fork(body), picture).refused("mask.png")


def test_a_sketch_may_name_its_picture_and_is_run_from_anywhere(desktop, picture):
    fork("def draw(): easel.show(easel.image)", "PICTURE = 'photo.png'")
    Path("far").mkdir()
    run(sys.executable, "../mine.py", "-o", "a.png", env=desktop.env, cwd="far")
    assert same(pixels("far/a.png"), pixels(picture))


def test_ctrl_c_again_ends_a_stuck_sketch(desktop, picture):
    window = desktop.start(
        *fork("def draw():\n    print('stuck', flush=True)\n    while True: pass"), picture
    )
    until(lambda: "stuck" in window.out)
    until(lambda: window.process.send_signal(signal.SIGINT) or window.process.poll() is not None)
    assert window.ended().status == 130


def test_sys_exit_keeps_its_status(desktop, picture):
    assert desktop.run(*fork("def draw(): raise SystemExit(3)"), picture)[::2] == (3, "")


def test_an_export_shows_no_window_and_ctrl_c_leaves_nothing(desktop, picture):
    export = desktop.start(*GOP, "play", picture, "--frames", 999_999, "-o", "a.gif")
    until(lambda: any(Path().glob(".gop-*/*")))
    assert desktop.run("wmctrl", "-l").out == ""
    export.process.send_signal(signal.SIGINT)
    assert export.ended().refused("stopped")
    assert files() == [picture]


def test_a_fork_gets_every_key_and_may_replace_the_brush(desktop, picture):
    command = fork("""
        def draw(): easel.show(easel.backdrop)
        def key_pressed(event): print(json.dumps([py5.key, event.get_key()]), flush=True)
        def mouse_dragged():
            print(json.dumps([*easel.mouse_cell, py5.mouse_y, py5.mouse_x]), flush=True)
    """)
    window = desktop.start(*command, picture, "--scale", 2).opened()
    window.pause()
    window.press("1")
    window.drag((10, 10), (101, 61))
    window.drag((10, 10), (-40, 400))
    until(lambda: len(printed(window.out)) == 4)
    assert printed(window.out) == [[" ", " "], ["1", "1"], [30, 50, 30, 50], [179, 0, 200, -20]]
    assert not load_recipe(window.save()).cells.any()


def test_a_brushed_and_nudged_look_with_memory_prints(desktop, picture):
    window = desktop.play(picture, "--sketch", "trails", "--size", 320, "--scale", 1).rewind()
    window.drag((50, 150), (200, 150))
    window.press("period", "period", "Left", "Down", "Down", "period", "period")
    saved = window.save()
    recipe = load_recipe(saved)
    assert (recipe.generation, recipe.constants) == (4, {"MEMORY": "38"})
    for scale in (1, 3):
        assert (
            desktop.export(
                "--sketch", "trails", "--like", saved, "--scale", scale, "-o", f"{scale}.png"
            ).err
            == ""
        )
    trails = np.maximum(recipe.cells, recipe.state["trails"] * np.float32(1 - 1 / 38))
    assert trails[150, 60:190].min() > 0.9
    assert same(pixels("1.png"), pixels(saved))
    assert same(pixels("3.png"), colorize(load_image(picture, 960), trails))


def test_saving_reloads_and_a_mistake_waits_for_the_next_save(desktop, picture):
    gop("new", "mine.py")
    sketch, image = Path("mine.py"), load_image(picture)
    source = sketch.read_text()
    window = (
        desktop.start(sys.executable, sketch, picture, "--rng", 7, "--noise", 0.1).opened().rewind()
    )
    sketch.write_text(source.replace("THRESHOLD = 0.5", "THRESHOLD = 0.3"))
    edited = colorize(image, seed(image, threshold=0.3, noise=0.1, rng=7))
    assert window.shows(edited)

    for good, bad, word in [
        ("def draw", "df draw", "SyntaxError"),
        ("= step(", "= stop(", "NameError"),
        ("B3/S23", "B3/X", "unknown rule"),
    ]:
        sketch.write_text(source.replace(good, bad))
        until(lambda: word in window.err and "mistake" in window.title)  # noqa: B023
        until(lambda: not same(window.grab(), edited))  # the error is on show

    sketch.write_text(
        source.replace("NOISE = 0.25", "NOISE = 0.250001").replace("RULE = ", "SCALE = 2\nRULE = ")
    )
    assert window.shows(artwork(picture, 7, 0, scale=2))
    assert "mistake" not in window.title
    assert same(pixels(window.save()), artwork(picture, 7, 0, scale=2))  # resizing wiped nothing


def test_gop_new_never_overwrites_and_gop_list_names_every_sketch():
    assert "gop play --sketch mine.py" in gop("new", "mine.py", "--from", "long-exposure").out
    assert attempt("new", "mine.py").refused("already exists")
    assert "long exposure" in Path("mine.py").read_text()
    assert attempt("new", "random.py").refused("my_random.py")
    assert attempt("new", "a.py", "--from", "nothing").refused("gop list")
    assert attempt("paly").refused("play")
    assert len(gop("list").out.splitlines()) == 12

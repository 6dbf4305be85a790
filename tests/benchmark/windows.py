"""The window, under Xvfb, with the frame rate uncapped."""

import importlib.metadata
import json
import shutil
import statistics
import sys
from itertools import pairwise
from pathlib import Path

from PIL import Image

from gop_core.run.sketchbook import FOLDER

from desktop import Desktop
from support import photo, run
from timing import HD, SHARED, UNTUNED, against, header, photograph, row

WARM_UP, TIMED = 30, 200
PROBE = """
import json, time
_setup, _draw, _stamps, _memory = globals().get("setup", int), draw, [], []

def setup():
    _setup()
    py5.frame_rate(1000)

def draw():
    _stamps.append(time.perf_counter())
    if len(_stamps) % ({frames} // 5) == 0:
        _memory.append(int(open("/proc/self/statm").read().split()[1]) * 4096 / 1e6)
    if len(_stamps) == {frames}:
        print(json.dumps([_stamps[{warm_up}:][:{timed} + 1], _memory]), flush=True)
        py5.exit_sketch()
    _draw()

"""
EMPTY = """
import py5
def settings(): py5.size(1920, 1080); py5.pixel_density(1)
def setup(): pass
def draw(): pass
py5.run_sketch()
"""


def probe(desktop, source, *arguments, frames=WARM_UP + TIMED + 5):
    """A sketch's median milliseconds a frame, and its memory at five even stages."""
    *body, last = source.strip().splitlines()
    Path("probed.py").write_text(
        "\n".join([*body, PROBE.format(frames=frames, warm_up=WARM_UP, timed=TIMED), last])
    )
    result = desktop.run(sys.executable, "probed.py", *arguments)
    assert result.status == 0, result.err
    stamps, memory = json.loads(
        next(line for line in result.out.splitlines() if line.startswith("[["))
    )
    return 1000 * statistics.median(b - a for a, b in pairwise(stamps)), memory


def processing(desktop):
    source = SHARED / "peers" / "GameOfPixel.java"
    if not (source.exists() and shutil.which("javac")):
        return None
    core = importlib.metadata.distribution("py5").locate_file("py5/jars/core.jar")
    run("javac", "-cp", core, "-d", ".", source)
    return float(
        desktop.run(
            "java", "-cp", f"{core}:.", "GameOfPixel", Path("hd.png").resolve()
        ).out.split()[-1]
    )


def window():
    Image.fromarray(photograph(HD)).save("hd.png")
    original = (FOLDER / "game_of_pixel.py").read_text()
    with Desktop((2560, 1440)) as desktop:
        header("A whole frame, 1920x1080", "ms")
        ours, _ = probe(desktop, original, "hd.png", "--size", "full")
        row("game_of_pixel", ours)
        row("the same in Processing", against(ours, processing(desktop)))
        row("an empty py5 frame", against(ours, probe(desktop, EMPTY)[0]))
        row(
            "game_of_pixel at 3840x2160, shown reduced",
            probe(desktop, original, "hd.png", "--size", 3840)[0],
        )
        print()
        header("Sketch, at its default size", "Frames a second")
        for path in sorted(FOLDER.glob("*.py")):
            if "easel.run()" in (source := path.read_text()) or path.stem == "bare":
                row(path.stem, 1000 / probe(desktop, source, "hd.png")[0])


def memory():
    original = (FOLDER / "game_of_pixel.py").read_text()
    photo("album/a.jpg", 1280), photo("album/b.jpg", 900, "2:3"), shutil.copy(UNTUNED, "album")
    with Desktop((1280, 720)) as desktop:
        header("MB in use, after each fifth of", "1", "2", "3", "4", "5")
        row("20,000 frames", *probe(desktop, original, frames=20_000)[1])
        row(
            "1,000 changes of picture",
            *probe(desktop, original, "album", "--fullscreen", "--restart", 2, frames=2000)[1],
        )


PARTS = {"window": window, "memory": memory}

"""The window, under Xvfb, with the frame rate uncapped."""

import importlib.metadata
import json
import os
import shutil
import sys
from pathlib import Path

from PIL import Image

from gop_core.run.sketchbook import FOLDER

from desktop import Desktop
from looks import LOOKS
from support import GOP, photo, run
from timing import HD, SHARED, UNTUNED, against, header, photograph, row

WARM_UP, TIMED = 30, 200
PROBE = """
import json, time
_setup, _draw, _stamps = globals().get("setup", int), draw, []

def setup():
    _setup()
    py5.frame_rate(1000)

def draw():
    _stamps.append(time.perf_counter())
    if len(_stamps) == {frames}:
        print(json.dumps(_stamps[{warm_up}:][:{timed} + 1]), flush=True)
        py5.exit_sketch()
    _draw()

"""
WITH_A_CAMERA = """
import sys
from gop_core.cli import main
from gop_core.io.read import devices
booth = devices.Device("Booth", "x11grab", sys.argv[1], [{"framerate": "30"}])
devices.find_devices = lambda: [booth]
main(["play", "--camera", "--sketch", "probed.py"])
"""
SOAK = """
import sys
from gop_core.cli import main
from gop_core.window.window import Window, py5
tick, peaks, count = Window.tick, [0.0] * 5, 0

def counted(window):
    global count
    if count == {frames}:
        sys.exit(print(peaks))
    fifth, count = count * 5 // {frames}, count + 1
    peaks[fifth] = max(peaks[fifth], int(open("/proc/self/statm").read().split()[1]) * 4096 / 1e6)
    tick(window)
    py5.frame_rate(1000)

Window.tick = counted
main(["play", *sys.argv[1:]])
"""
EMPTY = """
import py5
def settings(): py5.size(1920, 1080); py5.pixel_density(1)
def setup(): pass
def draw(): pass
py5.run_sketch()
"""


def probe(desktop, source, *arguments, frames=WARM_UP + TIMED + 5, command=("probed.py",)):
    """A sketch's mean milliseconds a frame, with history on."""
    *body, last = source.strip().splitlines()
    Path("probed.py").write_text(
        "\n".join([*body, PROBE.format(frames=frames, warm_up=WARM_UP, timed=TIMED), last])
    )
    result = desktop.run(sys.executable, *command, *arguments)
    assert result.status == 0, result.err
    stamps = json.loads(next(line for line in result.out.splitlines() if line.startswith("[")))
    return 1000 * (stamps[-1] - stamps[0]) / (len(stamps) - 1)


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
        ours = probe(desktop, original, "hd.png", "--size", "full")
        row("game_of_pixel", ours)
        row("the same in Processing", against(ours, processing(desktop)))
        row("an empty py5 frame", against(ours, probe(desktop, EMPTY)))
        row(
            "game_of_pixel at 3840x2160, shown reduced",
            probe(desktop, original, "hd.png", "--size", 3840),
        )
        print()
        header("Frames a second", "At its default size", "With `--canvas hd`")
        for path in sorted(FOLDER.glob("*.py")):
            if "easel.run()" in (source := path.read_text()):
                options = [], ["--canvas", "hd"]
                row(
                    path.stem,
                    *(1000 / probe(desktop, source, "hd.png", *each) for each in options),
                )


def camera():
    """FFmpeg films a second virtual screen, on which plain Life is playing."""
    with Desktop((2560, 1440)) as desktop, Desktop((1280, 720), manager=False) as booth:
        booth.start(*GOP, "play", "--sketch", "game_of_life")
        header("On a live 1280x720 source", "Frames a second")
        for name in LOOKS:
            source = (FOLDER / f"{name}.py").read_text()
            time = probe(desktop, source, booth.display, command=["-c", WITH_A_CAMERA])
            row(name, 1000 / time)


def soak():
    """An exhibition of SOAK frames, 864,000 for eight hours, with each sketch's pace taken off."""
    photo("album/a.jpg", 1280), photo("album/b.jpg", 900, "2:3"), shutil.copy(UNTUNED, "album")
    names, frames = ("gouache", "embers", "invasion"), int(os.environ.get("SOAK", 20_000))
    with Desktop((640, 360)) as desktop:  # a small one, to get through the day sooner
        header("MB at the most, in each fifth of", "1", "2", "3", "4", "5")
        arguments = "album", "--sketch", ",".join(names), "--fullscreen", "--locked"
        result = desktop.start(sys.executable, "-c", SOAK.format(frames=frames), *arguments)
        assert result.process.wait() == 0, result.err
        row(f"{frames:,} frames", *json.loads(result.out.splitlines()[-1]))


PARTS = {"window": window, "camera": camera, "soak": soak}

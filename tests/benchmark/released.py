"""The waits for the looks, as whole commands, beside an earlier release.

RELEASED names that release's `gop`, and PICTURE a photograph, which is made 12 megapixels.
"""

import os
import subprocess
import time
from pathlib import Path
from statistics import median

from PIL import Image

from commands import GOP
from growth import PICTURE
from timing import against, header, photograph, row

RELEASED = os.environ.get("RELEASED")
SIX = "gouache,embers,invasion,microbes,frost,turing_patterns"
PRINT = "--canvas A2 --generation 1000 -o a.tif"


def cost(gop, words):
    """A command's seconds, and its peak megabytes."""
    start = time.perf_counter()
    command = [gop, *words.split(), "--rng", "1", "--force"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0, command
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def compare(name, ours, theirs=None):
    """The two take turns, three times."""
    rounds = [
        (cost(GOP, ours)[0], cost(RELEASED, theirs or ours)[0] if RELEASED else 0) for _ in range(3)
    ]
    now, then = map(median, zip(*rounds, strict=True))
    row(name, now, against(now, then or None))


def look_waits():
    Image.fromarray(photograph((4000, 3000), PICTURE)).save("12.jpg", quality=92)
    subprocess.run([GOP, "new", "mine.py", "--from", "microbes"], check=True, capture_output=True)
    fork = Path("mine.py")
    fork.write_text(fork.read_text().replace("sow(easel.cells, 3", "sow(easel.cells, 4"))
    header("Work", "s", "The release's")
    compare("a sheet of six looks", f"sheet 12.jpg --sketch {SIX} --generation 400 -o a.png")
    compare("`embers` at 2,000", "render 12.jpg --sketch embers --generation 2000 -o a.png")
    compare(
        "a fork of `microbes` at A2, beside the bundled sketch",
        f"render 12.jpg --sketch mine.py {PRINT}",
        f"render 12.jpg --sketch microbes {PRINT}",
    )
    compare(
        "a reel of `embers`", "render 12.jpg --sketch embers --canvas reel --seconds 4 -o a.mp4"
    )


def prints():
    Image.fromarray(photograph((4000, 3000), PICTURE)).save("12.jpg", quality=92)
    header("An A0 print at 300 dpi", "s", "Peak MB")
    for sketch in ("game_of_pixel", "devour", *SIX.split(",")):
        row(sketch, *cost(GOP, f"render 12.jpg --sketch {sketch} --canvas A0 -o a.tif"))
    Image.linear_gradient("L").resize((4000, 3000)).save("soft.png")
    Image.open("12.jpg").rotate(180).save("other.jpg")
    for look in ("embers --mask soft.png", "devour --into other.jpg"):
        row(look, *cost(GOP, f"render 12.jpg --sketch {look} --canvas A0 -o a.tif"))


PARTS = {"look-waits": look_waits, "prints": prints}

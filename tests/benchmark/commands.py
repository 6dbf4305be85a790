"""`gop`, as whole processes."""

import sys
from functools import partial
from itertools import islice
from pathlib import Path

from PIL import Image

from gop_core import colorize, evolve, seed
from gop_core.io import SAMPLE, load_image

from support import attempt, peak_megabytes, python, run
from timing import UNTUNED, header, milliseconds, row

GOP = Path(sys.executable).with_name("gop")


def start_up():
    header("Process", "ms")
    for code in ("import numpy", "import gop_core"):
        row(f"`{code}`", milliseconds(partial(python, code), 2))
    for words in ("--help", "render --help", "play --help"):
        row(f"`gop {words}`", milliseconds(partial(run, GOP, *words.split()), 2))


def commands():
    def measure(name, code):
        row(name, milliseconds(partial(python, code), 0) / 1000, peak_megabytes(code))

    photo = Image.open(UNTUNED).convert("RGB")
    photo.resize((1920, 1280)).save("2.jpg", quality=92)
    for megapixels, size in {
        12: (4000, 3000),
        25: (5774, 4330),
        100: (11547, 8660),
        200: (16320, 12240),
    }.items():
        photo.resize(size).save(f"{megapixels}.jpg", quality=92)
    Path("huge.bmp").write_bytes(
        b"BM"
        + bytes(12)
        + b"".join(n.to_bytes(4, "little") for n in (40, 20000, 20000, 24 << 16 | 1))
        + bytes(24)
    )

    header("`gop`, on a JPEG of so many megapixels", "s", "Peak MB")
    for words in [
        "render 12.jpg -o a.png",
        "render 200.jpg -o a.png",
        "render 25.jpg --size full -o a.png",
        "render 100.jpg --size full -o a.png",
        "render 12.jpg --size 1920 --generation 10000 -o a.png",
        "render 12.jpg -o a.gif",
        "render 12.jpg -o a.mp4",
        "sheet 12.jpg --rng 1..3 --generation 100,5000 -o a.png",
    ]:
        measure(f"`{words}`", f"from gop_core.cli import main; main('{words} --force'.split())")
    measure(
        "`cycle 2.jpg --size full --rng 1`",
        "from gop_core.cli import main; main('cycle 2.jpg --size full --rng 1'.split())",
    )
    measure(
        "refusing 400 megapixels",
        "from gop_core.cli import main\ntry: "
        "main('render huge.bmp -o b.png'.split())\nexcept SystemExit: pass",
    )
    measure(
        "Pillow's draft decode of 200.jpg, alone",
        "from PIL import Image; Image.MAX_IMAGE_PIXELS = None; picture = Image.open('200.jpg'); "
        "picture.draft(None, (1280, 720)); picture.load()",
    )


def exports():
    def make_frames():
        image = load_image(SAMPLE, 1280)
        for cells in islice(evolve(seed(image, rng=1), edges="mirror"), 250):
            colorize(image, cells)

    making = milliseconds(make_frames)
    header("250 frames of 1280x720", "ms", "Of that, making the frames")
    for name in ("a.gif", "a.webp", "a.mp4", "a.png"):
        whole = milliseconds(
            partial(
                attempt,
                "render",
                "--size",
                1280,
                "--rng",
                1,
                "--frames",
                250,
                "--force",
                "-o",
                name,
            )
        )
        row(Path(name).suffix[1:].upper(), whole, f"{making / whole:.0%}")


PARTS = {"start-up": start_up, "commands": commands, "exports": exports}

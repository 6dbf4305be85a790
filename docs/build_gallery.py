"""Rebuild gallery.md and its pictures from the sketches, in the folder given or beside this file.

uv run --extra sketch python docs/build_gallery.py
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

from gop_core import RULES
from gop_core.run.sketch import Sketch
from gop_core.run.sketchbook import FOLDER, ORIGINAL, shipped

GENERATIONS = {"glider_guns": 330, "long_exposure": 1200, "waves": 45, "game_of_life": 60}
ANIMATION = "play --rng 3 --size 420 --scale 2 --noise 0.35 --generation 4 --frames 70 --fps 14"
RULE_SHEET = f"sheet --rng 3 --size 384 --generation 40 --noise 0.15 --rule {','.join(RULES)}"
INTRODUCTION = """\
# Gallery

Each picture is a sketch at its own defaults, with `--rng 3`, feeding on "Seeding" by Clemens
Engelhardt (2018, CC0). `gop new mine.py --from NAME` makes any of them yours.
This page and its pictures are written by `uv run --extra sketch python docs/build_gallery.py`.
"""


def gop(words: str, output: Path) -> None:
    command = [sys.executable, "-m", "gop_core.cli", *words.split(), "--force", "-o", str(output)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def section(folder: Path, name: str, summary: str, words: str) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        gop(words, still := Path(scratch, "still.png"))
        with Image.open(still) as picture:  # lighter than gop's own JPEGs, which are for print
            picture.save(folder / f"{name}.jpg", quality=80, subsampling=0)
    return (
        f"## {name}\n\n{summary}\n\n![{name}](gallery/{name}.jpg)\n\n`gop {words} -o {name}.png`\n"
    )


def build(docs: Path) -> None:
    (folder := docs / "gallery").mkdir(exist_ok=True)
    gop(ANIMATION, folder / "game_of_pixel.gif")
    sections = [INTRODUCTION]
    for name in sorted(shipped(), key=lambda name: name != ORIGINAL):
        if (sketch := Sketch(FOLDER / f"{name}.py")).uses_easel:
            summary = sketch.summary or ""
            words = f"play --sketch {name} --rng 3 --generation {GENERATIONS.get(name, 100)}"
            sections.append(section(folder, name, summary, words))
    summary = "Every named rule. In a window, K and L step through them."
    sections.append(section(folder, "rules", summary, RULE_SHEET))
    (docs / "gallery.md").write_text("\n".join(sections))


if __name__ == "__main__":
    build(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent)

"""Rebuild gallery.md and its pictures from the sketches, in the folder given or beside this file.

uv run --extra sketch python docs/build_gallery.py
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from gop_core import RULES
from gop_core.cli import main
from gop_core.easel import frames
from gop_core.io import SAMPLE, load_image
from gop_core.sketch.code import Sketch
from gop_core.sketch.sketchbook import FOLDER, ORIGINAL, shipped

ASTRONAUT, COFFEE = (
    Path(__file__).with_name("photos") / f"{n}.jpg" for n in ("astronaut", "coffee")
)
LOOKS = {
    "gouache": COFFEE,
    "embers": SAMPLE,
    "invasion": ASTRONAUT,
    "turing_patterns": COFFEE,
    "microbes": SAMPLE,
    "frost": ASTRONAUT,
}
GENERATIONS = {ORIGINAL: 100, "game_of_life": 60, "perlin": 100, "trails": 100, "waves": 45}
ANIMATION = "render --rng 3 --size 420 --scale 2 --noise 0.35 --generation 4 --frames 50 --fps 14"
RULE_SHEET = f"sheet --rng 3 --size 320 --generation 40 --noise 0.15 --rule {','.join(RULES)}"
INTRODUCTION = """\
# Gallery

Each sketch is at its own defaults, on three photographs, reduced. `gop new mine.py --from NAME`
makes any of them yours. The photographs are "Seeding" by Clemens Engelhardt (CC0), Eileen Collins
by NASA (public domain), and a cup of coffee by Rachel Michetti, courtesy of Pikolo Espresso Bar
(CC0).
This page and its pictures are written by `uv run --extra sketch python docs/build_gallery.py`.
"""


def tile(name: str, photo: Path, height: int, crop: str | None = None) -> Image.Image:
    generation = GENERATIONS.get(name, 400)
    frame = Image.fromarray(next(frames(name, photo, rng=3, generation=generation, crop=crop)))
    return frame.resize((frame.width * height // frame.height, height), Image.Resampling.LANCZOS)


def labelled(name: str, photo: Path) -> Image.Image:
    picture = tile(name, photo, 320, "3:2@0.5,0").resize((480, 320))
    pen = ImageDraw.Draw(picture)
    pen.rectangle((0, 292, 480, 320), "#181818")
    pen.text((8, 296), f"gop play --sketch {name}", "#eeeeee", ImageFont.load_default(17))
    return picture


def save(path: Path, *rows: list[Image.Image]) -> None:
    """Lighter than gop's own JPEGs, which are for print."""
    Image.fromarray(np.vstack([np.hstack([*map(np.asarray, row)]) for row in rows])).save(
        path, quality=80
    )


def section(name: str, summary: str | None, words: str) -> str:
    return (
        f"## {name}\n\n{summary}\n\n![{name}](gallery/{name}.jpg)\n\n`gop {words} -o {name}.png`\n"
    )


def build(docs: Path) -> None:
    (folder := docs / "gallery").mkdir(exist_ok=True)
    main([*ANIMATION.split(), "--force", "-o", str(folder / f"{ORIGINAL}.gif")])
    looks = [labelled(*look) for look in LOOKS.items()]
    save(folder / "looks.jpg", looks[:3], looks[3:])

    sections = [INTRODUCTION]
    for name in dict.fromkeys([ORIGINAL, *LOOKS, *shipped()]):
        if (sketch := Sketch(FOLDER / f"{name}.py")).uses_easel:
            save(
                folder / f"{name}.jpg",
                [tile(name, each, 340) for each in (SAMPLE, ASTRONAUT, COFFEE)],
            )
            words = f"render --sketch {name} --rng 3 --generation {GENERATIONS.get(name, 400)}"
            sections.append(section(name, sketch.summary, words))
    with tempfile.TemporaryDirectory() as scratch:
        main([*RULE_SHEET.split(), "-o", sheet := f"{scratch}/rules.png"])
        save(folder / "rules.jpg", [Image.fromarray(load_image(sheet))])
    summary = "Every named rule. In a window, K and L step through them."
    (docs / "gallery.md").write_text("\n".join([*sections, section("rules", summary, RULE_SHEET)]))


if __name__ == "__main__":
    build(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent)

"""Rebuild gallery.md and the docs' pictures, in the folder given or beside this file.

uv run --extra sketch python docs/build_gallery.py [FOLDER] [--only PART]
"""

from argparse import ArgumentParser
from pathlib import Path

from illustrations import comparisons, gallery, readme, tutorial

PARTS = {"gallery": gallery, "readme": readme, "comparisons": comparisons, "tutorial": tutorial}

if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).parent)
    parser.add_argument("--only", choices=PARTS, action="append")
    arguments = parser.parse_args()
    for name in ("gallery", "tutorial"):
        (arguments.folder / name).mkdir(parents=True, exist_ok=True)
    for name in arguments.only or PARTS:
        PARTS[name].build(arguments.folder)

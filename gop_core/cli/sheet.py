"""Lay out variants of a picture, each labelled with the options that render it alone.

--rng, --generation, --rule, --threshold and --noise take lists (life,maze) and ranges
(1..6, or 0.3..0.7:0.1 with a step). With none of those, the sheet tries six rngs.
"""

import math
import re
from collections.abc import Callable
from decimal import Decimal
from itertools import product
from pathlib import Path
from typing import Any

from gop_core.io.arguments import PICTURE_HELP, Parser, command, spell
from gop_core.io.errors import GopError, one_line, tell
from gop_core.io.export import check_files
from gop_core.io.options import MOTION, OPTIONS, STILL_GENERATION, without
from gop_core.io.plans import ARTWORK, fresh_rng
from gop_core.io.remake import plan_for
from gop_core.io.sheets import Sheet, render_variants
from gop_core.io.write.formats import STILLS, check_fits, format_of
from gop_core.io.write.stills import save_image

_VARIED = "rule", "threshold", "noise", "rng", "generation"  # the last changes fastest
_MOST_TILES = 1000
_NUMBER = r"(\d+(?:\.\d+)?|\.\d+)"
_RANGE = re.compile(rf"{_NUMBER}(?:\.\.\.?|-|:){_NUMBER}(?::{_NUMBER})?")


def main(arguments: list[str]) -> None:
    options = without(OPTIONS, [*MOTION, "dpi"])
    options |= {
        name: options[name]._replace(metavar="LIST", parse=_many(options[name].parse))
        for name in _VARIED
    }
    parser = Parser("gop sheet [PICTURE] -o FILE [options]", __doc__)
    parser.add_argument("picture", nargs="?", default=None, metavar="PICTURE", help=PICTURE_HELP)
    parser.add_files("the sheet: .png, .jpg, .tif or .webp", required=True)
    parser.add_options("the tiles", options, ARTWORK.defaults)
    given = parser.read(arguments)
    picture, path, force = (
        given.pop("picture"),
        Path(given.pop("output")).expanduser(),
        given.pop("force", False),
    )
    kind = format_of(path, STILLS)

    lists = {name: given.pop(name) for name in _VARIED if name in given}
    varies = any(len(values) > 1 for values in lists.values())
    start = fresh_rng()
    lists = {
        "rng": [start] if varies else list(range(start, start + 6)),
        "generation": [STILL_GENERATION],
    } | lists
    lists = {name: lists[name] for name in _VARIED if name in lists}
    if (count := math.prod(map(len, lists.values()))) > _MOST_TILES:
        raise GopError(f"that makes {count} tiles, and a sheet holds {_MOST_TILES}")
    variants = [dict(zip(lists, values, strict=True)) for values in product(*lists.values())]
    labels = [one_line(command(*spell(variant | given))) for variant in variants]

    plan = plan_for(ARTWORK, picture, None, given, {}, still=True)
    sheet = Sheet(plan.frame_size, labels, [len(values) for values in lists.values()])
    check_fits(path, kind, sheet.size)
    check_files([path], [plan.picture.name, given.get("pattern", "")], force=force)
    save_image(path, sheet.lay_out(render_variants(plan, variants)), replace=force)
    print(*labels, sep="\n")
    tell(f"{path}: {sheet.size[0]}x{sheet.size[1]}, {count} tiles")


def _many(parse: Callable[[str], Any]) -> Callable[[str], list[Any]]:
    def parse_all(text: str) -> list[Any]:
        items = [item for part in text.split(",") if part.strip() for item in _expand(part.strip())]
        return [parse(item) for item in items or [text]]

    return parse_all


def _expand(text: str) -> list[str]:
    """A range's values, both ends included; anything else as it is."""
    if not (match := _RANGE.fullmatch(text.replace(" ", ""))):
        return [text]
    first, last = Decimal(match[1]), Decimal(match[2])
    stride = Decimal(match[3] or ("0.1" if "." in match[1] + match[2] else 1))
    if not stride or not 0 <= (last - first) / stride < _MOST_TILES:
        raise GopError(f"the range {text} must rise, in fewer than {_MOST_TILES} steps")
    return [str(first + number * stride) for number in range(int((last - first) / stride) + 1)]

"""Part of a pattern file that knows where it lies, so that every complaint can name a line."""

import re
from typing import NamedTuple

import numpy as np

from gop_core.arrays import Cells
from gop_core.io.errors import LIMIT, GopError

_COMMENT = r"[ \t]*[#!]"


class Excerpt(NamedTuple):
    text: str
    line: int = 1

    def line_at(self, place: int) -> int:
        return self.line + self.text.count("\n", 0, place)

    def cut(self, place: int) -> tuple["Excerpt", "Excerpt"]:
        """What comes before this place, and the rest."""
        before, rest = self.text[:place], self.text[place:]
        return Excerpt(before, self.line), Excerpt(rest, self.line_at(place))

    def without_comments(self) -> str:
        return re.sub(rf"(?m)^{_COMMENT}.*\n?", "", self.text)

    def error(self, cause: object, place: int = 0) -> GopError:
        return GopError(f"line {self.line_at(place)}: {cause}")

    def forbid(self, regex: str, cause: str) -> None:
        """Refuse the first match outside a comment. The cause may show it as `{!r}`."""
        for found in re.finditer(rf"(?m)^{_COMMENT}.*|(?P<fault>{regex})", self.text):
            if found["fault"]:
                raise self.error(cause.format(found["fault"][:30]), found.start())

    def check_size(self, width: int, height: int) -> None:
        if width * height > LIMIT:
            raise self.error(
                f"the pattern is {width}x{height}, over the limit of {LIMIT // 10**6} million cells"
            )

    def dead_cells(self, width: int, height: int) -> Cells:
        """An empty grid, with room for the pattern that is written here."""
        self.check_size(width, height)
        return np.zeros((height, width), bool)

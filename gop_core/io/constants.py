"""A sketch's own constants in a recipe: Python literals that give away no folder."""

import ast
import re
from typing import Any

from gop_core.io.errors import GopError
from gop_core.rules import parse_rule

# A slash beside a letter: so "~/clients" and "masks\moon.png", but not "24/7" or "</b>".
_PATH = re.compile(r"[^\W\d][/\\]|(?<!<)[/\\][^\W\d]|(^|[\s~.:])[/\\]\w")


def to_literal(value: Any) -> str | None:
    return None if _may_name_a_folder(value) else repr(value)


def from_literal(text: str) -> Any:
    """The value of a literal. Nothing is run."""
    try:
        return ast.literal_eval(text)
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        raise GopError(
            f"{text[:60]!r} is not a plain value such as 3, 'text' or (255, 0, 0)"
        ) from None


def _may_name_a_folder(value: Any) -> bool:
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list | tuple | set):
        return any(map(_may_name_a_folder, value))
    if isinstance(value, bytes):
        value = value.decode("latin-1")
    if not isinstance(value, str) or not _PATH.search(value):
        return False
    try:
        parse_rule(value)
    except ValueError:
        return True
    return False

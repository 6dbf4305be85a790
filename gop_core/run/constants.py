"""A sketch's constants: found in its code, read from text, and written into recipes."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from gop_core.io.errors import GopError
from gop_core.rules import is_generations, parse_rule
from gop_core.run.options import OPTIONS, Option, as_text
from gop_core.run.values import literal, number, numbers, whole, words, yes_or_no

# A slash beside a letter: so "~/clients" and "masks\moon.png", but not "24/7" or "</b>".
_PATH = re.compile(r"[^\W\d][/\\]|(?<!<)[/\\][^\W\d]|(^|[\s~.:])[/\\]\w")


class Constant(NamedTuple):
    value: Any
    remark: str
    statement: ast.stmt


def constants_in(tree: ast.Module, source: str) -> dict[str, Constant]:
    """Each top-level upper-case name whose last assignment is of a literal."""
    found: dict[str, Constant] = {}
    lines = source.split("\n")
    for statement in tree.body:
        if not isinstance(statement, ast.Assign | ast.AnnAssign) or statement.value is None:
            continue
        try:
            value = ast.literal_eval(statement.value)
        except (ValueError, TypeError):
            found = {
                name: old for name, old in found.items() if name not in _names(statement, ast.Store)
            }
            continue
        rest = lines[(statement.end_lineno or 1) - 1].encode()[statement.end_col_offset :]
        targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
        for name, part in (pair for target in targets for pair in _unpacked(target, value)):
            if name.isupper() and not name.startswith("_"):
                found[name] = Constant(part, rest.decode().partition("#")[2].strip(), statement)
    return found


def names_reached(tree: ast.Module, starts: Iterable[str]) -> set[str]:
    """Every top-level name that these depend on, directly or not."""
    uses: dict[str, set[str]] = defaultdict(set)
    for statement in tree.body:
        for name in _defined(statement):
            uses[name] |= _names(statement, ast.Load)
    reached, waiting = set(), list(starts)
    while waiting:
        if (name := waiting.pop()) not in reached:
            reached.add(name)
            waiting += uses[name]
    return reached


def option_for(name: str, constant: Constant) -> Option:
    """It is read as the kind of value that the sketch gives it."""
    own = constant.value
    kind = type(own).__name__.upper()
    return Option("sketch", kind, partial(_parse, name, own), constant.remark, partial(_split, own))


def to_literal(value: Any) -> str | None:
    """For a recipe, which gives away no folder."""
    return None if _may_name_a_folder(value) else repr(value)


def from_literal(name: str, text: str) -> Any:
    value = literal(text)
    return OPTIONS[name].parse(as_text(name, value)) if name in OPTIONS else value


def _unpacked(target: ast.expr, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(target, ast.Name):
        yield target.id, value
    elif isinstance(target, ast.Tuple | ast.List) and isinstance(value, tuple | list):
        for part, item in zip(target.elts, value, strict=False):
            yield from _unpacked(part, item)


def _defined(node: ast.AST) -> Iterator[str]:
    """The top-level names that this binds, or whose objects it may fill, as in TABLE.append."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.value, ast.Name):
        yield node.value.id
    else:
        for child in ast.iter_child_nodes(node):
            yield from _defined(child)


def _names(node: ast.AST, context: type[ast.expr_context]) -> set[str]:
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, context)}


def _parse(name: str, own: Any, text: str) -> Any:
    if isinstance(own, str):
        if is_generations(own) and name == "RULE" and not is_generations(text):
            raise GopError(f"{text!r} is not a Generations rule such as {own}, or B2/S345/C4")
        return text
    if isinstance(own, bool):
        return yes_or_no(text)
    if isinstance(own, float):
        return float(number()(text))
    if isinstance(own, int):
        if isinstance(number()(text), float):
            raise GopError(
                f"{text} is not a whole number; write {name} = {own}.0 in the sketch to allow that"
            )
        return whole()(text)
    if own is None:
        with suppress(GopError):
            return literal(text)
        return text
    try:
        value = literal(text)
    except GopError:
        if not (isinstance(own, tuple | list) and {type(item) for item in own} == {str}):
            raise
        value = words(text)  # such as colors, which no one would want to quote twice
    if type(value) is not type(own) and {type(value), type(own)} != {tuple, list}:
        raise GopError(f"{text!r} is not like the sketch's own {own!r}")
    return type(own)(value)


def _split(own: Any, text: str) -> list[str]:
    if isinstance(own, int | float):
        return numbers(text)
    if isinstance(own, str) and "," not in own:
        return words(text)
    with suppress(GopError):
        if isinstance(own, tuple | list) and _depth(items := literal(text)) > max(_depth(own), 1):
            return [repr(item) for item in items]
    return [text]


def _depth(value: Any) -> int:
    return 1 + max(map(_depth, value), default=0) if isinstance(value, tuple | list) else 0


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
        return not is_generations(value)
    return False

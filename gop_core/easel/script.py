"""A sketch's file, read as data: its constants, and who uses them."""

import ast
import importlib.util
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from gop_core.io.constants import from_literal
from gop_core.io.errors import GopError, naming
from gop_core.io.geometry import parse_crop
from gop_core.io.options import OPTIONS, Option, Options, number, whole
from gop_core.io.plans import Look, Plan
from gop_core.io.sketchbook import FOLDER

EVENTS = (
    *("key_pressed", "key_released", "key_typed"),
    *("mouse_pressed", "mouse_dragged", "mouse_released", "mouse_clicked", "mouse_moved"),
    *("mouse_wheel", "mouse_entered", "mouse_exited"),
)
SETTINGS = "picture", "output", "like", "force", "fullscreen", "restart"
"""The options that steer the easel but are no part of a recipe."""
_YES, _NO = ("yes", "true", "on", "1"), ("no", "false", "off", "0")


class Script:
    """Each top-level upper-case name that is assigned a literal becomes an option."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        with naming(path):
            self.source = importlib.util.decode_source(path.read_bytes())
        self.tree = ast.parse(self.source, str(path))
        self.summary = ast.get_docstring(self.tree)
        self.literals: dict[str, Any] = {}
        self._remarks: dict[str, str] = {}
        self._derived: list[ast.stmt] = []
        self._uses: dict[str, set[str]] = {}
        for statement in self.tree.body:
            self._read(statement)

        self.settings = {
            name: value for name in SETTINGS if (value := self.literals.get(name.upper()))
        }
        constants = {
            name: value
            for name, value in self.literals.items()
            if name.lower() not in (*OPTIONS, *SETTINGS, "help", "sketch")
        }
        defaults = {
            name: self._default(name)
            for name in OPTIONS
            if self.literals.get(name.upper()) is not None
        }
        seeding = self._reached(["setup"]) - self._reached(["draw", *EVENTS])
        name = self.path.stem if self.path.parent == FOLDER.resolve() else self.path.name
        self.look = Look(name, defaults, constants, frozenset(seeding & set(self.literals)))

    def own_options(self) -> dict[str, Option]:
        return {
            name: Option(
                type(value).__name__.upper(), _parser_for(name, value), self._remarks[name]
            )
            for name, value in self.look.constants.items()
        }

    def values(self, plan: Plan) -> Options:
        """What each constant stands for under this plan."""
        changed = {
            name.upper(): value
            for name, value in plan.options.items()
            if name.upper() in self.literals and value != self.look.defaults.get(name)
        }
        return self.literals | changed | dict(plan.constants)

    def assign(self, namespace: dict[str, Any], values: Options) -> None:
        """Set the constants, and work out again whatever the sketch derives from them."""
        changed = {
            name
            for name, value in values.items()
            if name in namespace and _differs(namespace[name], value)
        }
        namespace.update({name: values[name] for name in changed})
        for statement in self._derived:
            targets = _names(statement, ast.Store)
            if targets <= namespace.keys() and self._reached(_names(statement, ast.Load)) & changed:
                exec(compile(ast.Module([statement], []), self.path, "exec"), namespace)

    def _read(self, statement: ast.stmt) -> None:
        uses = _names(statement, ast.Load)
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            self._uses[statement.name] = uses
        if not isinstance(statement, ast.Assign | ast.AnnAssign) or statement.value is None:
            return
        try:
            value = ast.literal_eval(statement.value)
        except (ValueError, TypeError):
            self._derived.append(statement)
            for name in _names(statement, ast.Store):
                self._uses[name] = uses
                self.literals.pop(name, None)
            return
        line = self.source.split("\n")[(statement.end_lineno or 1) - 1].encode()
        remark = line[statement.end_col_offset :].decode().partition("#")[2].strip()
        for target in (
            statement.targets if isinstance(statement, ast.Assign) else [statement.target]
        ):
            pairs = (
                zip(target.elts, value, strict=False)
                if isinstance(target, ast.Tuple)
                else [(target, value)]
            )
            for node, literal in pairs:
                if isinstance(node, ast.Name) and node.id.isupper() and not node.id.startswith("_"):
                    self.literals[node.id], self._remarks[node.id] = literal, remark

    def _default(self, name: str) -> Any:
        value = self.literals[name.upper()]
        if name == "crop" and isinstance(value, tuple | list):
            value = parse_crop(value)
        try:
            return OPTIONS[name].parse(
                "x".join(map(str, value)) if type(value) in (tuple, list) else str(value)
            )
        except ValueError as error:
            raise GopError(f"{self.path.name}: {name.upper()}: {error}") from None

    def _reached(self, starts: Iterable[str]) -> set[str]:
        """Every top-level name that these use, directly or not."""
        reached, waiting = set(), list(starts)
        while waiting:
            if (name := waiting.pop()) not in reached:
                reached.add(name)
                waiting += self._uses.get(name, ())
        return reached


def _names(node: ast.AST, context: type[ast.expr_context]) -> set[str]:
    return {
        each.id
        for each in ast.walk(node)
        if isinstance(each, ast.Name) and isinstance(each.ctx, context)
    }


def _differs(one: Any, other: Any) -> bool:
    return repr(one) != repr(other)


def _parser_for(name: str, default: Any) -> Callable[[str], Any]:
    """Read an option as the kind of value that the sketch gives it."""

    def parse(text: str) -> Any:
        if isinstance(default, str):
            return text
        if isinstance(default, bool):
            if text.lower() not in (*_YES, *_NO):
                raise GopError(f"{text!r} is neither yes nor no")
            return text.lower() in _YES
        if isinstance(default, float):
            return float(number()(text))
        if isinstance(default, int):
            if isinstance(number()(text), float):
                raise GopError(
                    f"{text} is not a whole number; "
                    f"write {name} = {default}.0 in the sketch to allow that"
                )
            return whole()(text)
        if default is None:
            with suppress(GopError):
                return from_literal(text)
            return text
        value = from_literal(text)
        if type(value) is not type(default) and {type(value), type(default)} != {tuple, list}:
            raise GopError(f"{text!r} is not like the sketch's own {default!r}")
        return type(default)(value)

    return parse

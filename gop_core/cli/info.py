"""Print the recipe in a file that gop or a sketch saved."""

from gop_core.io.arguments import Parser, command, spell
from gop_core.io.errors import one_line
from gop_core.io.read.embedded import load_recipe
from gop_core.io.remake import remake_command


def main(arguments: list[str]) -> None:
    parser = Parser("gop info FILE", __doc__)
    parser.add_argument("file", metavar="FILE")
    path = parser.read(arguments)["file"]
    recipe = load_recipe(path)
    constants = (
        f"{name} = {value or '(left out: it may name a folder)'}"
        for name, value in recipe.constants.items()
    )
    held = "replayed from the seed" if recipe.cells is None else "held in the file"
    rows = {
        "sketch": recipe.sketch,
        "picture": f"{recipe.picture} (sha256 {recipe.picture_sha256})",
        "generation": recipe.generation,
        "options": command(*spell(recipe.options)),
        "constants": ", ".join(constants),
        "cells": f"{recipe.shape[1]}x{recipe.shape[0]}, checksum {recipe.checksum}, {held}",
        "state": ", ".join(recipe.state),
        "remake": remake_command(path, recipe),
    }
    for label, value in rows.items():
        if value != "":
            print(f"{label:12}{one_line(value)}")

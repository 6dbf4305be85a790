"""Imports point down the layers, with no circles, even for types."""

import ast
import sys
from graphlib import TopologicalSorter

from support import (
    ROOT,
)

LAYERS = [
    "gop_core.easel",
    "gop_core.cli",
    "gop_core.window",
    "gop_core.live",
    "gop_core.export",
    "gop_core.planning",
    "gop_core.run",
    "gop_core.sketch",
    "gop_core.options",
    "gop_core.io",
    "gop_core",
]
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "gop_core").rglob("*.py")
    if "released" not in path.parts
}


def imports(module):
    for node in ast.walk(ast.parse(SOURCES[module].read_bytes())):
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            whole = (
                f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
            )
            yield whole if whole in SOURCES else getattr(node, "module", whole)


def depth(module):
    return next(
        number for number, layer in enumerate(LAYERS) if f"{module}.".startswith(f"{layer}.")
    )


def test_imports_point_down_with_no_circles():
    graph = {module: set(imports(module)) & SOURCES.keys() for module in SOURCES}
    assert [
        (one, other) for one in graph for other in graph[one] if depth(other) < depth(one)
    ] == []
    TopologicalSorter(graph).prepare()


def test_the_folders_of_io_keep_apart_but_for_videos_use_of_pictures():
    def folder(module):
        return {*module.split(".")[2:3]} & {"pictures", "video", "patterns"}

    crossings = {
        (*folder(module), *folder(other))
        for module in SOURCES
        for other in imports(module)
        if {module[:12], other[:12]} == {"gop_core.io."}
        and folder(module)
        and folder(other) - folder(module)
    }
    assert crossings == {("video", "pictures")}


def test_each_layer_keeps_to_its_libraries():
    for module in SOURCES:
        outside = {name.split(".")[0] for name in imports(module)} - {"gop_core"}
        if depth(module) > LAYERS.index("gop_core.window"):
            assert not outside & {"py5", "jpype", "argparse", "signal", "tqdm"}, module
        if LAYERS[depth(module)] == "gop_core":
            assert outside <= {"numpy", *sys.stdlib_module_names}, module

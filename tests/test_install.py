"""Installed outside the checkout, as people get it."""

import os
import sys
from pathlib import Path

import pytest

from gop_core.io import load_recipe

from support import ROOT, existing, pixels, program, run, same


def uv(*arguments):
    result = run(
        program("uv"),
        "--quiet",
        *arguments,
        env=os.environ | {"VIRTUAL_ENV": str(Path("env").resolve())},
    )
    assert result.status == 0, result.err


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_gop_renders_and_plays(desktop, way):
    if way == "wheel":
        uv("build", ROOT, "--out-dir", "dist")
        source = next(Path("dist").resolve().glob("*.whl")).as_uri()
    else:
        existing(ROOT / ".git", "a git checkout was")
        source = f"git+{ROOT.as_uri()}"
    uv("venv", "env", "--python", sys.executable)
    gop = Path("env/bin/gop").resolve()

    uv("pip", "install", f"game-of-pixel @ {source}")
    assert list(Path("env").rglob("gop_core/py.typed"))
    assert run(gop, "render", "--rng", 1, "-o", "a.png").status == 0
    assert run(gop, "render", "-o", "a.mp4").refused("[video]")
    assert desktop.run(gop, "play").refused("[sketch]")

    uv("pip", "install", f"game-of-pixel[sketch] @ {source}")
    window = desktop.start(gop, "play", "--rng", 1).opened()
    saved = window.rewind().save()
    window.press("Escape")
    assert window.ended().status == 0
    assert load_recipe(saved).sketch == "game_of_pixel"
    assert run(gop, "render", "--like", saved, "--generation", 100, "-o", "b.png").status == 0
    assert same(pixels("b.png"), pixels("a.png"))

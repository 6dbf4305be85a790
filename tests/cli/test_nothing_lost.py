"""Old files, inputs and batches outlast mistakes, signals and full disks."""

import os
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest

from gop_core.io import save_image

from desktop import until
from support import GOP, attempt, files, fork, gop, photo, pixels, posix, run


def test_replacing_needs_force_and_the_input_is_never_replaced(picture):
    before = Path(picture).read_bytes()
    Path("a-0001.png").write_text("old")
    os.link(picture, "alias.png")
    assert attempt("render", picture, "-o", "a-0001.png").refused("--force")
    assert attempt("render", picture, "--frames", 2, "-o", "a.png").refused("a-0001.png", "--force")
    assert attempt("render", picture, "-o", "alias.png", "--force").refused("never replaced")
    assert (Path("a-0001.png").read_text(), Path(picture).read_bytes()) == ("old", before)
    gop("render", picture, "-o", "a-0001.png", "--force")
    assert pixels("a-0001.png").shape == (180, 320, 3)


@posix
def test_saving_keeps_a_files_links_and_permissions(picture):
    Path(picture).chmod(0o600)
    Path("link.png").symlink_to(picture)
    save_image("link.png", np.zeros((2, 3, 3), np.uint8))
    assert (pixels(picture).shape, Path(picture).stat().st_mode & 0o777) == ((2, 3, 3), 0o600)


@posix
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_the_old_file(number):
    Path("a.gif").write_text("old")
    command = [*GOP, *["render", "--frames", "999999", "-o", "a.gif", "--force"]]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        until(lambda: any(Path().glob(".gop-*/draft")))
        process.send_signal(number)
        assert (process.communicate(timeout=60)[1], process.returncode) == ("gop: stopped\n", 130)
    assert (files(), Path("a.gif").read_text()) == (["a.gif"], "old")


@posix
@pytest.mark.parametrize("suffix", ["png", "jpg", "tif", "webp", "gif", "mp4", "rle"])
def test_a_full_disk_leaves_the_old_file(suffix):
    import resource

    old = Path(f"a.{suffix}")
    old.write_text("old")
    result = run(
        *GOP,
        "render",
        "--edges",
        "wrap",
        "-o",
        old,
        "--force",
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},  # or Python caches modules cut short
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)),
    )
    assert result.refused(old.name)
    assert (files(), old.read_text()) == ([old.name], "old")


def test_a_shorter_sequence_leaves_nothing_of_a_longer_one(picture):
    gop("render", picture, "--frames", 7, "-o", "f%d.png")
    Path("f4.png").unlink()
    photo("f2027.png")
    gop("render", picture, "--frames", 2, "--rng", 1, "-o", "f%d.png", "--force")
    assert files() == ["f0.png", "f1.png", "f2027.png", picture]


@pytest.mark.parametrize("moves", range(8))
def test_a_sequence_that_is_cut_off_while_it_moves_in_leaves_the_old_one(
    picture, monkeypatch, moves
):
    gop("render", picture, "--frames", 5, "-o", "f%d.png")
    before, move, calls = {name: Path(name).read_bytes() for name in files()}, Path.replace, []

    def failing(*paths):
        calls.append(paths)
        if len(calls) == moves + 1:
            raise KeyboardInterrupt
        return move(*paths)

    monkeypatch.setattr(Path, "replace", failing)
    assert attempt("render", picture, "--frames", 3, "-o", "f%d.png", "--force").refused("stopped")
    assert {name: Path(name).read_bytes() for name in files()} == before


@posix
def test_the_draft_of_a_killed_export_is_cleared_away_but_not_a_live_ones(picture):
    with subprocess.Popen([*GOP, "render", "--frames", "999999", "-o", "a.gif"]) as process:
        [draft] = until(lambda: list(Path().glob(".gop-*/draft")))
        gop("render", picture, "-o", "b.png")
        assert draft.exists()
        process.kill()
    gop("render", picture, "-o", "c.png")
    assert files() == ["b.png", "c.png", picture]


@posix
def test_a_batch_outlasts_its_pipe_and_its_terminal(picture):
    fork("def draw(): print('chatter' * 99)")
    words = "render photo.png --sketch mine.py --rng 1..9 -o {rng}.png"
    with subprocess.Popen([*GOP, *words.split()], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        process.send_signal(signal.SIGHUP)
    assert (process.returncode, len(list(Path().glob("?.png")))) == (0, 9)


def test_a_file_that_is_held_for_a_moment_is_waited_for(picture, monkeypatch):
    move, holds = Path.replace, iter([True])

    def held_once(*paths):
        if next(holds, False):
            raise PermissionError
        return move(*paths)

    monkeypatch.setattr(Path, "replace", held_once)
    gop("render", picture, "-o", "a.png")
    assert files() == ["a.png", picture]

"""Tasks in other processes."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from gop_core import threads
from gop_core.export import batches, workers
from gop_core.export.workers import Workers
from gop_core.run.reporter import Reporter

from desktop import until
from forks import careless
from support import attempt, fork, gop, posix


def where(stopped):
    return os.getpid()


def only_in(home, trouble, stopped):
    if os.getpid() != home:
        Path("tried").touch()
        trouble()
    return "done"


def endless(stopped):
    Path("begun").touch()
    stopped.wait(60)
    Path("tidied").touch()


def numbered(number, reporter):
    """The first cannot end before the last."""
    Path(str(number)).touch()
    until(Path(str(number or 9)).exists)
    return number


@pytest.fixture
def busy(monkeypatch):
    """Workers whose own process has a task in hand until `free` is set."""
    monkeypatch.setattr(workers, "cores", lambda: 2)
    begun, free = threading.Event(), threading.Event()
    with closing(Workers()) as crew, ThreadPoolExecutor(3) as pool:
        pool.submit(crew.do, lambda _: (begun.set(), free.wait(60)))
        assert begun.wait(60)
        yield partial(pool.submit, crew.do), free, crew
        free.set()


def test_one_other_process_takes_what_would_have_to_wait(busy):
    submit, _, _ = busy
    Path("numpy.py").write_text("raise SystemExit")
    [other] = {future.result(60) for future in [submit(where) for _ in range(4)]}
    assert other != os.getpid()


@pytest.mark.parametrize("trouble", [partial(os._exit, 1), partial(int, "x")])
def test_what_fails_elsewhere_is_done_here(busy, trouble):
    submit, free, _ = busy
    future = submit(partial(only_in, os.getpid(), trouble))
    until(Path("tried").exists)
    free.set()
    assert future.result(60) == "done"


def test_with_no_python_to_start_this_process_does_it_all(busy, monkeypatch):
    submit, free, _ = busy
    monkeypatch.setattr(sys, "executable", "nowhere")
    future = submit(where)
    free.set()
    assert future.result(60) == os.getpid()


def test_a_stop_reaches_the_other_process(busy):
    submit, _, crew = busy
    future = submit(endless)
    until(Path("begun").exists)
    crew.stop()
    future.result(30)
    assert Path("tidied").exists()


def test_quick_jobs_pass_a_slow_one_and_are_told_of_in_order(monkeypatch):
    for module in (workers, threads):
        monkeypatch.setattr(module, "cores", lambda: 2)
    jobs = [(partial(numbered, number), True) for number in range(10)]
    assert list(batches.results(jobs, Reporter())) == list(range(10))


@posix
def test_no_process_outlives_one_that_is_killed():
    code = """
from queue import SimpleQueue
from gop_core.export.workers import _Process
from test_workers import endless
_Process([], (ready := SimpleQueue()).put)
ready.get().do(endless)
"""
    paths = os.pathsep.join(map(str, Path(__file__).parents[:2]))
    command = sys.executable, "-c", code
    with subprocess.Popen(command, env=os.environ | {"PYTHONPATH": paths}) as process:
        until(Path("begun").exists)
        process.send_signal(signal.SIGKILL)
    assert until(Path("tidied").exists, 30)


@pytest.mark.parametrize(
    "words",
    [
        "render photo.png --sketch mine.py --fade 0.5,0.8 --rng 1 --mask mask.png -o {fade}.png",
        "render photo.png --pattern acorn --rng 1,2 --canvas 5x4cm --dpi 72 -o {rng}.png",
        "render --like saved.png --generation 50,60 -o {generation}.png",
        "render photo.png bad.png --rng 1 --threshold 1 -o 0{name}.png",
        "render photo.png --sketch quits.py --rng 1,2 -o {rng}.png",
        "sheet photo.png --sketch embers,mine.py --size 40 --rng 1 --generation 9,3 -o 0.png",
    ],
)
def test_another_process_says_and_writes_the_same(saved, monkeypatch, words):
    def outcome():
        result = attempt(*words.split(), "--force")
        return result, {path.name: path.read_bytes() for path in Path().glob("[0-9]*")}

    careless("global"), fork("def draw(): raise SystemExit", name="quits.py")
    Image.fromarray(np.tri(90, 160, 60) > 0).save("mask.png")
    Path("bad.png").write_bytes(Path("photo.png").read_bytes()[:9999])
    monkeypatch.setattr(workers, "cores", lambda: 1)
    here = outcome()
    assert here[0].out or "sys.exit" in here[0].err

    ready, turn, done = threading.Event(), threading.Lock(), []
    other = workers._Process([], lambda _: ready.set())

    def do(_, task):
        with turn:
            done.append(task)
            return other.do(task)

    monkeypatch.setattr(Workers, "do", do)
    try:
        assert ready.wait(60)
        assert outcome() == here
    finally:
        other.end()
    assert len(done) == 2


def test_a_forks_mistake_in_a_batch_is_shown_at_its_line(picture):
    fork("def draw(): 1 / (RNG - 9)", "RNG = 1")
    result = attempt("render", picture, "--sketch", "mine.py", "--rng", "1..9", "-o", "{rng}.png")
    assert (result.status, len(result.out.splitlines())) == (1, 8)
    assert "1 / (RNG - 9)" in result.err
    assert gop("info", "8.png")

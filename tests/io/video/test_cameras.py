"""The live path, on a virtual screen that FFmpeg films as it would a camera."""

import errno
import sys
import threading
import time
from contextlib import closing
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import av
import numpy as np
import pytest

from gop_core.io import GopError
from gop_core.io.geometry import Crop
from gop_core.io.pictures.load import WHITE
from gop_core.io.video import cameras, devices
from gop_core.io.video.cameras import Camera
from gop_core.io.video.devices import Device

from desktop import Desktop, until
from support import files, same

SIZE = 320, 180
RED, BLUE = (255, 0, 0), (0, 0, 255)


def filming(screen, name="Booth"):
    """Its first mode is larger than the screen, and so is refused."""
    return Device(name, "x11grab", screen.display, [{"video_size": "999x999"}, {"framerate": "30"}])


def newest(camera):
    return camera.newest()(camera.size, None, WHITE)


def corner(camera):
    return tuple(newest(camera)[10, -10])


@pytest.fixture
def plugged(monkeypatch):
    """The devices that are found, for a test to fill."""
    found = []
    monkeypatch.setattr(devices, "find_devices", lambda: list(found))
    monkeypatch.setattr(cameras, "_RETRY", 0.02)
    yield found
    until(lambda: not any(thread.name.startswith("camera") for thread in threading.enumerate()))


@pytest.fixture
def screen():
    with Desktop(SIZE, manager=False) as screen:
        yield screen


def test_a_camera_is_a_mirror_of_the_present(plugged, screen):
    plugged.append(filming(screen))
    camera = Camera(None)
    assert (camera.name, camera.size, camera.fps, camera.is_live) == ("Booth", SIZE, 30, True)
    for color in RED, BLUE:
        screen.paint(color)
        until(lambda color=color: corner(camera) == color)
    assert not newest(camera)[10, 10].any()
    small, large = (camera.newest()((side, side), Crop(1, 1, 1, 0.5), WHITE) for side in (18, 360))
    assert (tuple(small[2, -2]), tuple(large[150, -150])) == (BLUE, BLUE)
    camera.close()
    assert (camera.is_live, files()) == (False, [])


def test_it_waits_out_being_unplugged(plugged, screen):
    screen.paint(RED)
    plugged.append(filming(screen))
    camera = Camera(None)
    last = newest(camera)
    with Desktop((640, 360), manager=False) as other:
        other.paint(BLUE)
        plugged[:] = [filming(other, "Another")]
        screen.unplug()
        until(lambda: not camera.is_live)
        assert same(newest(camera), last)
        plugged.append(filming(other))  # at a new address, and at a new size
        until(lambda: camera.is_live)
        assert (corner(camera), newest(camera).shape) == (BLUE, last.shape)
        camera.close()


def test_a_driver_that_hangs_is_left_behind(plugged, screen, monkeypatch):
    capture, thaw = devices.capture, threading.Event()

    def freezing(device):
        monkeypatch.setattr(devices, "capture", capture)
        yield av.VideoFrame.from_ndarray(np.full((180, 320, 3), BLUE, np.uint8)), Fraction(30)
        thaw.wait()

    monkeypatch.setattr(devices, "capture", freezing)
    monkeypatch.setattr(cameras, "_SILENCE", 0.5)
    screen.paint(RED)
    plugged.append(filming(screen))
    camera = Camera(None)
    until(lambda: corner(camera) == RED)
    thaw.set()
    camera.close()


def test_choosing_by_number_or_name(plugged, screen):
    plugged += [filming(screen, "FaceTime HD 1"), filming(screen, "Logitech C920")]
    for which, number in {None: 0, "0": 0, "1": 1, "logi": 1, "920": 1, "hd": 0}.items():
        camera = Camera(which)
        camera.close()
        assert camera.name == plugged[number].name
    for which in ("2", "/dev/video0", screen.display):
        with pytest.raises(GopError, match=r"are 0 \(FaceTime HD 1\), 1 \(Logitech C920\)$"):
            Camera(which)


def test_no_camera_and_one_that_does_not_open(plugged):
    with pytest.raises(GopError, match="no camera"):
        Camera(None)
    Path("plain").touch()
    plugged.append(Device("Odd\ncam", "v4l2", "plain", devices._MODES["v4l2"]))
    with pytest.raises(GopError, match=r"^Odd\\ncam gives no picture: .* are 0 \(Odd\\ncam\)$"):
        Camera(None)


@pytest.mark.parametrize(("code", "words"), [(errno.EBUSY, "is busy"), (errno.EACCES, "may not")])
def test_a_busy_or_denied_camera(plugged, monkeypatch, code, words):
    monkeypatch.setattr(av, "open", lambda *_, **__: av.error.err_check(-code))
    plugged.append(Device("Booth", "v4l2", "unused", [{}, {}]))
    with pytest.raises(GopError, match=rf"^Booth {words}.* are 0 \(Booth\)$"):
        Camera(None)


def test_a_camera_that_never_answers(plugged, monkeypatch):
    monkeypatch.setattr(devices, "capture", lambda _: (None for _ in iter(int, 1)))
    monkeypatch.setattr(cameras, "_PATIENCE", 0.05)
    plugged.append(Device("Booth", "v4l2", "unused", [{}]))
    with pytest.raises(GopError, match="Booth gives no picture"):
        Camera(None)


def test_linux_lists_one_node_for_each_camera(monkeypatch):
    for number, index, name in (10, 0, "Late"), (2, 0, "Early"), (3, 1, "Early"):
        (node := Path(f"video{number}")).mkdir()
        (node / "index").write_text(f"{index}\n")
        (node / "name").write_text(f"{name}\n")
    monkeypatch.setattr(devices, "_SYSFS", Path())
    monkeypatch.setattr(sys, "platform", "linux")
    assert [device[:3] for device in devices.find_devices()] == [
        ("Early", "v4l2", "/dev/video2"),
        ("Late", "v4l2", "/dev/video10"),
    ]


@pytest.mark.parametrize(
    ("system", "driver", "address"),
    [("darwin", "avfoundation", "7:none"), ("win32", "dshow", "video=7")],
)
def test_other_systems_list_neither_screens_nor_microphones(monkeypatch, system, driver, address):
    listed = [("7", "Cam", "video"), ("8", "Capture screen 0", "video"), ("0", "Mic", "audio")]
    found = [av.device.DeviceInfo(name, text, False, [kind]) for name, text, kind in listed]
    monkeypatch.setattr(av, "enumerate_input_devices", {driver: found}.get)
    monkeypatch.setattr(sys, "platform", system)
    assert [device[:3] for device in devices.find_devices()] == [("Cam", driver, address)]


def test_a_macs_camera_keeps_its_name_in_another_port(monkeypatch):
    def plug(address, port):
        text = f"C920  [uid:0x{port}046d082d] [serial:A1B2]"
        listed[:] = [av.device.DeviceInfo(address, text, False, ["video"])]

    def capture(device):
        opened.append(device.address)
        while device.address == f"{listed[0].name}:none":
            yield av.VideoFrame(16, 16, "rgb24"), Fraction(30)
            time.sleep(0.005)

    listed, opened = [], []
    monkeypatch.setattr(av, "enumerate_input_devices", lambda _: list(listed))
    monkeypatch.setattr(devices, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(devices, "capture", capture)
    monkeypatch.setattr(cameras, "_RETRY", 0.02)
    plug("0", 1410)
    with closing(Camera("c920")) as camera:
        assert camera.name == "C920"
        plug("1", 1420)
        until(lambda: opened[-1] == "1:none" and camera.is_live)

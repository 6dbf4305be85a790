"""The cameras of this computer, and their frames, on each system. Needs the video extra."""

import re
import sys
import time
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import av
from av.container import InputContainer

from gop_core.io.video.containers import fraction

_HD = {"video_size": "1280x720", "framerate": "30"}
_SD = {"video_size": "640x480", "framerate": "30"}
_MODES: dict[str, Sequence[Mapping[str, str]]] = {
    # Linux settles for the nearest size and rate, but USB 2 carries 720p at 30 only as JPEG.
    "v4l2": (_HD | {"input_format": "mjpeg"}, _SD, {}),
    # macOS wants a mode's top rate exactly, and its default of 29.97 is seldom one.
    "avfoundation": (_HD, _SD, *({"framerate": rate} for rate in ("30", "25", "60", "15")), {}),
    # Windows takes any mode of that size and rate, in JPEG if need be.
    "dshow": (_HD, _SD, {}),
}
_SYSFS = Path("/sys/class/video4linux")


class Device(NamedTuple):
    """A camera.

    FFmpeg's `driver` opens the `address`, with the first of the `modes` that it accepts.
    """

    name: str
    driver: str
    address: str
    modes: Sequence[Mapping[str, str]]


def find_devices() -> list[Device]:
    """The only source of addresses, so nothing that a person types is ever opened."""
    if sys.platform in ("darwin", "win32"):
        driver, form = (
            ("dshow", "video={}") if sys.platform == "win32" else ("avfoundation", "{}:none")
        )
        found = [(name, form.format(address)) for name, address in _listed(driver)]
    else:
        driver, found = "v4l2", list(_nodes())
    return [Device(name, driver, address, _MODES[driver]) for name, address in found]


def capture(device: Device) -> Generator[tuple[av.VideoFrame, Fraction] | None]:
    """Frames as they come, with the device's rate, and None now and then if there is no new one."""
    container, mode = _open(device)
    with container:
        stream = container.streams.video[0]
        rate = fraction(stream.average_rate) or Fraction(mode.get("framerate", 30))
        stream.cctx.thread_type = "SLICE"  # a thread for each frame would hold frames back
        while True:
            try:
                # Linux lends its own buffers, which vanish with the device, so we decode copies.
                for data in filter(None, map(bytes, container.demux(stream))):
                    with suppress(av.InvalidDataError):  # USB drops part of a frame at times
                        for frame in stream.cctx.decode(av.Packet(data)):
                            yield frame, rate
                return
            except BlockingIOError:  # macOS may say that instead of waiting
                time.sleep(0.002)
                yield None


def _open(device: Device) -> tuple[InputContainer, Mapping[str, str]]:
    # FFmpeg would otherwise hold back the first 20 frames to measure their rate.
    *preferred, last = ({"fpsprobesize": "0", **mode} for mode in device.modes)
    for mode in preferred:
        with suppress(av.FFmpegError):
            return av.open(device.address, "r", device.driver, container_options=mode), mode
    return av.open(device.address, "r", device.driver, container_options=last), last


def _listed(driver: str) -> Iterator[tuple[str, str]]:
    """The cameras that FFmpeg lists, less the microphones and screens among them."""
    with suppress(av.FFmpegError):  # which is how Windows may say that there are none
        for device in av.enumerate_input_devices(driver):
            if "video" in device.media_types and not device.description.startswith(
                "Capture screen"
            ):
                # macOS adds a serial number, and an id that changes with the USB port.
                yield re.sub(r"\s*\[(uid|serial):.*", "", device.description), device.name


def _nodes() -> Iterator[tuple[str, str]]:
    """Linux's cameras.

    FFmpeg's own list would leave out a denied camera, and hold the others' metadata nodes.
    """
    for node in sorted(_SYSFS.glob("video*"), key=lambda node: (len(node.name), node.name)):
        with suppress(OSError):
            if (node / "index").read_text().strip() == "0":  # the first node of its device
                yield (node / "name").read_text(errors="replace").strip(), f"/dev/{node.name}"

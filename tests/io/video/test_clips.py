"""Which frame a clip shows when, however it got there, and what is refused."""

import copy
import hashlib
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from footage import SIZE, ffmpeg, frame, number_in, numbered, numbers
from PIL import Image

from gop_core.io import SAMPLE, GopError, save_animation
from gop_core.io.video.clips import open_clip

from support import noise, peak_megabytes, python, same

NTSC = Fraction(30000, 1001)
KINDS = {
    "b_frames.mp4": "-g 12 -bf 3",
    "open_gop.mp4": "-x264-params open-gop=1:keyint=12:b-adapt=0",
    "no_keyframes.mp4": "-x264-params intra-refresh=1:keyint=12",
    "fragments.mp4": "-g 12 -movflags frag_keyframe+empty_moov",
    "late.mp4": "-g 12 -output_ts_offset 7.3",
    "hevc.mov": "-c:v libx265 -x265-params keyint=12:min-keyint=12",
    "prores.mov": "-c:v prores -pix_fmt yuv422p10",
    "late.mkv": "-g 12 -output_ts_offset 7.3",
    "vp9.webm": "-g 12 -cpu-used 8",
    "no_duration.webm": "-c:v libvpx -g 12 -live 1",
    "av1.mkv": "-c:v libaom-av1 -cpu-used 8 -g 12",
    "divx.avi": "-g 12 -bf 2 -q:v 3",
    "h264.avi": "-c:v libx264 -g 12",
    "jpeg.avi": "-c:v mjpeg -pix_fmt yuvj422p",
}


@pytest.mark.parametrize("name", KINDS)
def test_every_frame_comes_once_and_is_the_same_by_any_way(name):
    path = Path(numbered(name, KINDS[name], rate=NTSC)).rename("known by content")
    clip = open_clip(path)
    assert (clip.size, clip.fps, clip.length, clip.has_sound) == (SIZE, NTSC, 60, False)
    frames = [frame(clip, number) for number in range(60)]
    assert [number_in(image) for image in frames] == list(range(60))
    for number in np.random.default_rng(0).permutation(60).tolist():
        assert same(frame(clip, number), frames[number])
        assert same(frame(copy.copy(clip), number), frames[number])
    assert same(frame(clip, 10**20), frames[-1])


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
def test_a_variable_rate_keeps_each_frame_at_its_time(name):
    keep = r"-vf select=lt(n\,20)+not(mod(n\,10))+eq(n\,59) -fps_mode vfr -g 5"
    clip = open_clip(numbered(name, keep))
    assert clip.fps == 30
    assert numbers(clip)[:60] == [n if n < 20 or n == 59 else n - n % 10 for n in range(60)]
    assert number_in(clip.image(Fraction(999, 1000), SIZE, None)) == 20


def test_a_rate_that_wavers_neither_skips_nor_repeats():
    wavering = "-vf settb=1/9000,setpts=PTS+50*sin(N*N) -fps_mode passthrough -enc_time_base 1/9000"
    clip = open_clip(numbered("a.mp4", wavering))
    assert (clip.fps, numbers(clip)) == (30, list(range(60)))


def test_an_edit_list_hides_what_was_trimmed():
    clip = open_clip(ffmpeg("-ss 0.5 -i", numbered("a.mp4", "-g 12"), "-c copy", name="b.mp4"))
    assert numbers(clip) == list(range(15, 60))
    assert [number_in(frame(clip, number)) for number in (30, 9, 8, 0)] == [45, 24, 23, 15]


def test_frames_stamped_in_the_order_of_decoding():
    clip = open_clip(numbered("a.mp4", "-x264-params b-adapt=0:keyint=12 -bsf:v setts=ts=N*512"))
    assert numbers(clip) == list(range(60))


def test_a_single_frame():
    clip = open_clip(numbered("a.mp4", count=1))
    assert (clip.fps, numbers(clip)) == (30, [0])


def test_readers_keep_their_own_places_and_outlive_the_name():
    path = Path(numbered("a.mp4", "-g 12"))
    digest, one = hashlib.sha256(path.read_bytes()).hexdigest(), open_clip(path)
    other = copy.copy(one)
    if sys.platform != "win32":
        path.unlink()
    pairs = [(number_in(frame(one, n)), number_in(frame(other, 40 + n))) for n in range(20)]
    assert pairs == [(n, 40 + n) for n in range(20)]
    assert frame(one, 3) is frame(one, 3)
    assert not frame(one, 3).flags.writeable
    assert other.sha256 == digest


def test_a_damaged_frame_leaves_the_one_before_showing():
    data = bytearray(Path(numbered("a.mov", "-c:v png -pix_fmt gray")).read_bytes())
    third = data.index(b"IHDR", data.index(b"IHDR", data.index(b"IHDR") + 1) + 1)
    data[third - 12 : third + 20] = bytes(32)
    Path("a.mov").write_bytes(data)
    clip = open_clip("a.mov")
    assert numbers(clip) == [0, 1, 1, *range(3, 60)]
    assert number_in(frame(clip, 2)) == 1


def test_a_change_of_size_on_the_way():
    parts = numbered("a.h264", "-bf 0", 5), numbered("b.h264", "-bf 0 -s 256x128", 5)
    Path("c.h264").write_bytes(b"".join(Path(part).read_bytes() for part in parts))
    clip = open_clip(ffmpeg("-i c.h264 -c copy", name="c.mkv"))
    assert (clip.size, numbers(clip), frame(clip, 9).shape) == (SIZE, [*range(5)] * 2, (64, 128, 3))


@pytest.mark.parametrize(
    ("name", "options"),
    [("a.mp4", ""), ("a.mp4", "-movflags faststart"), ("a.mkv", ""), ("a.avi", "")],
)
@pytest.mark.parametrize("share", [0.01, 0.55])
def test_a_file_that_is_cut_off(name, options, share):
    data = Path(numbered(name, f"-g 5 {options}", count=120)).read_bytes()
    Path(name).write_bytes(data[: int(len(data) * share)])
    with pytest.raises(GopError, match=rf"^{name}: the video is cut off or damaged \(.*\)$"):
        open_clip(name)


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.avi", "a.gif"])
def test_any_damage_is_played_through_or_refused_in_a_line(name):
    whole, rng = Path(numbered(name, "-g 4", count=12)).read_bytes(), np.random.default_rng(0)
    outcomes = set()
    for _ in range(60):
        data = np.frombuffer(whole, np.uint8).copy()
        data[rng.integers(12, data.size, 12)] = rng.integers(0, 256, 12)
        Path(name).write_bytes(data.tobytes())
        try:
            clip = open_clip(name)
        except GopError as error:
            outcomes.add(str(error).count("\n") == 0 and str(error).startswith(name))
            continue
        for number in (clip.length - 1, 5, 6, 0) if clip else ():
            outcomes.add(frame(clip, number, (8, 8)).shape == (8, 8, 3))
    assert outcomes == {True}


def test_sound_alone_is_refused_even_with_a_cover():
    cover = "-map 0 -map 1 -c:v copy -disposition:v attached_pic"
    Path("cover.jpg").write_bytes(SAMPLE.read_bytes())
    with pytest.raises(GopError, match=r"a\.m4a: this file has sound, but no picture"):
        open_clip(ffmpeg("-f lavfi -i sine=d=1 -i cover.jpg", cover, name="a.m4a"))


def test_stills_and_strays_are_no_clips_and_need_no_video_library():
    from pillow_heif import from_pillow

    picture = Image.fromarray(noise(16, 16))
    for suffix in ("png", "gif", "webp", "avif"):
        picture.save(f"a.{suffix}")
    from_pillow(picture).save("a.heic")
    Path("stray.mp4").write_text("The free world")
    Path("stray.empty").touch()
    Path("a.folder").mkdir()
    assert open_clip("stray.mp4") is open_clip("stray.empty") is None
    save_animation("moving.gif", [noise(16, 16), noise(16, 16, 1)])
    numbered("moving.mp4", count=2)
    code = """
import glob, sys
from gop_core.io.video.clips import open_clip
print({open_clip(name) for name in [*glob.glob("a.*"), "missing"]}, open_clip("moving.gif").length)
print("av" in sys.modules)
sys.modules["av"] = None
assert open_clip("stray.mp4") is None
try:
    open_clip("moving.mp4")
except ValueError as error:
    print(error)
"""
    stills, imported, refusal = python(code).splitlines()
    assert (stills, imported) == ("{None} 2", "False")
    assert refusal.startswith("moving.mp4: reading a video needs the video extra")


@pytest.mark.skipif(sys.platform == "win32", reason="these are no names there")
def test_neither_content_nor_name_leads_to_another_file():
    numbered("other.mp4", count=9)
    Path("list.mp4").write_text("ffconcat version 1.0\nfile other.mp4\n")
    Path("list.m3u8").write_text("#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nother.mp4\n")
    assert open_clip("list.mp4") is open_clip("list.m3u8") is None
    for name in ("concat:other.mp4", "file:other.mp4", "%d.mp4"):
        assert numbers(open_clip(numbered(name, count=3))) == [0, 1, 2]


@pytest.mark.skipif(sys.platform != "linux", reason="threads and files are counted in /proc")
def test_dropping_a_clip_frees_its_threads_and_files():
    code = f"""
import gc, os
from gop_core.io.video.clips import open_clip
import av
gc.disable()
def count():
    print(len(os.listdir("/proc/self/task")) + len(os.listdir("/proc/self/fd")))
count()
clip = open_clip({numbered("a.mp4", "-g 12")!r})
for seconds in 1, 0:
    clip.image(seconds, clip.size, None)
count()
del clip
count()
"""
    before, during, after = map(int, python(code).split())
    assert before == after < during


def test_a_long_clip_takes_the_memory_of_a_short_one():
    short = numbered("short.mp4", count=240)
    code = """
from gop_core.io.video.clips import open_clip
clip = open_clip({!r})
for number in range(0, clip.length, 7):
    clip.image(number / clip.fps, clip.size, None)
"""
    long = ffmpeg("-stream_loop 75 -i", short, "-c copy", name="long.mp4")
    assert peak_megabytes(code.format(long)) < peak_megabytes(code.format(short)) + 10

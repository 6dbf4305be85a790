"""Clips as people bring them, through the command, against FFmpeg and ImageMagick."""

import json
import platform
from pathlib import Path

import numpy as np
import pytest
from footage import SIZE, ffmpeg, number_in, numbered
from PIL import Image

from gop_core.easel import frames
from gop_core.io import load_recipe, save_animation
from gop_core.io.video.conversion import Converter

from support import (
    ROOT,
    all_frames,
    attempt,
    error,
    ffmpeg_frames,
    gop,
    noise,
    photo,
    pixels,
    remake_command,
    same,
    tool,
)

CLIPS, PLAIN = ROOT / "tests" / "cases" / "clips", ROOT / "tests" / "cases" / "plain.py"


def plainly(source, options):
    """Render a source with no life on it."""
    return gop("render", source, "--sketch", PLAIN, "--scale", 1, *options.split())


def streams(path):
    facts = json.loads(tool("ffprobe", "-show_streams", "-of", "json", path))["streams"]
    return {stream["codec_type"]: stream for stream in facts}


def seconds(path):
    return {kind: float(stream["duration"]) for kind, stream in streams(path).items()}


def coalesced(path, background):
    """A GIF's frames as ImageMagick plays them."""
    flatten = "-background", background, "-alpha", "remove", "-depth", 8
    raw = tool("convert-im6", path, "-coalesce", *flatten, "rgb:-")
    return np.frombuffer(raw, np.uint8).reshape(-1, *pixels(path).shape)


@pytest.mark.parametrize("fps", [12, 20, 24, 25, 60])
def test_any_rate_keeps_the_time_and_the_sound(fps):
    assert plainly(CLIPS / "thirty.mp4", f"--fps {fps} -o a.mp4").err == ""
    assert seconds("a.mp4") == pytest.approx({"video": 2, "audio": 2}, abs=0.025)
    assert streams("a.mp4")["video"]["nb_frames"] == str(2 * fps)


@pytest.mark.parametrize("fps", [12, 25, 60])
def test_another_rate_shows_each_frame_at_its_own_time_and_remakes(fps):
    plainly(numbered("clip.mp4", count=30), f"--fps {fps} -o a.mp4")
    shown = np.array([number_in(frame) for frame in ffmpeg_frames("a.mp4", *SIZE)])
    assert abs(shown - np.arange(fps) * 30 / fps).max() < 1
    assert gop(*remake_command("a.mp4")).err == ""
    assert same(ffmpeg_frames("again.mp4", *SIZE), ffmpeg_frames("a.mp4", *SIZE))


def test_every_beside_fps_asks_for_another_speed():
    assert "no sound" in plainly(CLIPS / "thirty.mp4", "--fps 15 --every 1 -o a.mp4").err
    assert seconds("a.mp4") == {"video": 4}


def test_uneven_delays_keep_their_total():
    plainly(CLIPS / "slides.gif", "-o a.mp4")
    assert seconds("a.mp4")["video"] == pytest.approx(4.03, abs=0.02)


@pytest.mark.parametrize("name", ["dispose.gif", "dispose_black.gif"])
@pytest.mark.parametrize("background", ["white", "red"])
def test_a_gif_leaves_no_ghosts(name, background):
    expected = coalesced(CLIPS / name, background)
    assert same(list(frames(PLAIN, CLIPS / name, background=background, frames=4)), expected[:4])


def test_a_webm_with_alpha_lies_over_the_background():
    decoder = "-c:v", "libvpx-vp9", "-i", CLIPS / "alpha.webm"
    tool("ffmpeg", *decoder, "-frames:v", 1, "-pix_fmt", "rgba", "first.png")
    with Image.open("first.png") as first:
        assert first.getchannel("A").getextrema()[0] == 0
        expected = Image.alpha_composite(Image.new("RGBA", first.size, "white"), first)
    assert error(next(frames(PLAIN, CLIPS / "alpha.webm")), np.asarray(expected)[..., :3]) < 1


@pytest.mark.parametrize("name", ["animated.png", "animated.avif"])
def test_apng_and_avif_move(name):
    plainly(CLIPS / name, "-o a-%d.png")
    made = [pixels(path) for path in sorted(Path().glob("a-*.png"))]
    assert len({frame.tobytes() for frame in made}) == 5
    assert same(made, all_frames(CLIPS / name))


def test_a_camcorders_file_opens():
    plainly(CLIPS / "cam.mts", "-o a.mp4")
    assert seconds("a.mp4") == {"video": 2, "audio": 2}


@pytest.mark.parametrize(
    ("name", "codecs"),
    [
        ("a.mts", "-c:v libx264 -c:a ac3"),
        ("a.mpg", "-c:v mpeg2video -bf 2 -c:a mp2"),
        ("a.mpeg", "-c:v mpeg1video -c:a mp2"),
        ("h264.mpg", "-c:v libx264 -g 10 -c:a mp2"),
        ("a.vob", "-c:v mpeg2video -bf 2 -c:a ac3"),
        ("a.wmv", "-c:v wmv2 -c:a wmav2"),
        ("a.ogv", "-c:v libtheora -c:a libvorbis"),
        ("a.flv", "-c:v flv -c:a libmp3lame"),
    ],
)
def test_older_containers_give_every_frame_and_their_sound(name, codecs):
    silent = numbered("silent.mp4", "-crf 0", count=50, rate=25)
    ffmpeg("-i", silent, "-f lavfi -i sine=d=2 -q:v 5", codecs, name=name)
    assert plainly(name, "-o b.mp4").err == ""
    assert [number_in(frame) for frame in ffmpeg_frames("b.mp4", *SIZE)] == list(range(50))
    assert seconds("b.mp4") == pytest.approx({"video": 2, "audio": 2}, abs=0.025)
    for number in 13, 37, 49:
        assert number_in(next(frames(PLAIN, name, start=number / 25))) == number


@pytest.mark.parametrize("name", ["list.mts", "list.m3u8", "list.mp4", "list.ffconcat"])
@pytest.mark.parametrize(
    "text",
    [
        "ffconcat version 1.0\nfile other.ts\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nother.ts\n#EXT-X-ENDLIST\n",
    ],
    ids=["concat", "playlist"],
)
def test_a_list_of_other_files_is_refused(name, text):
    numbered("other.ts", count=9)
    Path(name).write_text(text)
    assert attempt("render", name, "-o", "a.mp4").refused(name, "not a picture")


def test_a_clip_that_changes_size_is_not_stretched():
    for generation in 0, 15:
        lit = next(frames(PLAIN, CLIPS / "turn.webm", generation=generation)).max(axis=2) > 200
        assert lit.any(axis=0).sum() == pytest.approx(lit.any(axis=1).sum(), abs=1)
        assert 50 < lit.sum() < lit.size / 2


def test_sound_that_cannot_be_read_is_mentioned():
    assert "cannot be read" in plainly(CLIPS / "unknown_sound.mov", "-o a.mp4").err


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
@pytest.mark.parametrize("flip", [False, True])
def test_a_turned_picture_is_one_that_came_turned(degrees, flip):
    turn = "-rotate", degrees, *["-flop"] * flip
    tool("convert-im6", photo("a.png", 60), *turn, "turned.png")
    for how in {}, {"crop": "1:1@0.2,0.9"}, {"crop": "5:2@0.1,0.2"}:
        ours = next(frames("game_of_pixel", "a.png", rotate=degrees, flip=flip, rng=1, **how))
        assert same(ours, next(frames("game_of_pixel", "turned.png", rng=1, **how)))


@pytest.mark.parametrize("name", ["clip.mp4", "clip.webp"])
def test_a_clip_turns_and_its_remake_does(name):
    save_animation(name, [noise(24, 40, number) for number in range(4)])
    upright = np.array(list(frames(PLAIN, name, frames=4)))
    plainly(name, "--rotate 90 --flip --frames 4 -o a.webp")
    assert same(all_frames("a.webp"), upright.swapaxes(1, 2))
    assert gop(*remake_command("a.webp")).err == ""
    assert same(all_frames("again.webp"), all_frames("a.webp"))


def test_a_turned_still_remakes_larger(picture):
    gop("render", picture, "--rotate", 270, "--flip", "--generation", 9, "-o", "a.png")
    assert gop("render", "--like", "a.png", "--scale", 2, "-o", "b.png").err == ""
    assert pixels("b.png").shape == (640, 360, 3)
    assert load_recipe("b.png").checksum == load_recipe("a.png").checksum
    assert attempt("render", picture, "--rotate", 45, "-o", "c.png").refused("90")


@pytest.mark.parametrize(("canvas", "size"), [("reel", (1080, 1920)), ("square", (1080, 1080))])
def test_reel_and_square_meet_instagrams_limits(canvas, size):
    sound = "-f lavfi -i anoisesrc=d=3:seed=1 -f lavfi -i anoisesrc=d=3:seed=2"
    ffmpeg(sound, "-filter_complex amerge", name="song.wav")
    options = "--audio song.wav --pulse 0 --seconds 3 --fps 2 -o a.mp4"
    gop("render", photo("a.png"), "--canvas", canvas, *options.split())
    video, audio = streams("a.mp4").values()
    assert (video["width"], video["height"], video["pix_fmt"]) == (*size, "yuv420p")
    assert (audio["codec_name"], audio["sample_rate"]) == ("aac", "48000")
    assert int(audio["bit_rate"]) <= 128_000
    assert int(video["bit_rate"]) <= 25_000_000
    index = Path("a.mp4").read_bytes().split(b"mdat")[0]
    assert b"moov" in index
    assert b"elst" not in index


def test_a_remake_on_another_processor_names_that_cause(monkeypatch):
    monkeypatch.setattr(platform, "machine", lambda: "arm64")
    gop("render", numbered("clip.mp4", count=9), "--generation", 5, "-o", "a.webp")
    monkeypatch.setattr(platform, "machine", lambda: "AMD64")
    assert gop("render", "--like", "a.webp", "-o", "alike.webp").err == ""
    convert = Converter.__call__
    monkeypatch.setattr(Converter, "__call__", lambda *given: convert(*given) ^ 1)
    assert attempt("render", "--like", "a.webp", "-o", "b.webp").refused("ARM", "x86", "--anyway")

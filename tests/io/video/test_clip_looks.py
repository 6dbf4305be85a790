"""A clip's shape and colors, against the picture that it was made from."""

import copy
import struct
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from footage import ffmpeg, frame
from PIL import Image

from gop_core.io import GopError, save_animation
from gop_core.io.geometry import Crop, fit
from gop_core.io.pictures.load import Picture
from gop_core.io.video.clips import open_clip

from support import all_frames, error, ffmpeg_frames, noise, photo, same

COLORS = np.array([[(200, 60, 50), (60, 170, 80), (50, 70, 190), (16,) * 3, (170,) * 3]], np.uint8)
CROPS = None, Crop(1, 1, 0.1, 0.9), Crop(5, 1, 0.5, 0.27), Crop(1, 5, 0.8, 0.5)


def filmed(picture, options, name="a.mp4"):
    return ffmpeg("-loop 1 -i", picture, "-frames:v 2 -crf 4 -pix_fmt yuv420p", options, name=name)


def patches(size=(320, 64), colors=COLORS):
    Image.fromarray(colors).resize(size, Image.Resampling.NEAREST).save("patches.png")
    return "patches.png"


def middles(clip, count=5):
    """The patches' colors at full size and at a small one, which are converted in two ways."""
    images = [clip.image(Fraction(0), size, None) for size in (clip.size, (count * 11, 8))]
    across = [image[4, image.shape[1] // count // 2 :: image.shape[1] // count] for image in images]
    return np.array(across, int)


def assert_shows(clip, truth):
    picture = Picture(truth)
    assert clip.size == picture.size
    for crop in CROPS:
        sizes = [fit(clip.size, box, crop) for box in (None, (77, 77), (401, 401))]
        for size in sizes:
            image = clip.image(Fraction(0), size, crop)
            assert image.flags.c_contiguous
            assert error(image, picture.read(size, crop)) < 4.5


@pytest.mark.parametrize("signs", [(1, 1), (1, -1), (-1, 1), (-1, -1)])
@pytest.mark.parametrize("turned", [False, True])
def test_rotation_and_mirroring_are_those_of_ffmpeg(signs, turned):
    def matrix(a, b, c, d):
        return struct.pack(">9i", a << 16, b << 16, 0, c << 16, d << 16, 0, 0, 0, 1 << 30)

    start, _, end = Path(filmed(photo("a.png"), "")).read_bytes().rpartition(matrix(1, 0, 0, 1))
    turn = matrix(0, *signs, 0) if turned else matrix(signs[0], 0, 0, signs[1])
    Path("a.mp4").write_bytes(start + turn + end)
    shown = ffmpeg_frames("a.mp4", *((180, 320) if turned else (320, 180)))[0]
    Image.fromarray(shown).save("truth.png")
    assert_shows(open_clip("a.mp4"), "truth.png")


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
def test_pixels_become_square(name):
    assert_shows(open_clip(filmed(photo("a.png"), "-vf scale=240:180,setsar=4/3", name)), "a.png")


def test_pixels_become_square_before_the_turn():
    wide = filmed(photo("a.png"), "-vf scale=240:180,setsar=4/3")
    Image.open("a.png").rotate(90, expand=True).save("truth.png")
    turned = ffmpeg("-i", wide, "-c copy -metadata:s:v rotate=90", name="b.mp4")
    assert_shows(open_clip(turned), "truth.png")


def test_margins_that_the_container_hides():
    """As in a Live Photo. This ffmpeg cannot write the box, so we put it in."""
    data = Path(filmed(photo("a.png"), "-vf pad=360:200:30:4,setsar=1")).read_bytes()
    place = data.index(b"avcC") - 4
    aperture = struct.pack(">I4s8i", 40, b"clap", 320, 1, 180, 1, 10, 1, -6, 1)
    data = bytearray(data[:place] + aperture + data[place:])
    for box in (b"moov", b"trak", b"mdia", b"minf", b"stbl", b"stsd", b"avc1"):
        at = data.rindex(box, 0, place) - 4
        struct.pack_into(">I", data, at, struct.unpack_from(">I", data, at)[0] + len(aperture))
    Path("a.mp4").write_bytes(data)
    assert_shows(open_clip("a.mp4"), "a.png")


@pytest.mark.parametrize("levels", ["tv", "pc"])
@pytest.mark.parametrize("layout", ["yuv420p", "yuv420p10", "yuv444p"])
@pytest.mark.parametrize(
    ("matrix", "tag"), [("bt601", "smpte170m"), ("bt709", "bt709"), ("bt2020", "bt2020nc")]
)
def test_matrices_and_ranges(matrix, tag, layout, levels):
    convert = f"-vf scale=out_color_matrix={matrix}:out_range={levels} -pix_fmt {layout}"
    clip = open_clip(filmed(patches(), f"{convert} -colorspace {tag} -color_range {levels}"))
    assert abs(middles(clip) - COLORS).max() <= 3


@pytest.mark.parametrize(("size", "matrix"), [((720, 576), "bt601"), ((1280, 536), "bt709")])
def test_an_untagged_clip_is_judged_by_its_size(size, matrix):
    clip = open_clip(filmed(patches(size), f"-vf scale=out_color_matrix={matrix}"))
    assert abs(middles(clip) - COLORS).max() <= 3


@pytest.mark.parametrize("layout", ["rgb24", "rgba", "pal8", "gray"])
def test_video_that_is_not_yuv(layout):
    clip = open_clip(filmed(patches(), f"-c:v png -pix_fmt {layout}", "a.mov"))
    assert abs(middles(clip)[0] - ffmpeg_frames("a.mov", 320, 64)[0, 4, 32::64]).max() <= 1


@pytest.mark.parametrize(
    ("primaries", "curve"),
    [
        ("bt2020", "arib-std-b67"),
        ("bt2020", "smpte2084"),
        ("bt2020", "bt709"),
        ("smpte432", "bt709"),
    ],
)
def test_hdr_and_wide_colors_come_back_to_what_zimg_made_them_from(primaries, curve):
    source = "format=gbrp,zscale=pin=bt709:tin=bt709:min=gbr:rin=pc:npl=203:agamma=0"
    convert = f"-vf {source}:p={primaries}:t={curve}:m=bt2020nc:r=tv -pix_fmt yuv420p10"
    tags = f"-color_primaries {primaries} -color_trc {curve} -colorspace bt2020nc"
    clip = open_clip(filmed(patches(), f"{convert} {tags}"))
    assert abs(middles(clip) - COLORS).mean() < 4


@pytest.mark.parametrize("curve", ["arib-std-b67", "smpte2084"])
def test_highlights_above_white_are_not_clipped(curve):
    white = 191 if curve == "arib-std-b67" else 148  # 203 nits
    greys = np.array([[(white + step,) * 3 for step in (-15, 0, 15, 40)]], np.uint8)
    clip = open_clip(filmed(patches(colors=greys), f"-pix_fmt yuv420p10 -color_trc {curve}"))
    levels = middles(clip, 4)[0, :, 1]
    assert 225 < levels[1] < 240
    assert np.diff(levels).min() > 3


@pytest.mark.parametrize("fps", [10, 12.5, 24, 30, 50])
@pytest.mark.parametrize("name", ["a.gif", "a.webp"])
def test_an_animation_keeps_its_rate_and_frames(name, fps):
    save_animation(name, [noise(9, 16, number) for number in range(25)], fps)
    clip, frames = open_clip(name), all_frames(name)
    assert (clip.fps, clip.length, clip.has_sound) == (fps, 25, False)
    for number in [*range(25), 7, 24, 0]:
        assert same(frame(clip, number), frames[number])


@pytest.mark.parametrize("name", ["a.gif", "a.webp"])
def test_delays_are_those_of_a_browser(name):
    greys = [Image.new("RGB", (4, 4), (level,) * 3) for level in (0, 100, 200)]
    greys[0].save(name, append_images=greys[1:], duration=[10, 300, 200], lossless=True)
    clip = open_clip(name)
    assert [frame(clip, n)[0, 0, 0] for n in range(clip.length)] == [0, 100, 100, 100, 200, 200]


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L"])
@pytest.mark.parametrize("name", ["a.gif", "a.webp"])
def test_the_first_frame_is_the_still(name, mode):
    pixels = [np.dstack([noise(30, 40, n), noise(30, 40, 9)[..., 0] // 128 * 255]) for n in (0, 1)]
    first, second = (Image.fromarray(layers).convert(mode) for layers in pixels)
    exif = Image.Exif()
    exif[274] = 6
    exif.get_ifd(0x8769)[0xA001] = 2  # on its side, and in Adobe RGB
    first.save(name, append_images=[second], exif=exif)
    clip, picture = open_clip(name), Picture(name)
    assert clip.size == picture.size
    assert not same(frame(clip, 1), frame(copy.copy(clip)))
    for crop in CROPS:
        for size in (clip.size, (7, 9), (90, 70)):
            assert same(frame(clip, 0, size, crop), picture.read(size, crop))


def test_an_animation_that_is_cut_off():
    save_animation("a.gif", [noise(30, 40, number) for number in range(5)])
    Path("a.gif").write_bytes(Path("a.gif").read_bytes()[:-300])
    with pytest.raises(GopError, match=r"a\.gif: the animation is cut off or damaged"):
        open_clip("a.gif")

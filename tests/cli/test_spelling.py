"""Printed commands can be typed again."""

from gop_core.cli.spelling import command

from support import gop, pixels, remake_command, same


def test_for_cmd_and_powershell():
    words = "gop", "R&D.png", "my photo.jpg", "1,2", "C:\\a b\\", "out\\f-%04d.png"
    assert (
        command(*words, windows=True)
        == r'gop "R&D.png" "my photo.jpg" "1,2" "C:\a b\\" out\f-%04d.png'
    )


def test_the_name_of_a_macos_screenshot_survives(picture):
    gop("render", picture, "-o", name := "Screenshot 9.41.07\N{NARROW NO-BREAK SPACE}AM.png")
    gop(*remake_command(name))
    assert same(pixels("again.png"), pixels(name))

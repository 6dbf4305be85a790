"""What all sketches share: Java, the window, keys, brush and export. See docs/forking.md."""

from gop_core.easel.easel import Easel
from gop_core.easel.java import py5

__all__ = ["Easel", "py5"]

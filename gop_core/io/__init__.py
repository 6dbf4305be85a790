"""Pictures, patterns, animations and recipes, to and from files.

Anything wrong with a file raises `GopError`, whose message is one line that names it.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from gop_core.io.errors import GopError

if TYPE_CHECKING:
    from gop_core.io.read.embedded import load_recipe
    from gop_core.io.read.patterns import load_pattern
    from gop_core.io.read.pictures import SAMPLE, load_image
    from gop_core.io.write.animations import save_animation
    from gop_core.io.write.notebooks import preview
    from gop_core.io.write.patterns import save_pattern
    from gop_core.io.write.stills import save_image

__all__ = [
    "SAMPLE",
    "GopError",
    "load_image",
    "load_pattern",
    "load_recipe",
    "preview",
    "save_animation",
    "save_image",
    "save_pattern",
]

_HOMES = {
    "SAMPLE": "read.pictures",
    "load_image": "read.pictures",
    "load_pattern": "read.patterns",
    "load_recipe": "read.embedded",
    "preview": "write.notebooks",
    "save_animation": "write.animations",
    "save_image": "write.stills",
    "save_pattern": "write.patterns",
}


def __getattr__(name: str) -> object:
    """Import on first use, so that `gop --help` does not wait for the codecs."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__

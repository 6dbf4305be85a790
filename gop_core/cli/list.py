"""List the sketches that gop play --sketch runs and gop new --from copies."""

from gop_core.io.arguments import Parser
from gop_core.io.sketchbook import summaries


def main(arguments: list[str]) -> None:
    Parser("gop list", __doc__).read(arguments)
    for name, summary in summaries().items():
        print(f"{name:15}{summary}")

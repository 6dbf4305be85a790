"""`python -m gop_core.cli`, for when `gop` is not on the PATH."""

from gop_core.cli import main

if __name__ == "__main__":
    main()

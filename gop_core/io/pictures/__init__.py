"""Stills: `load` reads any picture, with a file for each awkward format, and `save` writes one."""

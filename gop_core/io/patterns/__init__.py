"""Life's patterns: `load` reads Golly's formats, and `save` writes RLE."""

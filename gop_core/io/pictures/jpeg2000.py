"""JPEG 2000, with the color profile that Pillow passes over."""

import re

from PIL.Jpeg2KImagePlugin import Jpeg2KImageFile

from gop_core.io.input_formats import unreadable


class Jpeg2000File(Jpeg2KImageFile):
    def _open(self) -> None:
        assert self.fp is not None
        start = self.fp.read(2**16)
        self.fp.seek(0)
        super()._open()
        # The depth is in the 'ihdr' box, or in the first segment of a bare stream.
        bits = 1 + (start[42 if self.codec == "j2k" else start.index(b"ihdr") + 14] & 127)
        if bits > 8 and self.mode != "I;16":  # Pillow rounds white up to 256, which is black
            raise unreadable("a JPEG 2000 with several channels of over 8 bits")
        if self.codec == "jp2" and (box := re.search(rb"(?s)(....)colr[\x02\x03]..", start[:999])):
            self.fp.seek(box.end())
            self.info["icc_profile"] = self.fp.read(int.from_bytes(box[1]) - 11)

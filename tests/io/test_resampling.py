from unittest.mock import patch

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from gop_core.io import resampling

from support import noise

sizes = st.tuples(st.integers(1, 150), st.integers(1, 150))
filters = st.sampled_from([Image.Resampling.LANCZOS, Image.Resampling.HAMMING])


@given(sizes, sizes, st.floats(0, 0.4), filters, st.sampled_from([None, 3]))
def test_resizing_by_channel_gives_pillows_own_pixels(old, new, margin, kind, gap):
    picture = Image.fromarray(noise(*old[::-1]))
    box = margin * old[0], margin * old[1] / 2, (1 - margin) * old[0], old[1]
    how = {"resample": kind, "box": box, "reducing_gap": gap}
    with patch.object(resampling, "has_spare_core", return_value=True):
        assert np.array_equal(resampling.resized(picture, new, **how), picture.resize(new, **how))

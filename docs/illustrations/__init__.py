"""The makers of the docs' pictures, which build_gallery.py runs.

gallery         gallery.md, and a strip for each sketch
readme          the README's moving pictures and its six looks
comparisons     one option's values side by side, for the manual
tutorial        the tutorial's pictures, from the sketches that tutorial_steps reads from its page
rendering       pictures from `gop` and from `frames`
layout          labels, rows and small files
"""

"""From a sketch and a picture to frames, with no py5, no command line and no printing.

options, constants   what can be set, and how it is read from text
sketch, source       the code and the picture
plan                 all of those, settled
player               a plan being run, on a canvas, with the edits that a person made
remake               a plan from a saved file, proven to give the same pixels
export, sheets       frames to files
session, history     frames to someone who is watching, and may step back
"""

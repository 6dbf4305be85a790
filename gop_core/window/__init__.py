"""All that needs Java. Importing `facade` or `java` does not start it.

facade      the `py5` that a sketch sees, which needs Java only to draw
canvas      the Java canvas, and the py5 functions that must be told about cells
internals   every reach into py5's or Processing's insides
window      the window itself, with its screen, panels and controls
lifetime    opening and closing it, whatever happens
"""

"""Life on 64 cells a word. Nothing here is public; docs/performance.md gives the tour.

formula   a rule, as bitwise logic
kernel    that logic, run on a short column of words
bands     a long column, run in pieces on several threads
board     the packed world, and the margins that give it edges
world     runs only the parts of a board that have not settled
"""

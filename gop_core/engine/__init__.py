"""Life on 64 cells a word. Nothing here is public; docs/performance.md gives the tour.

formula   a rule, as bitwise logic
kernel    that logic, run on a column of words
board     the packed world, and the margins that give it edges
bands     generations of the whole board, on several threads
patches   generations of only the parts that have not settled
world     chooses between bands and patches
"""

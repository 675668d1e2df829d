"""From puzzles to a PDF. Lengths are in points.

paper, panels      the room on a page, and a puzzle made to fit it
lessons            what the rules pages teach
methods, examples  a rule in words, and a step that takes it
front, rules       the pages before the puzzles
flow, pages        pages of puzzles, answers and credits
making             all of that in one call
"""

"""Packs: files of records or tasks, which an interrupted run can carry on.

packing, converting   of new boards, and of puzzles that exist already
encoding              many results as lines
resuming              checking what an earlier run has left
file, lines           the file as it is written, and as it is read back
"""

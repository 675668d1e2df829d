"""The links and IDs of other programs.

links, tatham     what all of puzz.link's puzzles share, and all of Simon Tatham's
codecs, borders   how both spell numbers, and regions
"""

"""From a picture to a fair nonogram.

loading, images        a file becomes pixels
svg, renderer          so does an SVG
pixels, sprites        margins and enlargement are taken away
cells, colours         pixels become a draft
edits, mending         the draft becomes fair
notices                what its maker should know
making                 all of that in one call
"""

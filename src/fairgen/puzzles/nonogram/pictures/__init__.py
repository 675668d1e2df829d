"""From a picture to a fair nonogram.

loading, images, svg   a file becomes pixels
pixels                 margins and enlargement are taken away
cells, colours         pixels become a draft
edits, mending         the draft becomes fair
notices                what its maker should know
making                 all of that in one call
"""

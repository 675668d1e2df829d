"""From a picture to a fair nonogram.

loading, images        a file becomes pixels
svg, renderer          so does an SVG
pixels, sprites        margins and enlargement are taken away
cells, colours         pixels become cells
drafting               and so a draft, of the size that was asked for
edits, mending         the draft becomes fair
notices                what its maker should know
making, result         all of that in one call
contact                many results on one sheet
"""

from pathlib import Path

FONT_FILE = str(Path(__file__).parents[3] / "render" / "fonts" / "DejaVuSansCondensed.ttf")

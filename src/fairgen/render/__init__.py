"""Pictures of puzzles, and books of them. PNG and PDF need the `print` extra; SVG needs nothing."""

from fairgen.render.book.making import to_book
from fairgen.render.png import to_png
from fairgen.render.svg import to_svg

__all__ = ["to_book", "to_png", "to_svg"]

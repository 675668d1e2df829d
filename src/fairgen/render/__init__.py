"""Pictures of puzzles, and books of them. PNG and PDF need the `print` extra; SVG needs nothing."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from fairgen.render.png import to_png
from fairgen.render.svg import to_svg

__all__ = ["to_book", "to_png", "to_svg"]

if TYPE_CHECKING:
    from fairgen.render.book.making import to_book
else:

    def __getattr__(name: str) -> object:
        """A book's modules are loaded on first use, since every command that prints a board comes here."""
        if name != "to_book":
            raise AttributeError(f"module 'fairgen.render' has no attribute {name!r}")
        return resolve_name("fairgen.render.book.making:to_book")

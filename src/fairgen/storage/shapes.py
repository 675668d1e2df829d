"""The way in to the readers of what people make up, for any kind whose files are grids."""

from fairgen.core.formats import Source, is_binary
from fairgen.storage.documents import Shape, is_json, shapes_in
from fairgen.storage.sheets import is_like_a_grid, is_small, read_sheet


def detect_shapes(source: Source) -> str:
    """What the input looks like, if `read_shapes` has a chance with it."""
    if is_json(source):
        return "JSON"
    is_text = not (is_binary(source) or source.text.lstrip().startswith("<"))
    return "a grid" if is_text and is_small(source) and is_like_a_grid(read_sheet(source)) else ""


def read_shapes(source: Source) -> list[Shape]:
    """Each `Table`, and each `ClueLists`."""
    return shapes_in(source) if is_json(source) else [read_sheet(source)]

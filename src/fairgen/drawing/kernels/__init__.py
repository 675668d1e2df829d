"""The compiled parts of drawing. Seeds rest on every choice that these make, so none may change."""

from fairgen.drawing.kernels.grids import cut_cages, fill_latin, move_borders, spread
from fairgen.drawing.kernels.lines import grow_inside, grow_network
from fairgen.jit import shuffle

__all__ = ["cut_cages", "fill_latin", "grow_inside", "grow_network", "move_borders", "shuffle", "spread"]

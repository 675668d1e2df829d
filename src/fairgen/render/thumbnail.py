"""A corner of a half-solved board, by which to recognise a kind."""

from itertools import chain

import numpy as np

from fairgen.core.board import UNKNOWN
from fairgen.core.parameters import sampler_from
from fairgen.core.places import places_of
from fairgen.core.rng import Rng
from fairgen.core.sampler import Kind
from fairgen.core.tidying import tidy
from fairgen.render.fonts import VIEWERS
from fairgen.render.layout import Layout
from fairgen.render.shapes import PAPER, Rect, Sheet

_CELL, _CELLS, _EDGE = 24, 4, 2


def thumbnail(kind: Kind) -> Sheet:
    sampler = sampler_from(kind, {}, next(iter(kind.presets), None))
    board = sampler.draw(Rng(0))
    rows, columns = np.indices(board.solution.shape)
    size = places_of(sampler.solver).size(board.solution.shape)
    rows, columns = rows // (len(rows) // size[0]), columns // (len(rows) // size[0])  # in squares
    known = np.where((rows + columns <= _CELLS) & (rows != 2 * columns - 1), board.solution, UNKNOWN)
    layout = Layout(tidy(sampler.scene(sampler.clues(board, known), known)), VIEWERS, type_size=0.72)
    margin = max(layout.margins[:2]) * _CELL + _EDGE
    side = margin + min(_CELLS, *layout.geometry.extent) * _CELL + _EDGE
    return Sheet(side, side, chain([Rect(0, 0, side, side, PAPER)], layout.shapes(margin, margin, _CELL, 1)))

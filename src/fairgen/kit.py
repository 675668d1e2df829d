"""Helpers for plugins. The built-in kinds write their rules, samplers and kernels with these too."""

from fairgen.core.abilities import HiddenNumbers
from fairgen.core.board import MAX_SIDE, Mask, cells_of, on_board, two_valued, undecided
from fairgen.core.edges import Edges
from fairgen.core.errors import fraction, one_of, whole_number
from fairgen.core.formats import (
    each_line,
    excerpt,
    first_line,
    is_binary,
    join_lines,
    located,
    parse_cells,
    parse_number,
)
from fairgen.core.levels import cumulative
from fairgen.core.parameters import share
from fairgen.core.places import Places, numeral, place
from fairgen.core.scene import Lattice
from fairgen.core.shortcuts import incremental, with_profile, with_seek
from fairgen.core.solver import Dear
from fairgen.core.stopping import spend
from fairgen.core.words import alternatives, counted
from fairgen.drawing.lines import draw_loop, draw_network
from fairgen.reasoning.formulas import Encodable, Formula
from fairgen.reasoning.solving import solved
from fairgen.storage.codecs import (
    grid_of,
    parse_id,
    parse_link,
    parse_short_link,
    spell_id,
    spell_link,
    spell_short_link,
)
from fairgen.storage.links import link_format
from fairgen.storage.record import parse_rows
from fairgen.storage.shapes.digits import digit_formats
from fairgen.storage.tatham import id_format

__all__ = [
    "MAX_SIDE",
    "Dear",
    "Edges",
    "Encodable",
    "Formula",
    "HiddenNumbers",
    "Lattice",
    "Mask",
    "Places",
    "alternatives",
    "cells_of",
    "counted",
    "cumulative",
    "digit_formats",
    "draw_loop",
    "draw_network",
    "each_line",
    "excerpt",
    "first_line",
    "fraction",
    "grid_of",
    "id_format",
    "incremental",
    "is_binary",
    "join_lines",
    "link_format",
    "located",
    "numeral",
    "on_board",
    "one_of",
    "parse_cells",
    "parse_id",
    "parse_link",
    "parse_number",
    "parse_rows",
    "parse_short_link",
    "place",
    "share",
    "solved",
    "spell_id",
    "spell_link",
    "spell_short_link",
    "spend",
    "two_valued",
    "undecided",
    "whole_number",
    "with_profile",
    "with_seek",
]

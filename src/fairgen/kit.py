"""Helpers for plugins. The built-in kinds write their rules, samplers and kernels with these too."""

from fairgen.core.abilities import HiddenNumbers
from fairgen.core.board import MAX_SIDE, Mask, two_valued, undecided
from fairgen.core.cells import beside, cells_by, cells_of, count_beside, on_board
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
from fairgen.core.parameters import check_sides, share, sizes
from fairgen.core.places import Places, numeral, place
from fairgen.core.rows import parse_rows
from fairgen.core.shortcuts import incremental, with_profile, with_seek
from fairgen.core.solver import Dear
from fairgen.core.stopping import spend
from fairgen.core.words import alternatives, counted
from fairgen.drawing.grids import draw_cages, draw_latin, draw_order, draw_walls
from fairgen.drawing.lines import draw_loop, draw_network
from fairgen.drawing.regions import draw_regions, fit_regions
from fairgen.reasoning.formulas import Encodable, Formula
from fairgen.reasoning.solving import solved
from fairgen.storage.numbers import number_formats
from fairgen.storage.peers.borders import (
    parse_id_regions,
    parse_link_regions,
    regions_of,
    spell_id_regions,
    spell_link_regions,
)
from fairgen.storage.peers.codecs import (
    parse_id,
    parse_link,
    spell_id,
    spell_link,
)
from fairgen.storage.peers.links import link_format
from fairgen.storage.peers.tatham import id_format
from fairgen.storage.shapes.digits import digit_formats
from fairgen.storage.shapes.letters import letter_format

__all__ = [
    "MAX_SIDE",
    "Dear",
    "Edges",
    "Encodable",
    "Formula",
    "HiddenNumbers",
    "Mask",
    "Places",
    "alternatives",
    "beside",
    "cells_by",
    "cells_of",
    "check_sides",
    "count_beside",
    "counted",
    "cumulative",
    "digit_formats",
    "draw_cages",
    "draw_latin",
    "draw_loop",
    "draw_network",
    "draw_order",
    "draw_regions",
    "draw_walls",
    "each_line",
    "excerpt",
    "first_line",
    "fit_regions",
    "fraction",
    "id_format",
    "incremental",
    "is_binary",
    "join_lines",
    "letter_format",
    "link_format",
    "located",
    "number_formats",
    "numeral",
    "on_board",
    "one_of",
    "parse_cells",
    "parse_id",
    "parse_id_regions",
    "parse_link",
    "parse_link_regions",
    "parse_number",
    "parse_rows",
    "place",
    "regions_of",
    "share",
    "sizes",
    "solved",
    "spell_id",
    "spell_id_regions",
    "spell_link",
    "spell_link_regions",
    "spend",
    "two_valued",
    "undecided",
    "whole_number",
    "with_profile",
    "with_seek",
]

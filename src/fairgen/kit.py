"""Helpers for plugins. The built-in kinds write their rules, samplers and kernels with these too."""

from fairgen.core.board import MAX_SIDE, Mask, cells_of, on_board, two_valued, undecided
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
from fairgen.core.parameters import share
from fairgen.core.shortcuts import incremental, with_profile, with_seek
from fairgen.core.solver import Dear
from fairgen.core.stopping import spend
from fairgen.core.words import alternatives, counted
from fairgen.reasoning.formulas import Encodable, Formula
from fairgen.reasoning.solving import solved
from fairgen.storage.record import parse_rows

__all__ = [
    "MAX_SIDE",
    "Dear",
    "Encodable",
    "Formula",
    "Mask",
    "alternatives",
    "cells_of",
    "counted",
    "each_line",
    "excerpt",
    "first_line",
    "fraction",
    "incremental",
    "is_binary",
    "join_lines",
    "located",
    "on_board",
    "one_of",
    "parse_cells",
    "parse_number",
    "parse_rows",
    "share",
    "solved",
    "spend",
    "two_valued",
    "undecided",
    "whole_number",
    "with_profile",
    "with_seek",
]

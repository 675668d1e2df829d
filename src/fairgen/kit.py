"""Helpers for plugins. The built-in kinds use nothing of fairgen but this, `fairgen` and `fairgen.jit`."""

from fairgen.core.board import MAX_SIDE, Mask, cells_of, on_board, two_valued, undecided
from fairgen.core.errors import fraction, needs_extra, one_of, whole_number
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
from fairgen.core.levels import Dear, choose_level, cost_of, plain_levels, try_dear_levels
from fairgen.core.options import sampler_from
from fairgen.core.params import share
from fairgen.core.puzzle import HasPuzzle, as_puzzle
from fairgen.core.sampler import with_seek
from fairgen.core.solver import incremental
from fairgen.core.stopping import OutOfWork, spend
from fairgen.core.words import alternatives, counted
from fairgen.generating.fallback import Shortfall, fall_back
from fairgen.generating.request import MOST_ATTEMPTS
from fairgen.generating.settings import Settings
from fairgen.reasoning.checks import require_start
from fairgen.reasoning.exact import certain
from fairgen.reasoning.formulas import Encodable, Formula
from fairgen.reasoning.hints import real_position
from fairgen.reasoning.profiles import with_profile
from fairgen.reasoning.sat import require_exact
from fairgen.reasoning.solving import solved
from fairgen.reasoning.verdicts import verdict_on
from fairgen.storage.record import board_fields, parse_rows
from fairgen.storage.shapes import detect_shapes, read_shapes
from fairgen.storage.sheets import credit_in
from fairgen.storage.tables import BLANKS, MINES, ClueLists, Table
from fairgen.storage.tatham import is_tatham_save, read_tatham_save, tatham_id
from fairgen.storage.writing import puzzle_record

__all__ = [
    "BLANKS",
    "MAX_SIDE",
    "MINES",
    "MOST_ATTEMPTS",
    "ClueLists",
    "Dear",
    "Encodable",
    "Formula",
    "HasPuzzle",
    "Mask",
    "OutOfWork",
    "Settings",
    "Shortfall",
    "Table",
    "alternatives",
    "as_puzzle",
    "board_fields",
    "cells_of",
    "certain",
    "choose_level",
    "cost_of",
    "counted",
    "credit_in",
    "detect_shapes",
    "each_line",
    "excerpt",
    "fall_back",
    "first_line",
    "fraction",
    "incremental",
    "is_binary",
    "is_tatham_save",
    "join_lines",
    "located",
    "needs_extra",
    "on_board",
    "one_of",
    "parse_cells",
    "parse_number",
    "parse_rows",
    "plain_levels",
    "puzzle_record",
    "read_shapes",
    "read_tatham_save",
    "real_position",
    "require_exact",
    "require_start",
    "sampler_from",
    "share",
    "solved",
    "spend",
    "tatham_id",
    "try_dear_levels",
    "two_valued",
    "undecided",
    "verdict_on",
    "whole_number",
    "with_profile",
    "with_seek",
]

"""A small sampler of every kind, none of them square where it can be otherwise."""

import fairgen

_PARAMS = {
    "bridges": {"width": 7, "height": 5},
    "calcudoku": {"size": 5},
    "colour-nonogram": {"width": 7, "height": 5},
    "hex-minesweeper": {"width": 9, "height": 6, "mines": 9},
    "light-up": {"width": 7, "height": 5},
    "minesweeper": {"width": 9, "height": 6, "mines": 9},
    "nonogram": {"width": 7, "height": 5},
    "queens": {"size": 6},
    "slitherlink": {"width": 4, "height": 3},
    "star-battle": {"size": 9, "stars": 2},
    "sudoku": {"size": 6},
    "wrap-minesweeper": {"width": 9, "height": 6, "mines": 9},
}
SAMPLERS = {name: fairgen.load(name)(**_PARAMS[name]) for name in fairgen.installed()}

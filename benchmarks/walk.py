"""Can the walk's boards be told from rejection's?"""

import numpy as np

import fairgen
from fairgen.puzzles.minesweeper import Minesweeper

TRAITS = ("side-by-side mine pairs", "border mines", "3bv")


def traits(sampler, boards, **settings):
    rows = []
    for result in fairgen.generate_many(sampler, boards, seed=f"traits {settings}", **settings):
        mines = result.board.solution.astype(int)
        pairs = (mines[1:] & mines[:-1]).sum() + (mines[:, 1:] & mines[:, :-1]).sum()
        rows.append((pairs, mines.sum() - mines[1:-1, 1:-1].sum(), result.metrics["3bv"]))
    return np.array(rows)


def differences(sampler, boards):
    """For each trait: rejection's mean and deviation, the walk's mean, and their gap in deviations."""
    truth, walked = traits(sampler, boards), traits(sampler, boards, method="walk").mean(axis=0)
    mean, deviation = truth.mean(axis=0), truth.std(axis=0)
    return dict(
        zip(TRAITS, zip(mean, deviation, walked, (walked - mean) / deviation, strict=True), strict=True)
    )


def measure():
    yield "Trait at 30x16/115, 2,000 boards a side", "Rejection", "Deviation", "Walk", "Gap in deviations"
    for trait, (*figures, gap) in differences(Minesweeper(30, 16, 115), 2000).items():
        yield trait, *(f"{figure:.2f}" for figure in figures), f"{gap:+.3f}"
    for mix in 0, 1700, 20_000:
        pairs = traits(Minesweeper(30, 16, 170), 200, method="walk", mix=mix)[:, 0]
        yield (
            f"pairs at 30x16/170, `--mix {mix}`, 200 boards",
            "",
            f"{pairs.std():.2f}",
            f"{pairs.mean():.2f}",
            "",
        )

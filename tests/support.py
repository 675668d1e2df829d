"""What several test files share."""

import json
import math
import os
import subprocess
import sys
import time
import warnings
from collections import Counter
from pathlib import Path
from statistics import NormalDist

import numpy as np

import fairgen
from fairgen import FallbackWarning

ROOT = Path(__file__).resolve().parents[1]
FAIRGEN = [sys.executable, "-m", "fairgen"]


def grid(text, symbols):
    """Rows with spaces between them; `?` is unknown."""
    return np.array([[symbols.find(char) for char in row] for row in text.split()], np.int8)


def quietly(sampler, **settings):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FallbackWarning)
        return fairgen.generate(sampler, **settings)


def records_in(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def is_before_1_2(golden):
    """Whether this golden record may be of an example that a built-in kind has since taken the name of."""
    return not golden["seed"].startswith("1.2 ")


def on_keys_of(stored, found):
    """JSON data less the keys that `stored` lacks, which a later release is free to add."""
    if isinstance(stored, dict) and isinstance(found, dict):
        return {key: on_keys_of(stored[key], found[key]) for key in stored if key in found}
    if isinstance(stored, list) and isinstance(found, list) and len(stored) == len(found):
        return list(map(on_keys_of, stored, found))
    return found


def is_uniform(items, kinds):
    """A chi-square test at the 0.1% level, with the Wilson-Hilferty critical value."""
    counts = Counter(items)
    assert set(counts) <= set(kinds)
    expected, freedom = counts.total() / len(kinds), len(kinds) - 1
    statistic = sum((counts[kind] - expected) ** 2 / expected for kind in kinds)
    spread = 2 / (9 * freedom)
    return statistic < freedom * (1 - spread + NormalDist().inv_cdf(0.999) * math.sqrt(spread)) ** 3


def near_rate(accepted, samples, percent, reference_samples):
    """Within four standard errors of a published figure, allowing for its own error and its rounding."""
    rate = float(percent) / 100
    rounding = 0.005 * 10 ** -len(percent.partition(".")[2]) if rate else 0
    error = math.sqrt(max(rate * (1 - rate), 1 / reference_samples) * (1 / samples + 1 / reference_samples))
    return abs(accepted / samples - rate) <= 4 * error + rounding


def python(code, cwd=None, **environment):
    """What a fresh interpreter prints."""
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=cwd, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def wait_until(condition, seconds=120):
    """The limit only stops a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def moves_that_count(game, moves):
    """Those that change what a player sees. Up to 1.1, a game also recorded the others."""

    def seen():
        return game.state, game.flags, game.view.numbers.tolist()

    kept = []
    for move in moves:
        before = seen()
        game.play(*move)
        kept += [move] * (seen() != before)
    return kept

"""Kernels give the same results interpreted, compiled, and switching from one to the other."""

import math
from contextlib import contextmanager
from itertools import count
from tempfile import TemporaryDirectory

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fairgen
from fairgen import Rng
from fairgen.jit import interpreter, switch
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import ColourNonogram, Nonogram
from tests.conftest import interpret_for
from tests.puzzles.minesweeper.test_solver import samplers
from tests.support import ROOT, python, quietly

pytestmark = pytest.mark.compiled

REQUESTS = [
    (Minesweeper.preset("expert"), {}),
    (Minesweeper(33, 17, 90, (0, 32)), {"level": "advanced"}),
    (Minesweeper(9, 7, 12), {"min_level": "advanced", "bands": {"3bv": (15, None)}}),
    (Minesweeper(8, 7, 26), {"attempts": 60}),
    (Minesweeper(12, 9, 35), {"method": "walk", "mix": 10}),
    (Minesweeper(12, 9, 70), {"method": "walk", "attempts": 30}),
    (Nonogram(17, 12, 0.45), {}),
    (Nonogram(66, 3, 0.7, "noise"), {"level": "overlap"}),
    (Nonogram(14, 12, 0.25, "noise"), {"attempts": 12}),
    (Nonogram(10, 8, 0.3, "noise"), {"method": "walk", "mix": 5}),
    (ColourNonogram(65, 4, 4), {}),
    (ColourNonogram(8, 6, 2, 0.3), {"min_level": "probe"}),
    (ColourNonogram(12, 9, 3, 0.25), {"method": "walk"}),
]


@contextmanager
def interpreting(ticks=math.inf):
    """As in a new process, with a clock that ticks whenever the interpreter looks at it."""
    with pytest.MonkeyPatch.context() as patch:
        clock = count().__next__
        patch.setattr(interpreter, "perf_counter", clock)
        interpret_for(ticks, patch)
        yield clock


@pytest.mark.parametrize(("sampler", "demands"), REQUESTS)
def test_a_record_is_the_same_wherever_the_switch_comes(sampler, demands):
    compiled = quietly(sampler, seed="switch", **demands).record()
    with interpreting() as clock:
        result = quietly(sampler, seed="switch", **demands)
        searching = clock()
        assert result.record() == compiled
    for share in 0.1, 0.4, 0.7:
        with interpreting(share * searching):
            result = quietly(sampler, seed="switch", **demands)
            assert switch._ration.seconds <= 0
            assert result.record() == compiled


SIDES = st.integers(1, 12) | st.sampled_from([31, 32, 33, 63, 64, 65, 128])
NONOGRAMS = st.builds(
    lambda long, short, flip, *rest: Nonogram(*((long, short) if flip else (short, long)), *rest),
    SIDES,
    st.integers(1, 18),
    st.booleans(),
    st.floats(0, 1),
    st.sampled_from(["smooth", "noise"]),
)


@settings(max_examples=40)
@given(samplers(st.integers(1, 62), st.integers(1, 30)) | NONOGRAMS, st.integers(0, 2**63 - 1), st.data())
def test_every_kernel_does_the_same_on_python_integers(sampler, key, data):
    level = data.draw(st.sampled_from(list(sampler.solver.levels)))

    def everything():
        board = sampler.draw(rng := Rng(key))
        known = sampler.judge(board, level)
        return (
            board,
            sampler.nudge(board, rng, known),
            rng.state,
            known.tolist(),
            sampler.measure(board),
            sampler.scan(key, range(3, 5), level, stop_at_fair=False).tolist(),
            sampler.seek_fair(key, range(3, 6), level),
            sampler._seek_each(np.array([key, 7]), 2, level),
            sampler.walk(board, key, range(2), level, climb=True),
            sampler.settle(fairgen.Puzzle(sampler, board).first_view(), level).tolist(),
        )

    with interpreting():
        interpreted = everything()
    assert interpreted == everything()


def test_short_commands_never_import_numba():
    code = """
import sys, fairgen
from fairgen.cli import main
from fairgen.jit import switch
switch._ration.seconds = 1000  # however slow this machine is
for kind in "minesweeper --preset expert --start 0,0", "nonogram --width 15 --fill 0.5 --style smooth":
    assert main(f"generate {kind} --seed 1 --out board.id --force".split()) == 0
    assert [main([command, "board.id"]) for command in ("check", "hint")] == [0, 0]
print({"numba"} & set(sys.modules))
"""
    with TemporaryDirectory() as folder:
        assert python(code, folder).endswith("set()")


def test_many_small_calls_reach_compiled_code():
    code = """
import sys, fairgen
from fairgen.puzzles.minesweeper import Minesweeper, sampler
for seed in range(20_000):
    fairgen.generate(Minesweeper(), seed=seed)
print(type(sampler.kernels.play).__module__.partition(".")[0])
"""
    assert python(code) == "numba"


RUN = """
import sys, fairgen
from fairgen.jit import switch
from fairgen.puzzles.minesweeper import Minesweeper
switch._ration.seconds = 1000  # however slow this machine is
print(fairgen.generate(Minesweeper(), seed=1).id, "numba" in sys.modules)
switch._RUN_BEGINS = 1000
print(fairgen.generate(Minesweeper(), seed=1).id, switch._ration.seconds > 0)
"""


def test_a_run_of_boards_soon_takes_kernels_from_the_cache_but_is_in_no_haste_to_compile(tmp_path):
    board = fairgen.generate(Minesweeper(), seed=1).id
    assert python(RUN).split() == [board, "False", board, "False"]
    assert python(RUN, NUMBA_CACHE_DIR=str(tmp_path)).split() == [board, "False", board, "True"]
    assert not any(tmp_path.rglob("*.nbc"))


def test_after_warm_up_a_game_never_meets_the_compiler_or_the_interpreter():
    code = """
import fairgen
from fairgen.jit import switch
from fairgen.puzzles.minesweeper import Game, Minesweeper, review
from numba.core.dispatcher import Dispatcher
expert = Minesweeper.preset("expert")
fairgen.warm_up(expert)
Dispatcher.compile = switch.interpret = None
for settings in {}, {"method": "walk"}, {"bands": {"3bv": (150, None)}, "min_level": "advanced"}:
    game = Game(expert, seed=1, **settings)
    game.open((0, 0))
    print(bool(game.hint()), review(game.puzzle, game.moves).fair, end=" ")
"""
    assert python(code) == " ".join(["True"] * 6)


EVERY_JOB = """
import fairgen, warnings
from fairgen.jit import switch
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import ColourNonogram, Nonogram
from numba.core.dispatcher import Dispatcher
from tests.support import quietly
sampler = {sampler}
{prelude}
for level, method in {jobs}:
    bands = {{"{metric}": (8, None)}} if method == "steer" else None
    quietly(sampler, seed=1, level=level, method=method, bands=bands, attempts=300).record()
    with warnings.catch_warnings(action="ignore"):
        list(fairgen.generate_many(sampler, 2, seed=1, level=level, attempts=3))
"""
HARD = {
    "Minesweeper(16, 12, 45)": ("3bv", "chain"),
    "Nonogram(12, 9, 0.4, 'noise')": ("sweeps", "probe"),
    "ColourNonogram(12, 9, 3, 0.3)": ("sweeps", "probe"),
}
METHODS = "reject", "walk", "steer"


@pytest.mark.parametrize("sampler", HARD)
def test_warm_up_covers_every_level_and_method(sampler):
    prelude = "fairgen.warm_up(sampler); Dispatcher.compile = switch.interpret = None"
    jobs = f"[(level, method) for level in sampler.solver.levels for method in {METHODS}]"
    code = EVERY_JOB.format(sampler=sampler, prelude=prelude, jobs=jobs, metric=HARD[sampler][0])
    assert python(f"{code}print(level, method)", ROOT) == f"{HARD[sampler][1]} steer"


@pytest.mark.slow
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("sampler", HARD)
def test_any_method_can_be_the_first_to_compile_the_top_level(sampler, method, tmp_path):
    metric, level = HARD[sampler]
    prelude = "switch.compile_from_now_on()"
    code = EVERY_JOB.format(sampler=sampler, prelude=prelude, jobs=[(level, method)], metric=metric)
    python(code, ROOT, NUMBA_CACHE_DIR=str(tmp_path))
    assert any(tmp_path.rglob("*.nbc"))


LONG_JOB = """
import sys
from fairgen.cli import main
from fairgen.jit import below, kernel, stream, switch
switch._ration.seconds = 0.001
sys.stderr = sys.stdout
main("generate minesweeper --preset expert --seed 1 --count 3 --jobs 2 --format id".split())
main("generate nonogram --seed 1 --method walk --format id".split())
print(kernel(lambda: below(stream(2**63 - 1, 7), 1000)[1])())
"""


@pytest.mark.parametrize("how", ["turned off", "missing", "broken"])
def test_everything_works_without_numba_with_at_most_one_notice(how, tmp_path):
    errors = {
        "missing": "ModuleNotFoundError('no numba')",
        "broken": "OSError('libllvmlite.so\\nis damaged')",
    }
    if how in errors:
        (tmp_path / "numba.py").write_text(f"raise {errors[how]}")
    lines = python(LONG_JOB, tmp_path, NUMBA_DISABLE_JIT=str(int(how == "turned off"))).splitlines()
    results = (
        *fairgen.generate_many(Minesweeper.preset("expert"), 3, seed=1),
        fairgen.generate(Nonogram(), seed=1, method="walk"),
    )
    notices = [line for line in lines if line.startswith("numba does not import")]
    assert lines == [*notices, *(result.id for result in results), str(Rng(2**63 - 1, 7).below(1000))]
    assert len(notices) == (how != "turned off")


def test_without_numba_a_time_limit_is_looked_at_after_every_attempt():
    code = """
import fairgen, warnings
from fairgen.puzzles.minesweeper import Minesweeper
warnings.simplefilter("ignore")
print(fairgen.generate(Minesweeper(30, 16, 170), timeout=1e-9).attempts)
"""
    assert python(code, NUMBA_DISABLE_JIT="1") == "1"

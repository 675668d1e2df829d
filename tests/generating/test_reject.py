"""Seeking, which passes over some candidates unplayed, changes no result."""

from dataclasses import dataclass
from datetime import date, timedelta
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fairgen
from fairgen import Rng
from fairgen.generating.seeds import make_key
from fairgen.puzzles import minesweeper
from fairgen.puzzles.minesweeper import Minesweeper
from fairgen.puzzles.nonogram import Nonogram
from tests.jit.test_switch import NONOGRAMS
from tests.puzzles.minesweeper.test_solver import samplers
from tests.support import quietly

pytestmark = pytest.mark.compiled


def fair_attempts(sampler, key, attempts, level):
    """By seeking again and again."""
    while found := sampler.seek_fair(key, attempts, level):
        assert found[1] == sampler.draw(Rng(key, found[0]))
        yield found[0]
        attempts = range(found[0] + 1, attempts.stop)


@given(samplers(st.integers(1, 62), st.integers(1, 30)) | NONOGRAMS, st.integers(0, 2**63 - 1), st.data())
def test_seeking_finds_every_fair_candidate_and_no_other(sampler, key, data):
    level = data.draw(st.sampled_from(list(sampler.solver.levels)))
    counts = sampler.scan(key, range(300), level, stop_at_fair=False)
    assert list(fair_attempts(sampler, key, range(300), level)) == (counts == 0).nonzero()[0].tolist()


@pytest.mark.parametrize(
    "sampler",
    [Minesweeper(5, 4, 5, (0, 0)), Minesweeper(61, 29, 280), Nonogram(5, 4, 0.4, "noise"), Nonogram(33, 21)],
)
def test_seeking_loses_none_of_thousands_of_fair_candidates(sampler):
    level = list(sampler.solver.levels)[-1]
    fair = (sampler.scan(1, range(20_000), level, stop_at_fair=False) == 0).nonzero()[0].tolist()
    assert list(fair_attempts(sampler, 1, range(20_000), level)) == fair
    assert 2000 < len(fair) < 19_000


@pytest.mark.parametrize("sampler", [Minesweeper(9, 8, 25), Nonogram(20, 18, 0.38, "noise")])
@pytest.mark.parametrize("attempts", [2, 50, 400])
def test_the_best_candidate_wins_whether_seeking_or_scanning_met_it(sampler, attempts, monkeypatch):
    monkeypatch.setattr("fairgen.generating.settings._first_chunk", lambda *_: 3)
    for seed in map(str, range(40)):
        result, key = quietly(sampler, seed=seed, attempts=attempts), make_key(sampler, seed)
        counts = sampler.scan(key, range(attempts), result.level, stop_at_fair=False)
        assert (result.board, result.undecided) == (
            sampler.draw(Rng(key, int(counts.argmin()))),
            counts.min(),
        )
        assert result.attempts == (counts.argmin() + 1 if result.fair else attempts)


@dataclass(frozen=True)
class Mirrored(Minesweeper):
    def draw(self, rng):
        board = super().draw(rng)
        return fairgen.Board(board.solution[:, ::-1], board.given)


@pytest.mark.compiled
@pytest.mark.filterwarnings("ignore::fairgen.FallbackWarning")
@pytest.mark.parametrize(
    ("sampler", "settings"),
    [
        (Minesweeper(9, 7, 10), {"seed": "\ud800é"}),
        (Minesweeper(9, 7, 10), {"daily": "2020-02-20"}),
        (Minesweeper(11, 7, 22), {"seed": 1, "level": "chain"}),
        (Minesweeper(11, 7, 24), {"seed": 1, "attempts": 40}),  # so that some fall back
        (Minesweeper(16, 9, 43), {"seed": 1}),  # so that some outlast the first chunk
        (Mirrored(9, 7, 10), {"seed": 1}),
        (Nonogram(12, 7, 0.4, "noise"), {"seed": 1}),
        (Nonogram(12, 7, 0.4, "noise"), {"seed": 1, "level": "probe"}),
        (Nonogram(66, 3), {"seed": 1}),
    ],
)
def test_a_batch_holds_the_results_that_come_one_at_a_time(sampler, settings, monkeypatch):
    monkeypatch.setenv("FAIRGEN_SECRET", "secret")
    for index, result in enumerate(fairgen.generate_many(sampler, 30, **settings)):
        own = {"daily": date(2020, 2, 20) + timedelta(index)} if "daily" in settings else {"index": index}
        assert result == fairgen.generate(sampler, **settings | own)
        with pytest.raises(ValueError, match="WRITEABLE"):
            result.board.solution.setflags(write=True)


@pytest.mark.compiled
def test_a_run_makes_one_kernel_call_for_a_batch(monkeypatch):
    monkeypatch.setattr("fairgen.generating.workers.pools.perf_counter", lambda: 0)
    monkeypatch.setattr(minesweeper.sampler, "kernels", kernels := Mock(wraps=minesweeper.sampler.kernels))
    assert len(set(fairgen.generate_many(Minesweeper(), 1000, seed=1))) == 1000
    assert [name for name, *_ in kernels.method_calls] == ["seek_each"] * 14

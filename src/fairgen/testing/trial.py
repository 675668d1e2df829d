"""The boards that a plugin is tried on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from fairgen.core.abilities import Diggable, pieces_of, without
from fairgen.core.board import Board, Grid
from fairgen.core.replay import Replay
from fairgen.core.rng import Rng
from fairgen.core.sampler import Sampler
from fairgen.generating.methods import find
from fairgen.generating.seeds import Origin, make_key
from fairgen.generating.settings import make_request

_MOST_JUDGED = 5000


@dataclass
class Trial:
    sampler: Sampler
    samples: int

    @cached_property
    def key(self) -> int:
        return make_key(self.sampler, "check_plugin")

    @cached_property
    def candidates(self) -> list[Board]:
        return self.draw_with(self.sampler)

    @cached_property
    def dug(self) -> list[Board]:
        """Some fair boards, if the kind digs. What it draws may leave the rules nothing to do."""
        if not isinstance(self.sampler, Diggable):
            return []
        request = make_request(self.sampler, self.last_level, method="dig", attempts=_MOST_JUDGED)
        results = (find(request, Origin("check_plugin", index)) for index in range(self.samples // 3 + 1))
        return [result.board for result in results if not result.missed]

    @cached_property
    def boards(self) -> list[Board]:
        """The candidates, then each dug board, then each of those with a piece too few."""
        stuck = [
            without(self.sampler, board, piece)
            for board in self.dug
            for piece in pieces_of(self.sampler, board)[:1]
        ]
        return [*self.candidates, *self.dug, *stuck]

    @cached_property
    def replays(self) -> dict[str, list[Replay]]:
        """A finished one for each level and board."""
        return {
            level: [Replay(self.sampler, board, rules).finish() for board in self.boards]
            for level, rules in self.levels.items()
        }

    @cached_property
    def outcomes(self) -> dict[str, list[Grid]]:
        """Where the rules stop in each."""
        return {level: [each.known for each in replays] for level, replays in self.replays.items()}

    @property
    def levels(self) -> Mapping[str, Sequence[str]]:
        return self.sampler.solver.levels

    @property
    def last_level(self) -> str:
        return list(self.levels)[-1]

    def draw_with(self, sampler: Sampler) -> list[Board]:
        return [sampler.draw(Rng(self.key, attempt)) for attempt in range(self.samples)]

    def replay(self, board: Board, rules: Sequence[str]) -> Grid:
        return Replay(self.sampler, board, rules).finish().known

"""What a record says beyond its board: which of those keys are still true, and what to call the lost ones."""

from typing import Any

from fairgen.core.dailies import HIDDEN_SEED, stand_in
from fairgen.core.formats import excerpt
from fairgen.core.puzzle import CREDITS, Puzzle
from fairgen.core.shortcuts import has
from fairgen.reasoning.assessment import fair_starts
from fairgen.reasoning.explanations import profile_of

_OF_THE_BOARD = {"format", "puzzle", "id", "params", "solution", "given", "extras", "clues", "credits"}
_JUDGED = {"level", "fair", "undecided", "missed", "needs", "metrics", "profile"}
_OF_THE_SEARCH = {"seed", "index", "method", "request", "attempts"}
_OF_THE_PLAY = {"moves", "began"}
_WORDS = {"seed": "the seed", "starts": "the list of starts", "moves": "the moves", "changes": "the changes"}


def kept_keys(puzzle: Puzzle, judged: dict[str, Any]) -> dict[str, Any]:
    """The record that was just `judged`, with all that is still true of the one that was read, in order."""
    if puzzle._stored is None or puzzle.board is None:
        return judged
    sampler, board, level = puzzle.sampler, puzzle.board, judged["level"]
    stored, untrue = puzzle._stored.keys, _untrue(puzzle)
    kept = {key: value for key, value in stored.items() if key not in untrue}
    record = {key: judged[key] for key in ("format", "puzzle", "id")} | kept | judged
    if puzzle._stored.is_a_save and "began" in kept:
        record["given"] = stored.get("given", [])  # it has every open cell
    if "credits" in kept:
        others = {name: text for name, text in stored["credits"].items() if name not in CREDITS}
        record["credits"] = {**puzzle.credits, **others}
    if "profile" in kept:
        record["profile"] = dict(profile_of(sampler, board, level)[1])
    if "starts" in kept and has(sampler, "starts"):
        record["starts"] = [list(cell) for cell in fair_starts(sampler, board, level)]
    return record | origin_of(puzzle)


def origin_of(puzzle: Puzzle, *, for_task: bool = False) -> dict[str, Any]:
    """The seed and the index in its record, if they still give its board."""
    stored = puzzle._stored.keys if puzzle._stored and "seed" not in _untrue(puzzle, for_task) else {}
    origin = {key: stored[key] for key in ("seed", "index") if key in stored}
    if HIDDEN_SEED.fullmatch(origin.get("seed") or ""):  # as 1.0 wrote it
        origin["seed"] = stand_in(origin["seed"], puzzle.sampler)
    return origin


def lost_keys(puzzle: Puzzle, *, as_record: bool) -> dict[str, str]:
    """Those that could not be worked out again from the board, each in words."""
    stored = puzzle._stored.keys if puzzle._stored else {}
    lost = _untrue(puzzle) if as_record else stored.keys()
    implied = (_OF_THE_BOARD | _JUDGED | _OF_THE_SEARCH | _OF_THE_PLAY) - _WORDS.keys()
    return {
        key: _WORDS.get(key, f"the key {excerpt(key)}") + " of another start or level" * as_record
        for key, value in stored.items()
        if key in lost and key not in implied and value not in (None, [])
    }


def _untrue(puzzle: Puzzle, for_task: bool = False) -> set[str]:
    """A seed gives its board only at its own level, and moves were made from their own start."""
    if puzzle._stored is None:
        return set()
    if puzzle.board != puzzle._stored.board:
        return {*_OF_THE_SEARCH, *_OF_THE_PLAY, "changes"}
    if puzzle._stored.is_a_task:  # which does not say at what level it was made
        return set() if for_task else _OF_THE_SEARCH
    return set() if puzzle._stored.keys.get("level") in (None, puzzle.level) else _OF_THE_SEARCH

"""Puzzles that exist already, streamed into a file of tasks."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from fairgen.core.puzzle import HasPuzzle, Puzzle, as_puzzle
from fairgen.generating.packs.file import PackFile, open_pack
from fairgen.generating.packs.lines import LONGEST_TASK, lines_in
from fairgen.generating.packs.packing import Pack
from fairgen.generating.packs.resuming import misfit
from fairgen.generating.workers.chunks import in_parcels
from fairgen.generating.workers.team import start_workers
from fairgen.storage.tasks import task_of, to_task
from fairgen.storage.writing import json_line

_BATCH = 100


def write_tasks(
    path: str | os.PathLike[str] | BinaryIO,
    puzzles: Iterable[Puzzle | HasPuzzle],
    *,
    resume: bool = False,
    force: bool = False,
    jobs: int | None = None,
    executor: Executor | None = None,
) -> Pack:
    """Stream `to_task` of each puzzle to a file, as `write_pack` does with boards that it makes.

    `resume` carries on a file that holds the tasks of the first of these puzzles.
    """
    left: Iterator[Puzzle | HasPuzzle] = iter(puzzles if isinstance(puzzles, Iterable) else [puzzles])
    with open_pack(path, force, resume) as pack:
        resumed = 0
        if resume and isinstance(pack, PackFile) and pack.resumable():
            resumed, left = _take_up(pack, pack.resumable()[0], left)
        boards = resumed
        if first := list(islice(left, 1)):
            batches = chain([first], iter(lambda: list(islice(left, _BATCH)), []))
            team = start_workers(as_puzzle(first[0]).sampler, jobs, executor, mostly_python=True)
            with team as workers, closing(in_parcels(_lines, batches, workers)) as parcels:
                for lines in parcels:
                    boards += len(lines)
                    for line in lines:
                        pack.append(line)
                    pack.flush()
        if boards:
            pack.finish()
    return Pack(boards, 0, resumed)


def _take_up(
    pack: PackFile, path: Path, puzzles: Iterator[Puzzle | HasPuzzle]
) -> tuple[int, Iterator[Puzzle | HasPuzzle]]:
    """Check each line against its puzzle. Returns how many are whole, and the puzzles that are left."""
    file, done, size, newline = pack.reopen(path), 0, 0, b"\n"
    for line in lines_in(file, LONGEST_TASK):
        if (puzzle := next(puzzles, None)) is None:
            raise line.refusal("is one more than there are puzzles")
        if line.is_torn:
            if not json_line(to_task(puzzle)).startswith(line.text):
                raise line.refusal("is not a task of these puzzles, nor the torn beginning of one")
            puzzles = chain([puzzle], puzzles)
        elif key := misfit(line.data, task_of(puzzle, with_steps=False)):
            raise line.refusal(f"is not the task of puzzle {done + 1:,}: its {key!r} differs")
        else:
            done, size, newline = done + 1, line.end, line.newline
    pack.carry_on(path, file, size, newline)
    return done, puzzles


def _lines(puzzles: list[Puzzle | HasPuzzle]) -> list[bytes]:
    return [json_line(to_task(each)) for each in puzzles]

"""`fairgen convert`."""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import Annotated

import fairgen
from fairgen import InputError, Puzzle
from fairgen.cli import console, flags
from fairgen.cli.inputs import Loader, expand
from fairgen.cli.output import Output, choose_format, resumable
from fairgen.core.puzzle import as_puzzle
from fairgen.core.replay import exhaust
from fairgen.generating.packs.file import would_replace
from fairgen.reasoning.assessment import Assessment
from fairgen.reasoning.solving import solved
from fairgen.tasks.task import Task, require_fair

_TO = flags.flag("NAME", "See `fairgen list`. By default, as --out suggests.", "--to", "--format")


def convert(
    inputs: flags.Inputs,
    to: Annotated[str | None, _TO] = None,
    out: flags.Out = None,
    solution: flags.Solution = False,
    start: flags.Start = None,
    level: flags.JudgingLevel = None,
    kinds: flags.Kinds = None,
    filled: flags.Filled = None,
    rows: flags.Rows = None,
    mines: flags.Mines = None,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
    resume: flags.Resume = False,
    force: flags.Force = False,
) -> int:
    """Write puzzles in another format, as pictures or as tasks."""
    if to is None and (out is None or out.is_dir()):
        raise InputError("say which format to write, with --to")
    loader = Loader(kinds, start, filled=filled, rows=rows, mines=mines)
    inputs, missed = expand(inputs), False
    is_pack = to == "task" and not (out and out.is_dir())
    if (jobs or scheduler or resume) and not is_pack:
        raise InputError("--jobs, --scheduler and --resume are for one file of tasks: give --to task")
    with Output(None if is_pack else out, force, solution) as output:

        def taken() -> Iterator[Puzzle]:
            """Each puzzle that can be written. Unless it is for a pack of tasks, it has been."""
            nonlocal missed
            for loaded in loader.each(inputs):
                with loader.guard(loaded.puzzle):
                    each = as_puzzle(loaded.puzzle, level)
                    target = choose_format(type(each.sampler), to, out, solution)
                    output.expect(target, len(inputs))
                    if is_pack:
                        require_fair(each)
                        Task(solved(each))  # whatever else is wrong shows here, under its name
                        output.warn_of_losses(each, target, loaded.stem)
                    else:
                        output.send(each, target, loaded.stem)
                    missed |= _falls_short(each, is_our_start=start is not None)
                    yield each
            if loader.failed and (replaces_a_pack or output.replaces_a_file):
                raise InputError(f"{out} was not replaced, since puzzles would be missing from it")

        replaces_a_pack = is_pack and out is not None and would_replace(out, force)
        if is_pack:
            with flags.workers(jobs, scheduler) as workers, resumable(out) if out else nullcontext():
                where = out or console.standard_output().buffer
                fairgen.write_tasks(where, taken(), resume=resume, force=force, **workers)
        else:
            exhaust(taken())
    return console.BAD_INPUT if loader.failed else console.MISSED if missed else 0


def _falls_short(puzzle: Puzzle, is_our_start: bool) -> bool:
    """Say what must be said of it. An unfair one counts only if that is our doing."""
    verdict = (assessment := Assessment(puzzle)).verdict()
    console.say_verdict(puzzle.source, verdict)
    if not verdict.fair and (deeper := assessment.verdict(dear=True)).fair:
        console.notice(f"{puzzle.source}: it is fair with --level {deeper.level}.")
    return bool(verdict.demands) or ((is_our_start or "fair" in puzzle.missed) and not verdict.fair)

"""`fairgen generate`."""

import warnings
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import fairgen
from fairgen import FallbackError, FallbackWarning, Format, InputError, Pack, Result
from fairgen.cli import console, flags
from fairgen.cli.flags import flag, switch
from fairgen.cli.kinds import Choice
from fairgen.cli.output import Output, choose_format, resumable
from fairgen.core.dailies import DAILY_PREFIX
from fairgen.core.words import counted
from fairgen.generating.seeds import parse_day
from fairgen.render.formats import as_text
from fairgen.storage.writing import TASK, json_line

_RAMP = "Spread --count boards evenly over these values of a metric or a rule. It steers by default."
_DISTINCT = "Leave out repeats, even mirrored or turned, and go on until --count."


def generate(
    choice: Choice,
    seed: flags.Seed = None,
    daily: Annotated[str | None, flag("DATE", "The board for YYYY-MM-DD, or today.")] = None,
    zone: Annotated[str | None, flag("NAME", "Whose today, if not UTC's: Asia/Tokyo.")] = None,
    grade: flags.Grade = None,
    level: flags.Level = None,
    min_level: flags.MinLevel = None,
    bands: flags.Bands = None,
    ramp: Annotated[list[str] | None, flag("NAME=FROM:TO", _RAMP)] = None,
    method: flags.Method = None,
    mix: Annotated[int | None, flag("N", "The mixing steps of a walk.")] = None,
    attempts: flags.Attempts = None,
    timeout: Annotated[float | None, flag("SECONDS", "A time limit for each board.")] = None,
    strict: flags.Strict = False,
    count: Annotated[int | None, flag("N", "How many boards, or days.  [default: 1]")] = None,
    distinct: Annotated[bool, switch("--distinct", _DISTINCT)] = False,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
    format: flags.FormatName = None,
    solution: flags.Solution = False,
    out: flags.Out = None,
    resume: flags.Resume = False,
    force: flags.Force = False,
) -> int:
    """Make fair boards."""
    if ramp and count is None:
        raise InputError("--ramp spreads its values over a run of boards: say how many, with --count")
    if zone and daily is None:
        raise InputError("--zone only applies to --daily")
    sampler, target = choice.sampler(), choose_format(choice.kind, format, out, solution)
    is_pack = (target is TASK or target.name == "json") and out is not None and not out.is_dir()
    if resume and not is_pack:
        raise InputError("--resume carries on a pack: give --out FILE.jsonl")

    asked: dict[str, Any] = {"seed": seed, "daily": None if daily is None else parse_day(daily, zone)}
    asked |= {"level": level, "min_level": min_level, "bands": flags.parse_bands(bands), "method": method}
    asked |= {"mix": mix, "attempts": attempts, "timeout": timeout, "strict": strict, "grade": grade}
    run: dict[str, Any] = {"count": 1 if count is None else count, "ramp": flags.parse_ramps(ramp)}
    run["distinct"] = distinct
    with flags.workers(jobs, scheduler) as workers, console.bar("the search") as searching:
        if out is not None and is_pack:
            run |= {"format": target.name, "resume": resume, "force": force, "board_progress": searching}
            return _write_pack(out, sampler, **run, **asked, **workers)
        if out is None and target is TASK:
            stream = console.standard_output().buffer
            pack = fairgen.write_pack(stream, sampler, format="task", **run, **asked, **workers)
            return _code(pack, run["count"])
        with Output(out, force, solution) as output:
            output.expect(target, run["count"])
            if count in (None, 1) and not ramp:
                results = [fairgen.generate(sampler, **asked, **workers, progress=searching)]
                return _send_all(results, 1, output, target, solution)
            with closing(fairgen.generate_many(sampler, **run, **asked, **workers)) as many:
                return _send_all(many, run["count"], output, target, solution)


def _send_all(results: Iterable[Result], count: int, output: Output, target: Format, solution: bool) -> int:
    boards = fallbacks = 0
    for result in results:
        boards += 1
        if result.missed:  # the first is explained, and the rest are marked and counted
            warnings.filterwarnings("ignore", "The (budget|time) ran out", FallbackWarning)
            fallbacks += 1
        if target is TASK and not result.fair:
            raise FallbackError("only a fair board makes a task", result)
        if target.name == "text":  # these say more of a result than of a bare puzzle
            output.put(as_text(result, solution), target, _name(result, count))
        elif target is TASK or target.name == "json":
            data = fairgen.to_task(result) if target is TASK else result.record()
            output.put(json_line(data), target, _name(result, count))
        else:
            output.send(result.puzzle, target, _name(result, count))
    if fallbacks and count > 1:
        console.notice(f"Made {counted(boards, 'board')}. Fallbacks: {fallbacks:,}.")
    return _code(Pack(boards, fallbacks, 0), count)


def _write_pack(path: Path, sampler: Any, **arguments: Any) -> int:
    with resumable(path), console.bar("boards") as show:
        pack = fairgen.write_pack(path, sampler, **arguments, progress=show)
    kept = f", {pack.resumed:,} of them from before" if pack.resumed else ""
    console.notice(f"{path} holds {counted(pack.boards, 'board')}{kept}. Fallbacks: {pack.fallbacks:,}.")
    return _code(pack, arguments["count"])


def _code(pack: Pack, count: int) -> int:
    return console.MISSED if pack.fallbacks or pack.boards < count else 0


def _name(result: Result, count: int) -> str:
    is_daily = result.seed.startswith(DAILY_PREFIX) and not result.index
    label = result.seed.split(":")[1] if is_daily else str(result.index).zfill(len(str(count - 1)))
    return f"{result.sampler.name}-{label}"

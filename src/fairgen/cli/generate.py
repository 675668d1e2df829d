"""`fairgen generate`."""

import errno
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

from rich.text import Text
from typer import Option

from fairgen.cli import console
from fairgen.cli import options as shared
from fairgen.cli.kinds import Choice
from fairgen.cli.output import Output, as_text, choose_format
from fairgen.cli.signals import Terminated
from fairgen.core.errors import InputError
from fairgen.core.formats import Format
from fairgen.core.words import counted
from fairgen.generating.fallback import announce
from fairgen.generating.generation import run
from fairgen.generating.methods import DEFAULT_METHOD
from fairgen.generating.packing import fill_pack
from fairgen.generating.request import MOST_ATTEMPTS
from fairgen.generating.result import Result
from fairgen.generating.seeds import DAILY_PREFIX, choose_series, parse_day
from fairgen.generating.settings import make_request
from fairgen.generating.workers import hire
from fairgen.storage.writing import json_line


def generate(
    choice: Choice,
    seed: Annotated[str | None, Option(metavar="TEXT", help="The same seed gives the same board.")] = None,
    daily: Annotated[str | None, Option(metavar="DATE", help="The board for YYYY-MM-DD, or today.")] = None,
    zone: Annotated[str | None, Option(metavar="NAME", help="Whose today, if not UTC's: Asia/Tokyo.")] = None,
    level: shared.Level = None,
    min_level: shared.MinLevel = None,
    bands: shared.Bands = None,
    method: shared.Method = DEFAULT_METHOD,
    mix: Annotated[int | None, Option(metavar="N", help="The walk's mixing steps.")] = None,
    attempts: Annotated[int | None, Option(metavar="N", help="The budget for each board.")] = None,
    timeout: Annotated[float | None, Option(metavar="SECONDS", help="A time limit for each board.")] = None,
    strict: shared.Strict = False,
    count: Annotated[
        int, Option(min=1, max=MOST_ATTEMPTS, metavar="N", help="How many boards, or days.")
    ] = 1,
    jobs: shared.Jobs = None,
    scheduler: shared.Scheduler = None,
    format: shared.Format = None,
    solution: shared.Solution = False,
    out: shared.Out = None,
    resume: Annotated[bool, Option("--resume", help="Carry on the pack at --out.")] = False,
    force: shared.Force = False,
) -> int:
    """Make fair boards."""
    request = make_request(
        choice.sampler(), level, min_level, shared.parse_bands(bands), method, mix, attempts, timeout
    )
    if zone and daily is None:
        raise InputError("--zone only applies to --daily")
    day = None if daily is None else parse_day(daily, zone)
    target = choose_format(choice.kind, format, out, solution)

    is_pack = target.name == "json" and out is not None and not out.is_dir()
    if resume and not is_pack:
        raise InputError("--resume carries on a pack: give --out FILE.jsonl")

    with shared.cluster(scheduler, jobs) as (jobs, executor):
        if out is None or not is_pack:
            series = choose_series(request.sampler, seed, day, count)
            results = run(request, series, range(count), hire(request.sampler, jobs, executor))
            with Output(out, force) as output, closing(results):
                return _send_all(results, count, output, target, solution, strict)
        with console.progress("boards") as show, _resumable(out):
            pack = fill_pack(out, request, count, seed, day, resume, force, strict, jobs, executor, show)
    kept = f", {pack.resumed:,} of them from before" if pack.resumed else ""
    console.notice(f"{out} holds {counted(count, 'board')}{kept}. Fallbacks: {pack.fallbacks:,}.")
    return console.MISSED if pack.fallbacks else 0


def _send_all(
    results: Iterator[Result], count: int, output: Output, target: Format, solution: bool, strict: bool
) -> int:
    output.expect(target, count)
    fallbacks = 0
    for result in results:
        if not fallbacks:  # the first is explained, and the rest are marked and counted
            announce(result, strict)
        fallbacks += bool(result.missed)
        output.send(result.puzzle, target, _name(result, count), _content(result, target.name, solution))
    if fallbacks and count > 1:
        console.notice(f"Made {counted(count, 'board')}. Fallbacks: {fallbacks:,}.")
    return console.MISSED if fallbacks else 0


@contextmanager
def _resumable(path: Path) -> Iterator[None]:
    """If writing stops early, say how to carry on."""
    try:
        yield
    except (KeyboardInterrupt, Terminated, BrokenExecutor, CancelledError):
        console.notice(f"Stopped. The same command with --resume carries on {path}.")
        raise
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise InputError(f"{path}: {error.strerror}. Make room, then carry on with --resume") from None


def _content(result: Result, format: str, solution: bool) -> bytes | Text | None:
    """The two formats that say more of a result than of a bare puzzle."""
    if format == "json":
        return json_line(result.record())
    if format != "text":
        return None
    origin = {
        "seed": result.seed,
        **({"index": result.index} if result.index else {}),
        "attempts": result.attempts,
    }
    verdict = f"fair at level {result.level}, needs {result.needs}, " if result.fair else ""
    facts = verdict + console.settings({**result.metrics, **origin})
    return as_text(result.puzzle, solution, [facts, f"id {result.id}"])


def _name(result: Result, count: int) -> str:
    is_daily = result.seed.startswith(DAILY_PREFIX) and not result.index
    label = result.seed.split(":")[1] if is_daily else str(result.index).zfill(len(str(count - 1)))
    return f"{result.sampler.name}-{label}"

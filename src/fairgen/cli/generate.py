"""`fairgen generate`."""

import errno
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path

from click import command, option
from rich.text import Text

from fairgen.cli import console, progress
from fairgen.cli import options as shared
from fairgen.cli.cluster import cluster
from fairgen.cli.kinds import Choice
from fairgen.cli.output import Output, choose_format
from fairgen.cli.signals import Terminated
from fairgen.core.dailies import DAILY_PREFIX
from fairgen.core.errors import InputError, whole_number
from fairgen.core.formats import Format
from fairgen.core.words import counted, settings
from fairgen.generating.fallback import announce
from fairgen.generating.generation import run
from fairgen.generating.packing import fill_pack
from fairgen.generating.request import MOST_ATTEMPTS
from fairgen.generating.result import Result
from fairgen.generating.seeds import choose_series, parse_day
from fairgen.generating.settings import make_ramp, make_request
from fairgen.generating.workers import hire
from fairgen.render.formats import as_text
from fairgen.storage.writing import json_line


@command()
@shared.seed
@option("--daily", metavar="DATE", help="The board for YYYY-MM-DD, or today.")
@option("--zone", metavar="NAME", help="Whose today, if not UTC's: Asia/Tokyo.")
@shared.level
@shared.min_level
@shared.bands
@option(
    "--ramp",
    "ramps",
    multiple=True,
    metavar="NAME=FROM:TO",
    help="Spread --count boards evenly over these values of a metric or a rule. It steers by default.",
)
@shared.method
@option("--mix", type=int, metavar="N", help="The mixing steps of a walk.")
@shared.attempts
@option("--timeout", type=float, metavar="SECONDS", help="A time limit for each board.")
@shared.strict
@option("--count", type=int, metavar="N", help="How many boards, or days.  [default: 1]")
@shared.jobs
@shared.scheduler
@shared.format
@shared.solution
@shared.out
@option("--resume", is_flag=True, help="Carry on the pack at --out.")
@shared.force
def generate(
    choice: Choice,
    seed: str | None,
    daily: str | None,
    zone: str | None,
    level: str | None,
    min_level: str | None,
    bands: Sequence[str],
    ramps: Sequence[str],
    method: str | None,
    mix: int | None,
    attempts: int | None,
    timeout: float | None,
    strict: bool,
    count: int | None,
    jobs: int | None,
    scheduler: str | None,
    format: str | None,
    solution: bool,
    out: Path | None,
    resume: bool,
    force: bool,
) -> int:
    """Make fair boards."""
    if ramps and count is None:
        raise InputError("--ramp spreads its values over a run of boards: say how many, with --count")
    count = whole_number("count", 1 if count is None else count, 1, MOST_ATTEMPTS)
    ramp = make_ramp(shared.parse_ramps(ramps), count)
    request = make_request(
        choice.sampler(), level, min_level, shared.parse_bands(bands), method, mix, attempts, timeout, ramp
    )
    if zone and daily is None:
        raise InputError("--zone only applies to --daily")
    day = None if daily is None else parse_day(daily, zone)
    target = choose_format(choice.kind, format, out, solution)

    is_pack = target.name == "json" and out is not None and not out.is_dir()
    if resume and not is_pack:
        raise InputError("--resume carries on a pack: give --out FILE.jsonl")

    search = "the dig" if request.method == "dig" else "the walk"
    with cluster(scheduler, jobs) as (jobs, executor), progress.bar(search) as searching:
        if out is None or not is_pack:
            series = choose_series(request.sampler, seed, day, count)
            batches = run(
                request, series, range(count), hire(request.sampler, jobs, executor), list, searching
            )
            with Output(out, force) as output, closing(batches):
                return _send_all(chain.from_iterable(batches), count, output, target, solution, strict)
        with progress.bar("boards") as show, _resumable(out):
            pack = fill_pack(
                out, request, count, seed, day, resume, force, strict, jobs, executor, show, searching
            )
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
    facts = verdict + settings({**result.metrics, **origin})
    profile = [f"profile: {settings(result.profile)}"] if result._request.rules else []
    return as_text(result.puzzle, solution, [facts, *profile, f"id {result.id}"])


def _name(result: Result, count: int) -> str:
    is_daily = result.seed.startswith(DAILY_PREFIX) and not result.index
    label = result.seed.split(":")[1] if is_daily else str(result.index).zfill(len(str(count - 1)))
    return f"{result.sampler.name}-{label}"

"""`fairgen calibrate` and `fairgen ladder`."""

from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any

import fairgen
from fairgen import Calibration
from fairgen.cli import console, flags
from fairgen.cli.flags import flag
from fairgen.cli.kinds import Choice
from fairgen.core.errors import InputError, needs_extra, one_of
from fairgen.measuring.calibration import ATTEMPTS, RISK, SEED
from fairgen.measuring.tables import table_of
from fairgen.render.plot import PLOT_FORMATS
from fairgen.render.plot import plot as draw_plot
from fairgen.storage.files import refuse_existing, write_file

Samples = Annotated[int | None, flag("N", "The candidates to judge for each setting.")]
Attempts = Annotated[int, flag("N", "The budget to plan for.")]
Risk = Annotated[float, flag("P", "The chance of a fallback that you can accept.")]
Seed = Annotated[str, flag("TEXT", "Another seed draws other samples.")]

_MOST_POINTS = 1000


def calibrate(
    choice: Choice,
    grade: flags.Grade = None,
    level: flags.Level = None,
    min_level: flags.MinLevel = None,
    bands: flags.Bands = None,
    sweep: Annotated[str | None, flag("NAME=FROM:TO:STEP", "Vary a parameter.")] = None,
    samples: Samples = None,
    attempts: Attempts = ATTEMPTS,
    risk: Risk = RISK,
    seed: Seed = SEED,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
    format: flags.Report = "text",
    plot: Annotated[Path | None, flag("FILE", "Draw the sweep: .png, .svg or .pdf.")] = None,
    force: flags.Force = False,
) -> None:
    """Measure how often a candidate is accepted."""
    name, values = _parse_sweep(sweep) if sweep else ("", [])
    if name in choice.values:
        raise InputError(f"--sweep sets {name}, so it cannot be given as well")
    samplers = [choice.sampler(**{name: value}) for value in values] or [choice.sampler()]
    if plot is not None:
        _check_plot(plot, sweep, force)
    asked: dict[str, Any] = {"level": level, "min_level": min_level, "bands": flags.parse_bands(bands)}
    asked |= {"samples": samples, "attempts": attempts, "risk": risk, "seed": seed, "grade": grade}
    measured: list[Calibration] = []
    with flags.workers(jobs, scheduler) as workers, console.bar("candidates") as show:
        in_all = show and (lambda done, total: show(len(measured) * total + done, len(samplers) * total))
        for sampler in samplers:
            measured.append(fairgen.calibrate(sampler, **asked, **workers, progress=in_all))
    _report(measured, format)
    if plot is not None:
        points = list(zip(map(float, values), measured, strict=True))
        write_file(plot, draw_plot(name, points, plot.suffix[1:].lower()), force)


def ladder(
    choice: Choice,
    level: flags.Level = None,
    attempts: Attempts = ATTEMPTS,
    risk: Risk = RISK,
    rungs: Annotated[int, flag("N", "How many settings to print.")] = 5,
    samples: Samples = None,
    seed: Seed = SEED,
    jobs: flags.Jobs = None,
    scheduler: flags.Scheduler = None,
    format: flags.Report = "text",
) -> None:
    """Find the hardest setting that a budget affords."""
    # A preset gives only what stays fixed, so neither the dial nor a parameter that sets it, as density does.
    dial, params = (probe := choice.sampler()).dial(), probe.params
    fixed = {name for name in params if not dial or name != dial.name} | set(choice.values)
    parameters = {name: value for name, value in choice.parameters().items() if name in fixed}
    asked: dict[str, Any] = {"level": level, "attempts": attempts, "risk": risk, "rungs": rungs}
    with flags.workers(jobs, scheduler) as workers, console.bar("candidates") as show:
        asked |= {"samples": samples, "seed": seed, "progress": show, "executor": None, **workers}
        for name in sorted(parameters.keys() & asked.keys()):
            raise InputError(f"a ladder cannot set the parameter {name}, since it has a setting of that name")
        measured = fairgen.ladder(choice.kind, **asked, **parameters)
    _report(measured, format)


def _parse_sweep(text: str) -> tuple[str, list[str]]:
    """The name, and each value as text. Decimals keep 0.1 + 0.2 at 0.3."""
    name, _, span = text.partition("=")
    try:
        first, last, step = map(Decimal, span.split(":"))
        step = abs(step) if last >= first else -abs(step)
        points = int((last - first) / step) + 1
        values = [str(first + point * step) for point in range(min(points, _MOST_POINTS))]
    except (ValueError, ArithmeticError):
        raise InputError(f"--sweep takes NAME=FROM:TO:STEP, such as mines=60:80:5; got {text!r}") from None
    if points > _MOST_POINTS:
        raise InputError(f"a sweep takes at most {_MOST_POINTS:,} values; {text} has more")
    return name.replace("-", "_"), values


def _check_plot(path: Path, sweep: str | None, force: bool) -> None:
    """Fail before the measuring, not after."""
    if not sweep:
        raise InputError("--plot draws a sweep: add --sweep NAME=FROM:TO:STEP")
    one_of("a plot's extension", path.suffix[1:].lower(), PLOT_FORMATS)
    refuse_existing(path, force)
    with needs_extra("plot"):
        import matplotlib  # noqa: F401


def _report(measured: Sequence[Calibration], format: str) -> None:
    if format == "json":
        for each in measured:
            console.say_json(each.record())
        return
    heading, names, rows = table_of(measured)
    console.say(heading, "bold")
    console.say_table(names, rows)

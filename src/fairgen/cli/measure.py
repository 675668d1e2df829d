"""`fairgen calibrate` and `fairgen ladder`."""

from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path

from click import command, option

from fairgen.cli import console, progress
from fairgen.cli import options as shared
from fairgen.cli.cluster import cluster
from fairgen.cli.kinds import Choice
from fairgen.core.errors import InputError, needs_extra, one_of
from fairgen.core.words import settings, spell
from fairgen.generating.request import spell_band
from fairgen.measuring import calibration, ladders
from fairgen.measuring.calibration import ATTEMPTS, RISK, SEED, Calibration
from fairgen.render.plot import PLOT_FORMATS
from fairgen.render.plot import plot as draw_plot
from fairgen.storage.files import new_file, refuse_existing

_samples = option("--samples", type=int, metavar="N", help="The candidates to judge for each setting.")
_attempts = option("--attempts", type=int, default=ATTEMPTS, metavar="N", help="The budget to plan for.")
_risk = option(
    "--risk", type=float, default=RISK, metavar="P", help="The chance of a fallback that you can accept."
)
_seed = option("--seed", default=SEED, metavar="TEXT", help="Another seed draws other samples.")

_MOST_POINTS = 1000


@command()
@shared.level
@shared.min_level
@shared.bands
@option("--sweep", metavar="NAME=FROM:TO:STEP", help="Vary a parameter.")
@_samples
@_attempts
@_risk
@_seed
@shared.jobs
@shared.scheduler
@shared.report
@option("--plot", type=Path, metavar="FILE", help="Draw the sweep: .png, .svg or .pdf.")
@shared.force
def calibrate(
    choice: Choice,
    level: str | None,
    min_level: str | None,
    bands: Sequence[str],
    sweep: str | None,
    samples: int | None,
    attempts: int,
    risk: float,
    seed: str,
    jobs: int | None,
    scheduler: str | None,
    format: str,
    plot: Path | None,
    force: bool,
) -> None:
    """Measure how often a candidate is accepted."""
    name, values = _parse_sweep(sweep) if sweep else ("", [])
    if name in choice.values:
        raise InputError(f"--sweep sets {name}, so it cannot be given as well")
    samplers = [choice.sampler(**{name: value}) for value in values] or [choice.sampler()]
    if plot is not None:
        _check_plot(plot, sweep, force)
    measured: list[Calibration] = []
    with cluster(scheduler, jobs) as (jobs, executor), progress.bar("candidates") as show:
        for sampler in samplers:
            found = calibration.calibrate(
                sampler,
                level=level,
                min_level=min_level,
                bands=shared.parse_bands(bands),
                samples=samples,
                attempts=attempts,
                risk=risk,
                seed=seed,
                jobs=jobs,
                executor=executor,
                progress=show
                and (lambda done, total: show(len(measured) * total + done, len(samplers) * total)),
            )
            measured.append(found)
    _report(measured, format)
    if plot is not None:
        with new_file(plot, force) as file:
            file.write(
                draw_plot(name, list(zip(map(float, values), measured, strict=True)), plot.suffix[1:].lower())
            )


@command()
@shared.level
@_attempts
@_risk
@option("--rungs", type=int, default=5, metavar="N", help="How many settings to print.")
@_samples
@_seed
@shared.jobs
@shared.scheduler
@shared.report
def ladder(
    choice: Choice,
    level: str | None,
    attempts: int,
    risk: float,
    rungs: int,
    samples: int | None,
    seed: str,
    jobs: int | None,
    scheduler: str | None,
    format: str,
) -> None:
    """Find the hardest setting that a budget affords."""
    # A preset gives only what stays fixed, so neither the dial nor an option that sets it, as density does.
    dial, params = (probe := choice.sampler()).dial(), probe.params
    fixed = {name for name in params if not dial or name != dial.name} | set(choice.values)
    options = {name: value for name, value in choice.options().items() if name in fixed}
    with cluster(scheduler, jobs) as (jobs, executor), progress.bar("candidates") as show:
        measured = ladders.ladder(
            choice.kind,
            level=level,
            attempts=attempts,
            risk=risk,
            rungs=rungs,
            samples=samples,
            seed=seed,
            jobs=jobs,
            executor=executor,
            progress=show,
            **options,
        )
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
    """A table with a column for each setting that varies, under a heading with those that do not."""
    if format == "json":
        for each in measured:
            console.say_json(each.record())
        return
    first, rows = measured[0], [_settings(each) for each in measured]
    varied = [name for name, value in rows[0].items() if any(row[name] != value for row in rows)]
    fixed = {name: value for name, value in rows[0].items() if name not in varied}
    console.say(f"{first.sampler.name}: {settings(fixed)}", "bold")
    plans = f"risk at {first.attempts:,}", f"attempts for {first.risk:g}"
    console.say_table(
        [*varied, "accepted", "95% interval", *plans, "time a board"],
        (
            [*(spell(row[name]) for name in varied), *_figures(each)]
            for row, each in zip(rows, measured, strict=True)
        ),
    )


def _settings(each: Calibration) -> dict[str, object]:
    least = {"min_level": each.min_level} if each.min_level else {}
    bands = {name: spell_band(band) for name, band in each.bands.items()}
    return {**each.sampler.params, "level": each.level, **least, **bands, "samples": each.samples}


def _figures(each: Calibration) -> list[str]:
    high = _percent(each.high)
    if each.rate is None or each.fallback_risk is None or each.seconds_per_board is None:
        risk, attempts = f"> {min(each.fallback_risk_low, 0.99):.2g}", f"> {each.attempts_needed_low:,}"
        return ["none", f"< {high}", risk, attempts, f"> {_time(each.seconds / each.samples / each.high)}"]
    risk = f"{each.fallback_risk:.2g}" if each.fallback_risk > 1e-99 else "< 1e-99"
    interval = f"{_percent(each.low)} - {high}"
    return [_percent(each.rate), interval, risk, f"{each.attempts_needed:,}", _time(each.seconds_per_board)]


def _percent(rate: float) -> str:
    return f"{100 * rate:#.3g}".rstrip(".") + "%"


def _time(seconds: float) -> str:
    scale, unit = (1e6, "µs") if seconds < 1e-3 else (1e3, "ms") if seconds < 1 else (1, "s")
    return f"{seconds * scale:.1f} {unit}"

"""Calibrations as a table, for a terminal or a notebook."""

from collections.abc import Sequence

from fairgen.core.words import settings, spell
from fairgen.generating.request import spell_band
from fairgen.measuring.calibration import Calibration


def table_of(measured: Sequence[Calibration]) -> tuple[str, list[str], list[list[str]]]:
    """A heading with the settings that stay the same, the columns' names, and a row for each."""
    first, rows = measured[0], [_settings(each) for each in measured]
    varied = [name for name, value in rows[0].items() if any(row[name] != value for row in rows)]
    fixed = {name: value for name, value in rows[0].items() if name not in varied}
    plans = f"risk at {first.attempts:,}", f"attempts for {first.risk:g}"
    return (
        f"{first.sampler.name}: {settings(fixed)}",
        [*varied, "accepted", "95% interval", *plans, "time a board"],
        [
            [*(spell(row[name]) for name in varied), *_figures(each)]
            for row, each in zip(rows, measured, strict=True)
        ],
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

"""The cliff: acceptance against one parameter, on a log axis."""

import io
from collections.abc import Sequence

from fairgen.core.errors import needs_extra
from fairgen.measuring.calibration import Calibration

PLOT_FORMATS = ("png", "svg", "pdf")
_BLUE, _GREY = "#1d5fd0", "#57606a"


def plot(name: str, points: Sequence[tuple[float, Calibration]], format: str = "png") -> bytes:
    """Each value of the parameter `name` with its rate and interval, or its bound if nothing was accepted."""
    with needs_extra("plot"):
        from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4.2), dpi=130, layout="constrained")
    axes = figure.subplots()
    if seen := [(x, each.rate, each.low, each.high) for x, each in points if each.accepted]:
        values, rates, lows, highs = zip(*seen, strict=True)
        axes.fill_between(values, lows, highs, color=_BLUE, alpha=0.2, linewidth=0, label="95% interval")
        axes.vlines(values, lows, highs, color=_BLUE, alpha=0.5)
        axes.plot(values, rates, "o-", color=_BLUE, markersize=4, label="accepted")
    if bounds := [(x, each.high) for x, each in points if not each.accepted]:
        axes.plot(*zip(*bounds, strict=True), "v", color=_GREY, label="none accepted: upper bound")
    first = points[0][1]
    needed = f"needed for a risk of {first.risk:g} at {first.attempts:,} attempts"
    axes.axhline(
        1 - first.risk ** (1 / first.attempts), color=_GREY, linestyle="--", linewidth=1, label=needed
    )
    fixed = [
        f"{key} {value}"
        for key, value in first.sampler.params.items()
        if key != name and all(each.sampler.params[key] == value for _, each in points)
    ]
    title = f"{first.sampler.name} at level {first.level}\n{', '.join(fixed)}"
    axes.set_title(title, fontsize=10, parse_math=False)
    axes.set(xlabel=name, ylabel="acceptance per candidate", yscale="log")
    axes.yaxis.set_major_formatter(lambda value, _: f"{100 * value:g}%")
    axes.grid(alpha=0.25)
    axes.legend(fontsize=8)
    file = io.BytesIO()
    figure.savefig(file, format=format)
    return file.getvalue()

"""The pictures and tables that a notebook shows. They are what a player would see."""

from html import escape

from fairgen.core.puzzle import Puzzle, as_puzzle
from fairgen.core.scene import Scene
from fairgen.core.tidying import tidy
from fairgen.measuring.calibration import Calibration
from fairgen.measuring.tables import table_of
from fairgen.reasoning.assessment import verdict_on
from fairgen.reasoning.checks import Report
from fairgen.reasoning.hints import Hint
from fairgen.render.fonts import VIEWERS
from fairgen.render.picture import picture, sheet
from fairgen.render.scenes import Figure, diagnosis_of, figure_of
from fairgen.render.svg import svg_of

_ROOM_FOR_REASONS = 560  # pixels


def of_puzzle(puzzle: Puzzle) -> str:
    return svg_of(picture(puzzle, VIEWERS, solution=False, report=None))


def of_report(puzzle: Puzzle, report: Report) -> str:
    figure, warning = figure_of(puzzle, report), verdict_on(as_puzzle(puzzle, report.level)).warning
    verdict = f"{report.verdict.capitalize()} at level {report.level}."
    needs = report.needs and f"It needs {report.needs}."
    findings = filter(None, [needs, report.reason, diagnosis_of(puzzle, report), figure.caption])
    return _drawn(figure, warning, verdict, " ".join(findings))


def of_hint(scene: Scene, hint: Hint) -> str:
    figure = Figure([tidy(scene)], hint.cells or hint.evidence)
    return _drawn(figure, None, "", f"{hint.reason} Rows and columns count from 0.")


def of_game(scene: Scene, puzzle: Puzzle | None, summary: str) -> str:
    warning = puzzle and verdict_on(puzzle, dear=True).warning
    return svg_of(sheet(Figure([tidy(scene)]), VIEWERS, (warning or "", "", summary)))


def _drawn(figure: Figure, warning: str | None, caption: str, reasons: str) -> str:
    return svg_of(sheet(figure, VIEWERS, (warning or "", caption, reasons), _ROOM_FOR_REASONS))


def of_calibration(calibration: Calibration) -> str:
    heading, names, (figures,) = table_of([calibration])
    head, body = (
        "".join(f"<{tag}>{escape(each)}</{tag}>" for each in row)
        for tag, row in (("th", names), ("td", figures))
    )
    return (
        f"<p>{escape(heading)}</p><table><thead><tr>{head}</tr></thead><tbody><tr>{body}</tr></tbody></table>"
    )

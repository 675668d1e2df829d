"""The pictures and tables that a notebook shows. They are what a player would see."""

from collections.abc import Collection
from html import escape

from fairgen.core.board import Cell
from fairgen.core.puzzle import Puzzle
from fairgen.core.scene import Scene
from fairgen.core.tidying import tidy
from fairgen.measuring.calibration import Calibration
from fairgen.measuring.tables import table_of
from fairgen.reasoning.checks import Report
from fairgen.render.fonts import VIEWERS
from fairgen.render.picture import picture, sheet
from fairgen.render.scenes import Figure
from fairgen.render.svg import svg_of


def of_puzzle(puzzle: Puzzle) -> str:
    return svg_of(picture(puzzle, VIEWERS, solution=False, report=None))


def of_report(puzzle: Puzzle, report: Report) -> str:
    opening = f"{report._summary[0].upper()}{report._summary[1:]}. {report.reason or ''}".strip()
    return svg_of(picture(puzzle, VIEWERS, solution=False, report=report, opening=opening))


def of_scene(scene: Scene, caption: str, marked: Collection[Cell] = (), warning: str = "") -> str:
    return svg_of(sheet(Figure([tidy(scene)], marked), VIEWERS, warning, caption, ""))


def of_calibration(calibration: Calibration) -> str:
    heading, names, (figures,) = table_of([calibration])
    head, body = (
        "".join(f"<{tag}>{escape(each)}</{tag}>" for each in row)
        for tag, row in (("th", names), ("td", figures))
    )
    return (
        f"<p>{escape(heading)}</p><table><thead><tr>{head}</tr></thead><tbody><tr>{body}</tr></tbody></table>"
    )

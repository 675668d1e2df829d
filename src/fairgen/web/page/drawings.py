"""The editor's routes: judging a drawing, mending it, and taking it in and out."""

import base64
from dataclasses import replace
from typing import Any, Self

from fastapi import APIRouter, Depends, HTTPException, Request
from pydantic import Base64Bytes, Field

import fairgen
from fairgen.core.board import UNKNOWN, Board, Grid
from fairgen.core.cells import cells_of, mask_of
from fairgen.core.errors import InputError, one_of
from fairgen.core.formats import Format, Source, located
from fairgen.core.levels import choose_level
from fairgen.core.puzzle import CREDITS, Puzzle
from fairgen.core.rows import parse_rows
from fairgen.core.sampler import Kind
from fairgen.core.stopping import checkpoint
from fairgen.puzzles.nonogram import ColourNonogram, Nonogram, picture
from fairgen.puzzles.nonogram.palettes import USUAL, look_alikes, palette_of
from fairgen.puzzles.nonogram.pictures.drafting import Drafter
from fairgen.puzzles.nonogram.pictures.loading import is_bitmap, is_svg, load, only_puzzle
from fairgen.puzzles.nonogram.pictures.making import sampler_of
from fairgen.puzzles.nonogram.pictures.sprites import Sprite, find_sprite, given_sprite
from fairgen.reasoning.assessment import Assessment, verdict_on
from fairgen.reasoning.solving import board_of
from fairgen.render import to_book
from fairgen.render.fonts import bundled
from fairgen.render.formats import formats_of
from fairgen.storage.ids import encode_id
from fairgen.storage.writing import dropped
from fairgen.web.bodies import Body, Cell
from fairgen.web.caps import CAPS, UPLOAD_BYTES, UPLOAD_PIXELS, refuse_large
from fairgen.web.page.offers import levels_of
from fairgen.web.refusals import GuardedRoute, parse_body
from fairgen.web.threads import UPLOADS


class _EditorRoute(GuardedRoute):
    first = 1


async def has_editor(request: Request) -> None:
    if not {Nonogram.name, ColourNonogram.name} & request.app.state.kinds.keys():
        raise HTTPException(404, "this server has no editor, since it serves no nonograms")


router = APIRouter(prefix="/drawing", route_class=_EditorRoute, dependencies=[Depends(has_editor)])

_WORKING_SIDE = 1024  # of an image: over sixteen pixels to a cell


class Drawing(Body):
    """A cell is 0 for the background, or else its colour's place in the palette, from 1."""

    cells: list[list[int]]
    palette: list[str] = Field(default=[], description="Empty for black and white.")
    given: list[Cell] = Field(default=[])
    locked: list[Cell] = Field(default=[])
    credits: dict[str, str] = Field(default={})
    level: str | None = None

    @classmethod
    def of(cls, puzzle: Puzzle, solution: Grid) -> Self:
        return cls(
            cells=solution.tolist(),
            palette=list(palette_of(puzzle)),
            given=cells_of(puzzle.first_view().known != UNKNOWN),
            credits=dict(puzzle.credits),
            level=puzzle.level,
        )

    def puzzle(self) -> Puzzle:
        checkpoint()
        solution = parse_rows(self.cells, "")
        refuse_large(solution.shape)
        board = Board(solution, mask_of("a given cell", self.given, solution.shape))
        sampler = sampler_of(board, tuple(self.palette))
        texts = {name: text.strip() for name, text in self.credits.items()}
        credits = {one_of("a credit", name, CREDITS): text for name, text in texts.items() if text}
        return Puzzle(sampler, board, credits=credits, level=choose_level(sampler.solver, self.level))


class ExportBody(Body):
    drawing: Drawing
    format: str
    solution: bool = False


class Upload(Body):
    name: str = Field(max_length=255)
    data: Base64Bytes = Field(strict=False)
    width: int = Field(ge=1, le=CAPS.side, description="With the height, what an image is fitted within.")
    height: int = Field(ge=1, le=CAPS.side)
    colours: int = Field(ge=0, le=len(USUAL), description="For an image; 0 for black and white.")
    dot: float | None = Field(
        None, description="For an image, the pixels to a cell if they are known, or 0 to fit it."
    )


class _UploadRoute(_EditorRoute):
    body_bytes = UPLOAD_BYTES * 4 // 3 + 4096  # in base 64, with the other keys
    threads = UPLOADS


@router.get("/facts")
def facts() -> dict[str, Any]:
    def of(kind: Kind) -> dict[str, Any]:
        formats = {name: each.extensions[0] for name, each in _formats(kind).items()}
        return {"levels": levels_of(kind), "default_level": choose_level(kind.solver), "formats": formats}

    caps = {"side": CAPS.side, "seconds": CAPS.seconds, "bytes": UPLOAD_BYTES, "pixels": UPLOAD_PIXELS}
    return {"plain": of(Nonogram), "colour": of(ColourNonogram), "palette": USUAL, "caps": caps}


@router.post("/judge")
def judge(drawing: Drawing) -> dict[str, Any]:
    """Quickly: the cells that its level does not reach, any unusual level it needs, and like colours."""
    puzzle = drawing.puzzle()
    solver, assessment = puzzle.sampler.solver, Assessment(puzzle)
    unreached = cells_of(assessment.stop(choose_level(solver, puzzle.level)) == UNKNOWN)
    is_hard = not unreached and assessment.left(choose_level(solver)) > 0
    used = {0}.union(*drawing.cells)
    return {
        "id": encode_id(puzzle.sampler, board_of(puzzle)),
        "unreached": unreached,
        "needs": puzzle.level if is_hard else None,
        "alike": [pair for pair in look_alikes(palette_of(puzzle)) if used.issuperset(pair)],
    }


@router.post("/diagnose")
def diagnose(drawing: Drawing) -> dict[str, Any]:
    """Perhaps slowly: whether it is only hard, or another picture has its clues."""
    report = fairgen.check(drawing.puzzle(), exact=True)
    other = report.solutions[1].tolist() if report.exact == "guess" else None
    return {"exact": report.exact, "needs": report.needs, "other": other}


@router.post("/mend")
def mend(drawing: Drawing) -> dict[str, Any]:
    """The changes that make it fair, each [row, column, value]. Null if none were found."""
    # A picture would take two colours that are alike for one.
    puzzle = drawing.model_copy(update={"palette": USUAL[: len(drawing.palette)]}).puzzle()
    try:
        made = picture(
            encode_id(puzzle.sampler, board_of(puzzle)).encode(),
            level=puzzle.level,
            locked=drawing.locked,
            strict=True,
            progress=lambda *_: checkpoint(),
        )
    except fairgen.FallbackError:
        return {"changes": None}
    # A picture keeps only the colours that it uses.
    values = [0, *([1 + palette_of(puzzle).index(each) for each in palette_of(made.puzzle)] or [1])]
    return {"changes": [[*cell, values[made.board.solution[cell]]] for cell in made.changes]}


@router.post("/export")
def export(body: ExportBody) -> dict[str, Any]:
    """The file in base 64, and what its format cannot hold."""
    puzzle = body.drawing.puzzle()
    formats = _formats(type(puzzle.sampler), body.solution)
    format = formats[one_of("format", body.format, formats)]
    if format.name == "pdf" and not verdict_on(puzzle).fair:
        raise InputError("a drawing that is not fair cannot go in a booklet: mend it first")
    lost = [*dropped(puzzle, format).values()]
    if format.name in ("png", "pdf"):
        lost += [
            f"the character {char}" for char in sorted(bundled().lacks(" ".join(puzzle.credits.values())))
        ]
    return {"data": base64.b64encode(format.write(puzzle)), "dropped": lost}


def upload(request: Request) -> dict[str, Any]:
    """The drawing in a nonogram's file or ID, or in an image, and what its author should know."""
    checkpoint()
    body = parse_body(Upload, request)  # only now, since uploads wait their turn
    source = Source(body.name, body.data)
    if len(source.data) > UPLOAD_BYTES:
        raise source.error(f"larger than the cap of {UPLOAD_BYTES // 2**20} MiB")
    if is_bitmap(source):
        return _traced(source, body)
    if is_svg(source):  # the page draws it first, since the server's renderer cannot be called off
        raise source.error("this is an SVG: end its name in .svg, or save it as a PNG")
    puzzle = only_puzzle(source)
    with located(source):
        refuse_large(puzzle.shape)
        solution = _a_solution(puzzle) if puzzle.board is None else puzzle.board.solution
    return {"drawing": Drawing.of(puzzle, solution), "notes": puzzle.notes}


router.add_api_route("/upload", upload, methods=["POST"], route_class_override=_UploadRoute)


def _traced(source: Source, body: Upload) -> dict[str, Any]:
    """An image is cropped and fitted, but a large one that is plainly a sprite is taken dot for cell.

    The answer has the `dot` that would take it the other way, if there is one.
    """
    is_webp = source.data.startswith(b"RIFF")  # whose decoder keeps several copies
    pixels, _ = load(source, UPLOAD_PIXELS // 2 if is_webp else UPLOAD_PIXELS, _WORKING_SIDE)
    checkpoint()
    with located(source):
        sprite = given_sprite(pixels, body.dot) if body.dot else find_sprite(pixels)
        is_icon = max(pixels.greys.shape) <= CAPS.side
        if sprite and (body.dot or (body.dot is None and not is_icon and _is_plain(sprite))):
            pixels, notes = sprite.pixels, [] if body.dot else [f"it was taken as {sprite}"]
            dot: float | None = None if body.dot else 0
            refuse_large(pixels.greys.shape)
            draft = Drafter(colours=body.colours).draft(pixels)
        else:
            dot = 1 if is_icon else sprite and sprite.dot
            notes = [f"it was fitted to the drawing's size, but may be {sprite}"] if sprite else []
            drafter = Drafter(body.width, body.height, body.colours)
            if pixels.greys.shape == (body.height, body.width):
                draft = drafter.draft(pixels)
            else:
                draft = drafter.to_the_edges(cropped := pixels.cropped(), drafter.draft(cropped))
    drawing = Drawing(cells=draft.cells.tolist(), palette=list(draft.palette))
    return {"drawing": drawing, "notes": notes, "dot": dot}


def _is_plain(sprite: Sprite) -> bool:
    return sprite.is_certain and all(side <= CAPS.side for side in sprite.pixels.greys.shape)


def _a_solution(puzzle: Puzzle) -> Grid:
    """Of a file of clues. If it has several, the editor will show that."""
    report = fairgen.check(puzzle, exact=True)
    if report.exact == "impossible":
        raise InputError("no picture fits these clues")
    if not report.solutions:
        raise InputError("the search for a picture that fits these clues reached its limit of work")
    return report.solutions[0]


def _formats(kind: Kind, solution: bool = False) -> dict[str, Format]:
    formats = formats_of(kind, solution)
    book = replace(formats["svg"], name="pdf", extensions=(".pdf",), write=lambda each: to_book([each]))
    return formats | {"pdf": book}

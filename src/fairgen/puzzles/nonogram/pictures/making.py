"""A picture in, a fair nonogram out."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext
from dataclasses import replace

from fairgen import Board, Cell, DroppedWarning, InputError, Puzzle
from fairgen.core.cells import mask_of
from fairgen.core.levels import choose_level
from fairgen.generating.fallback import fall_back, ran_out
from fairgen.generating.request import MOST_ATTEMPTS
from fairgen.kit import MAX_SIDE, fraction, located, whole_number
from fairgen.puzzles.nonogram.colour_sampler import ColourNonogram
from fairgen.puzzles.nonogram.formats.building import from_picture
from fairgen.puzzles.nonogram.palettes import MOST_COLOURS, Palette, palette_of
from fairgen.puzzles.nonogram.pictures import notices
from fairgen.puzzles.nonogram.pictures.drafting import Drafter, anchors
from fairgen.puzzles.nonogram.pictures.edits import Flipper, Giver
from fairgen.puzzles.nonogram.pictures.loading import load, open_source
from fairgen.puzzles.nonogram.pictures.mending import Sampler, default_budget, mend
from fairgen.puzzles.nonogram.pictures.pixels import Pixels
from fairgen.puzzles.nonogram.pictures.result import Picture
from fairgen.puzzles.nonogram.pictures.sprites import find_sprite, given_sprite
from fairgen.puzzles.nonogram.sampler import Nonogram
from fairgen.reasoning.solving import board_of

SMALL_IMAGE = 100
DEFAULT_SIDE = 40

_CHANGED = "(changed by fairgen)"


def picture(
    image: str | os.PathLike[str] | bytes,
    *,
    width: int | None = None,
    height: int | None = None,
    threshold: float | None = None,
    invert: bool = False,
    keep: bool = False,
    level: str | None = None,
    attempts: int | None = None,
    strict: bool = False,
    progress: Callable[[int, int], object] | None = None,
    colours: int | None = None,
    crop: bool = False,
    pixel_art: bool = False,
    title: str | None = None,
    author: str | None = None,
    license: str | None = None,
    filled: str | None = None,
    rows: str | None = None,
    locked: Iterable[Cell] = (),
    dot_size: float | None = None,
) -> Picture:
    """A fair nonogram that looks like `image`: the path or bytes of an image, a text grid or a nonogram file.

    width, height   The board fits within these, in proportion. With neither, an image of up to 100 pixels a
                    side is taken pixel for cell, as is any grid, and a larger one is fitted within 40x40.
    threshold       Cells darker than this fraction of white are filled. By default it suits the picture.
    invert          Fill the light cells instead.
    keep            Leave the drawing as it is, and give a few cells at the start.
    level           The rules that must be enough to solve it.
    attempts        The budget. If it ends with no fair board, the best comes back with a FallbackWarning.
    strict          Raise FallbackError in place of that warning.
    progress        Gets the attempts used so far, and the budget.
    colours         Make a colour nonogram, in at most this many beside the background.
    crop            Trim the margins, so that the picture reaches all four edges.
    pixel_art       Find the grid of an enlarged sprite, and take it dot for cell.
    dot_size        The pixels to a dot of that grid, which is then not guessed.
    title, author, license   The puzzle's credits.
    filled, rows    As for `fairgen.read`.
    locked          Cells of the board that mending must leave alone.
    """
    width = None if width is None else whole_number("width", width, 1, MAX_SIDE)
    height = None if height is None else whole_number("height", height, 1, MAX_SIDE)
    threshold = None if threshold is None else fraction("threshold", threshold)
    attempts = None if attempts is None else whole_number("attempts", attempts, 1, MOST_ATTEMPTS)
    colours = None if colours is None else whole_number("colours", colours, 1, MOST_COLOURS)
    if not isinstance(locked, Iterable):
        raise InputError(f"locked must be a list of cells; got {locked!r}")
    pixel_art = pixel_art or dot_size is not None
    credits = _credits(title=title, author=author, license=license)

    source = replace(open_source(image), filled=filled, rows=rows)
    pixels, original = load(source)
    thumbnail = pixels.thumbnail()
    palette = palette_of(original) if original and not colours else ()
    with located(source) if palette else nullcontext():
        if (colours or palette) and (invert or threshold is not None):
            raise InputError("threshold and invert are for black and white, and this picture is in colour")
        level = choose_level((ColourNonogram if colours or palette else Nonogram).solver, level)
    with located(source):
        is_large = max(pixels.greys.shape) > SMALL_IMAGE and not (original or pixel_art)
        pixels, said = _as_sprite(pixels, dot_size) if pixel_art else (pixels, [])
        pixels = pixels.cropped() if crop else pixels
        if is_large and not (width or height) and max(pixels.greys.shape) > DEFAULT_SIDE:
            width = height = DEFAULT_SIDE
        drafter = Drafter(width, height, colours, palette, threshold, invert)
        whole = drafter.draft(pixels)
        draft = drafter.to_the_edges(pixels, whole) if crop else whole
    board = original.board if original and original.shape == draft.cells.shape else None
    drawing = Board(draft.cells, board.given if board else None)

    locks = mask_of("a locked cell", locked, draft.cells.shape)
    held = locks | anchors(draft.cells) if crop else locks
    editor = Giver(drawing, locks) if keep else Flipper(drawing, draft, held)
    sampler = sampler_of(drawing, draft.palette)
    budget = attempts or default_budget(sampler, draft.cells.size, level)
    best, used = mend(sampler, level, editor, budget, progress)
    missed = ("fair",) if best.undecided else ()
    puzzle = Puzzle(sampler_of(best.board, draft.palette), best.board, level=level, missed=missed)
    if original:
        puzzle, credits = replace(puzzle, notes=original.notes), {**original.credits, **credits}
    if _colours_of(puzzle) != _colours_of(original or replace(puzzle, board=drawing)):
        credits = _saying_changed(credits)

    said += [*notices.on_palette(draft.palette), *notices.on_specks(draft.cells, best.board.solution)]
    if not original:
        said += [] if crop else notices.on_margins(pixels)
        said += [] if pixel_art else notices.on_enlargement(pixels, draft.cells.shape)
        said += notices.on_blob(draft.cells, (pixels.greys < whole.threshold) ^ bool(invert))
        said += [] if colours else notices.on_lack_of_colour(pixels)
        if not (colours or invert) and (loss := notices.lost_subject(pixels, whole.cells, whole.threshold)):
            warnings.warn(f"{source.name}: {loss}", DroppedWarning, stacklevel=2)
    puzzle = replace(puzzle, credits=credits)
    result = Picture(
        puzzle,
        drawing,
        draft.threshold,
        best.undecided,
        used,
        budget,
        notices=tuple(said),
        _name=source.name,
        _original=thumbnail,
    )
    if result.missed:
        remedies = ["fewer locked cells" if locks.any() else "a smaller size"]
        fall_back(ran_out(used, level, best.undecided, [], remedies, of_time=False), result, strict)
    return result


def _as_sprite(pixels: Pixels, dot_size: float | None) -> tuple[Pixels, list[str]]:
    """A pixel for each dot, and a notice of whatever was guessed."""
    sprite = find_sprite(pixels) if dot_size is None else given_sprite(pixels, dot_size)
    pixels = sprite.pixels if sprite else pixels
    if max(pixels.greys.shape) > MAX_SIDE:
        advice = "give a larger --dot-size" if dot_size else "give --dot-size, or leave out --pixel-art"
        raise InputError(f"no grid of up to {MAX_SIDE} square dots a side fits it: {advice}")
    if not sprite:
        return pixels, ["no grid of dots was found, so each pixel is a cell: --dot-size gives one"]
    doubt = "" if sprite.is_certain else ", but so few edges leave that in doubt"
    return pixels, [] if dot_size else [f"taken as {sprite}{doubt}: --dot-size gives another grid"]


def sampler_of(board: Board, palette: Palette) -> Sampler:
    return from_picture(ColourNonogram if palette else Nonogram, board.solution, palette).sampler


def _colours_of(puzzle: Puzzle) -> list[list[str]]:
    colours = "", *(palette_of(puzzle) or ["#000000"])
    return [[colours[value] for value in row] for row in board_of(puzzle).solution.tolist()]


def _credits(**texts: object) -> dict[str, str]:
    for name, text in texts.items():
        if not isinstance(text, str | None):
            raise InputError(f"{name} must be text; got {text!r}")
    return {name: str(text).strip() for name, text in texts.items() if text and str(text).strip()}


def _saying_changed(credits: Mapping[str, str]) -> dict[str, str]:
    """In the credit itself, so that it goes wherever the credit does. CC BY asks for it."""
    name = "author" if "author" in credits else "copyright"
    if credits.keys().isdisjoint({"author", "copyright", "license"}) or _CHANGED in credits.get(name, ""):
        return dict(credits)
    return {**credits, name: f"{credits.get(name, '')} {_CHANGED}".lstrip()}

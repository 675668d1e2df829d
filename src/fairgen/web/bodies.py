"""What the routes take and give. The OpenAPI schema is generated from these."""

import json
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, Strict

from fairgen.generating.methods import DEFAULT_METHOD, METHODS, describe_methods
from fairgen.puzzles.minesweeper.play import Action, State
from fairgen.reasoning.exact import Answer
from fairgen.storage.schema import Record
from fairgen.web.caps import CAPS, Caps

if TYPE_CHECKING:
    Method = str
else:
    Method = Literal[*METHODS]

# JSON has no tuples, so a list may stand for one. Its items stay strict.
Cell = Annotated[tuple[int, int], Strict(False)]
Span = Cell
Band = Annotated[tuple[float | None, float | None], Strict(False)]
Move = Annotated[tuple[Action, Cell], Strict(False)]

Seed = Annotated[
    str,
    Field(max_length=256),
    BeforeValidator(lambda seed: str(seed) if type(seed) is int else seed, json_schema_input_type=str | int),
]
Input = Annotated[
    str,
    BeforeValidator(
        lambda data: json.dumps(data) if isinstance(data, dict) else data,
        json_schema_input_type=str | dict[str, Any],
    ),
    Field(description="An ID, a record, a puzzle's URL or the contents of a file. Never a file's name."),
]
Start = Annotated[Cell | None, Field(description="Play the layout from this [row, column].")]
Notes = Annotated[list[str], Field(description="How an open point of the input was read, or a fault in it.")]
OnlyIfUnfair = Annotated[bool, Field(description="Only there, as false, if the board is not fair.")]


class Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)


class GenerateBody(Body):
    """The puzzle's parameters, laid over a preset, and the settings of `fairgen.generate`."""

    params: dict[str, Any] = {}
    preset: str | None = None
    seed: Seed | None = None
    index: int = Field(0, ge=0, lt=2**53)
    daily: str | None = Field(None, description='YYYY-MM-DD or "today", in UTC. Never a future day.')
    grade: str | None = Field(None, description="easy, medium, hard or expert, in place of the next two.")
    level: str | None = None
    min_level: str | None = None
    bands: dict[str, Band] = Field({}, description="The ends of a metric or a rule; null leaves one open.")
    ramp: dict[str, Span] = Field({}, description="The values of the first and the last of `count` boards.")
    count: int | None = Field(None, ge=1, lt=2**53, description="The length of the ramp that `index` is on.")
    method: Method = Field(DEFAULT_METHOD, description=describe_methods())
    mix: int | None = Field(None, ge=0, le=CAPS.mix)
    attempts: int | None = Field(None, ge=1, le=CAPS.attempts)
    format: Literal["json", "task"] = Field("json", description="With task, a fair board has one as well.")


class DecodeBody(Body):
    input: Input
    level: str | None = None
    filled: str | None = Field(None, description="A filled cell or a mine, where a grid leaves it open.")
    rows: str | None = Field(None, description="The key of the rows' clues, where JSON leaves it open.")


class _PlayBody(DecodeBody):
    mines: int | None = Field(None, description="The board's count, for a typed Minesweeper position.")
    start: Start = None


class CheckBody(_PlayBody):
    exact: bool = Field(False, description="Also say for certain whether a guess is needed.")


class HintBody(_PlayBody):
    marks: list[str | list[int]] | None = Field(
        None, description='Rows of the puzzle\'s symbols, with "?" for no mark, or of its values, with -1.'
    )


class ReviewBody(Body):
    input: Input
    start: Start = None
    moves: list[Move] = Field(max_length=CAPS.moves, description="Each is [action, [row, column]].")
    exact: bool = Field(False, description="Call a move a guess only if a mine could have been there.")


class Generated(Record):
    """A record. If `missed` is not empty, the board is the best that was found, and not what was asked."""

    method: Method
    shortfall: str | None = Field(None, description="Only with `missed`: what fell short, and what helps.")
    question: str | None = Field(None, description="Only with the format task, as are the next two.")
    answer: str | None = None
    steps: list[str] | None = None


class Report(BaseModel):
    """What the rules of one level make of a puzzle."""

    verdict: Literal["fair", "stuck", "contradictory"]
    level: str
    undecided: int | None
    needs: str | None = Field(description="The lowest level that clears the puzzle.")
    reason: str | None = Field(None, description="What shows a contradiction.")
    starts: list[Cell] | None = Field(None, description="For a layout with no start, the fair ones.")
    exact: Answer | None = Field(None, description="Only if asked for: whether any logic clears the puzzle.")
    solutions: list[list[str]] | None = Field(None, description='One for "logic", if known; two for "guess".')
    safe: list[Cell] | None = Field(None, description="For a game under way or with no start, how to go on.")
    notes: Notes = []


class Step(BaseModel):
    rule: str
    cells: list[tuple[int, int, int]] = Field(description="Each is [row, column, value].")
    evidence: list[Cell]
    reason: str
    ruled_out: list[tuple[int, int, list[int]]] = Field([], description="Each is [row, column, values].")
    other_side: list[Cell] = Field([], description="The evidence that the sentence weighs against the rest.")


class Hint(Step):
    mistake: bool
    steps: list[Step] = Field(
        [], description="If eliminations lead up to it, each of them, then the last step."
    )


class Hinted(BaseModel):
    hint: Hint | None = Field(description="Null if the puzzle is finished, or no rule applies.")
    fair: OnlyIfUnfair = True
    notes: Notes = []


class Review(BaseModel):
    state: State
    won: bool
    guesses: list[int] = Field(description="The index of each move that could not be proved safe.")
    safe: Cell | None = Field(description="After a loss, a covered cell that was provably safe.")
    forced: list[int] | None = Field(
        None, description="With `exact`: the guesses made with no safe move left."
    )
    unknown: list[int] | None = Field(None, description="With `exact`: the moves on which the work ran out.")
    fair: OnlyIfUnfair = True


class Option(BaseModel):
    help: str
    required: bool
    default: Any = Field(description="Null if it is required, or follows from the other options.")
    type: dict[str, Any] = Field(description="A JSON Schema.")


class PuzzleType(BaseModel):
    summary: str
    options: dict[str, Option]
    levels: dict[str, list[str]] = Field(description="Each level and its rules, easiest first.")
    default_level: str
    grades: dict[str, dict[str, str | None]] = Field(description="The `min_level` and `level` of each.")
    presets: dict[str, dict[str, Any]]
    metrics: list[str]
    methods: list[Method]
    symbols: str


class Catalogue(BaseModel):
    puzzles: dict[str, PuzzleType]
    caps: Caps


class Health(BaseModel):
    status: Literal["ok"]
    warming: bool = Field(description="Whether kernels are still being loaded, so that a request may wait.")


class Error(BaseModel):
    error: str = Field(description="One sentence that names the cause.")

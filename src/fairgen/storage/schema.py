"""The shape of a record. docs/record.schema.json is generated from it."""

from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from fairgen.core.errors import InputError

Model = TypeVar("Model", bound=BaseModel)


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class Demands(_Strict):
    """What was asked for, beside the parameters and the level."""

    min_level: str | None
    bands: dict[str, tuple[float | None, float | None]] = Field(description="Each band's low and high end.")
    max_attempts: int = Field(ge=1)
    mix: int = Field(ge=0)


class Change(_Strict):
    """A cell of a picture that was changed to make it fair, and its new value."""

    cell: tuple[int, int]
    value: int


class Record(_Strict):
    """One fairgen board. Cells are [row, column] from 0 at the top left. Later releases may add keys."""

    format: Literal[1]
    puzzle: str
    id: str | None = Field(None, description="The name, parameters and whole board as URL-safe text.")
    params: dict[str, Any]
    seed: str | None = None
    index: int = Field(0, ge=0)
    level: str | None = Field(None, description="The level at which `fair` and `undecided` were judged.")
    method: str | None = Field(None, description="The method that generated the board, or picture.")
    request: Demands | None = None
    fair: bool | None = None
    undecided: int | None = Field(None, ge=0, description="The cells left when the rules stop.")
    missed: list[str] = Field([], description="Any of fair, min_level, band:NAME, mix, dig and timeout.")
    attempts: int | None = Field(None, ge=0, description="The attempts used.")
    needs: str | None = Field(None, description="The lowest level that clears the board.")
    metrics: dict[str, float] = {}
    profile: dict[str, int] = Field({}, description="If a rule was banded, the times that each is forced.")
    solution: list[str] | list[list[int]] = Field(description="Rows of the puzzle's symbols, or of numbers.")
    given: list[tuple[int, int]] = Field([], description="The cells shown at the start.")
    extras: dict[str, list[list[int]]] = Field({}, description="Grids drawn beside the solution.")
    clues: Any = Field(
        None, description="For a nonogram, {rows, columns}. In colour, a block is [length, letter]."
    )
    credits: dict[str, str] = Field(
        {}, description="Any of title, author, copyright, license and description."
    )
    changes: list[Change] = []
    starts: list[tuple[int, int]] = Field([], description="In a cover, every fair first click.")


class Save(_Strict):
    """What a saved game adds to the record of its board."""

    began: list[tuple[int, int]]
    moves: list[tuple[str, tuple[int, int]]]


def parse_json(model: type[Model], text: str) -> Model:
    try:
        return model.model_validate_json(text)
    except ValidationError as error:
        problem = error.errors()[0]
        if problem["loc"] == ("format",) and problem["type"] == "literal_error":
            raise InputError(
                f"this record has format {problem['input']!r}, and this fairgen reads 1"
            ) from None
        place = f"{problem['loc'][0]}: " if problem["loc"] else ""
        raise InputError(f"not a fairgen record: {place}{problem['msg']}") from None

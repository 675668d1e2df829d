from dataclasses import make_dataclass
from typing import Annotated, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import Field

from fairgen import Cell
from fairgen.core.options import _parse_in_full
from fairgen.core.simple import NotSimple, parse_simple
from tests.toys import Regions

TYPES = [
    int,
    float,
    Annotated[float, "Some help."],
    Annotated[int, Field(gt=3)],
    Literal["a", "1", 2],
    Cell,
    Cell | tuple[()],
    tuple[int, ...] | tuple[()],
    tuple[int, float],
    int | str,
]
KINDS = {
    each: make_dataclass("Typed", [("value", each, None)], bases=(Regions,), frozen=True) for each in TYPES
}

SCALARS = st.integers(-2, 9) | st.integers() | st.floats() | st.booleans() | st.none()
TEXTS = st.text("0123.,-a e_", max_size=4) | st.sampled_from(["1", "2.0", "0.25", "3,4", "3,4.0", "a"])


@pytest.mark.parametrize("annotation", TYPES, ids=str)
@settings(max_examples=200)
@given(value=SCALARS | TEXTS | st.lists(SCALARS | TEXTS, max_size=3))
def test_whatever_is_read_without_pydantic_it_reads_the_same(annotation, value):
    try:
        simple = parse_simple(annotation, value)
    except NotSimple:
        return
    assert repr(simple) == repr(_parse_in_full(KINDS[annotation], "value", value))


def test_the_built_ins_parameters_are_simple():
    cases = [(int, "30"), (float, "0.5"), (float, 1), (Cell | tuple[()], "4,5"), (Cell | tuple[()], [])]
    assert repr([parse_simple(*case) for case in cases]) == "[30, 0.5, 1.0, (4, 5), ()]"

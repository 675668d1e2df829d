"""Machine types that numba lacks: a 16x32 tile of bits, and lines of 64, 128 or 256 bits.

Each is a plain LLVM value with the bitwise operators, so a kernel reads as set algebra and LLVM picks
the instructions: a tile is one register with AVX-512, two with AVX2 and four with NEON.
"""

import inspect
import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

__all__ = [
    "TILE_COLUMNS",
    "TILE_ROWS",
    "Line",
    "Tile",
    "capacity",
    "count",
    "down",
    "highest",
    "load",
    "lowest",
    "nothing",
    "pack_row",
    "some",
    "store",
    "up",
]

Tile: TypeAlias = Any
Line: TypeAlias = Any

TILE_ROWS, TILE_COLUMNS = 16, 32


class _Bits(types.Type):  # type: ignore[misc]
    """`lanes` integers of `width` bits each. Shifts and sums act on each lane alone."""

    def __init__(self, lanes: int, width: int) -> None:
        self.lanes, self.width = lanes, width
        super().__init__(f"Bits({lanes}x{width})")

    @property
    def llvm(self) -> Any:
        lane = ir.IntType(self.width)
        return lane if self.lanes == 1 else ir.VectorType(lane, self.lanes)


register_model(_Bits)(lambda manager, bits: models.PrimitiveModel(manager, bits, bits.llvm))
_TILE = _Bits(TILE_ROWS, TILE_COLUMNS)


def _operation(result: Callable[..., Any]) -> Callable[[Callable[..., Any]], Any]:
    """Make a function for kernels out of one that emits LLVM. `result` types it from its arguments' types."""

    def define(emit: Callable[..., Any]) -> Any:
        def typer(_: Any, *kinds: Any) -> Any:
            return result(*kinds)(*kinds), lambda context, builder, _, values: emit(
                context, builder, kinds, *values
            )

        # numba reads the number of arguments from the signature, and drops the first.
        names = ["context", *inspect.signature(result).parameters]
        parameters = [inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD) for name in names]
        vars(typer)["__signature__"] = inspect.Signature(parameters)
        return intrinsic(typer)

    return define


def _splat(builder: Any, bits: _Bits, number: Any) -> Any:
    """An integer in every lane."""
    lane = ir.IntType(bits.width)
    number = builder.trunc(number, lane) if number.type.width > bits.width else builder.zext(number, lane)
    if bits.lanes == 1:
        return number
    first = builder.insert_element(bits.llvm(None), number, ir.IntType(32)(0))
    return _shuffle(builder, first, [0] * bits.lanes)


def _shuffle(builder: Any, tile: Any, rows: list[int]) -> Any:
    """The chosen rows of a tile, where row 16 is empty."""
    return builder.shuffle_vector(tile, tile.type(None), ir.VectorType(ir.IntType(32), len(rows))(rows))


def _define_operator(operators: tuple[Any, ...], instruction: str) -> None:
    """The right operand may be an integer, which stands for itself in every lane."""

    def typer(left: Any, right: Any) -> Any:
        fits = isinstance(left, _Bits) and (left == right or isinstance(right, types.Integer))
        return left if fits else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        (bits, other), (left, right) = signature.args, values
        return getattr(builder, instruction)(left, right if other == bits else _splat(builder, bits, right))

    for each in operators:
        type_callable(each)(lambda _: typer)
        lower_builtin(each, _Bits, _Bits)(lower)
        lower_builtin(each, _Bits, types.Integer)(lower)


_define_operator((operator.and_, operator.iand), "and_")
_define_operator((operator.or_, operator.ior), "or_")
_define_operator((operator.xor, operator.ixor), "xor")
_define_operator((operator.add,), "add")
_define_operator((operator.sub,), "sub")
_define_operator((operator.lshift,), "shl")
_define_operator((operator.rshift,), "lshr")
type_callable(operator.invert)(lambda _: lambda bits: bits if isinstance(bits, _Bits) else None)
lower_builtin(operator.invert, _Bits)(lambda context, builder, signature, values: builder.not_(*values))


def _whole(builder: Any, kind: _Bits, bits: Any) -> Any:
    return builder.bitcast(bits, ir.IntType(kind.lanes * kind.width))


def _call(builder: Any, name: str, result: Any, value: Any) -> Any:
    declared = cgutils.get_or_insert_function(builder.module, ir.FunctionType(result, [value.type]), name)
    return builder.call(declared, [value])


def _int64(builder: Any, number: Any) -> Any:
    return builder.trunc(number, ir.IntType(64))


@_operation(lambda bits: types.boolean)
def some(context: Any, builder: Any, kinds: Any, bits: Any) -> Any:
    """Whether any bit is set."""
    whole = _whole(builder, kinds[0], bits)
    return builder.icmp_unsigned("!=", whole, whole.type(0))


@_operation(lambda bits: types.int64)
def count(context: Any, builder: Any, kinds: Any, bits: Any) -> Any:
    """How many bits are set."""
    (kind,) = kinds
    if kind.lanes == 1:
        return _int64(builder, builder.ctpop(bits))
    shape = f"v{kind.lanes}i{kind.width}"
    each = _call(builder, f"llvm.ctpop.{shape}", kind.llvm, bits)
    return builder.zext(
        _call(builder, f"llvm.vector.reduce.add.{shape}", kind.llvm.element, each), ir.IntType(64)
    )


@_operation(lambda line: types.int64)
def lowest(context: Any, builder: Any, kinds: Any, line: Any) -> Any:
    """The index of the lowest set bit."""
    return _int64(builder, builder.cttz(line, cgutils.false_bit))


@_operation(lambda line: types.int64)
def highest(context: Any, builder: Any, kinds: Any, line: Any) -> Any:
    """The index of the highest set bit."""
    return _int64(builder, builder.sub(line.type(kinds[0].width - 1), builder.ctlz(line, cgutils.false_bit)))


@_operation(lambda line: types.int64)
def capacity(context: Any, builder: Any, kinds: Any, line: Any) -> Any:
    """How many bits a line holds, as a constant."""
    return ir.IntType(64)(kinds[0].width)


@_operation(lambda tile: tile)
def up(context: Any, builder: Any, kinds: Any, tile: Any) -> Any:
    """Every row moved up by one."""
    return _shuffle(builder, tile, [*range(1, TILE_ROWS), TILE_ROWS])


@_operation(lambda tile: tile)
def down(context: Any, builder: Any, kinds: Any, tile: Any) -> Any:
    """Every row moved down by one."""
    return _shuffle(builder, tile, [TILE_ROWS, *range(TILE_ROWS - 1)])


def _stored_in(array: Any) -> _Bits:
    """An array of uint32 holds the rows of tiles; an array of records holds a line in each."""
    return _TILE if array.dtype == types.uint32 else _Bits(1, 8 * array.dtype.size)


def _address(context: Any, builder: Any, kind: Any, array: Any, index: Any, items: int, value: Any) -> Any:
    """A pointer to a `value` that takes up `items` of an array from `index` on."""
    array = context.make_array(kind)(context, builder, array)
    if context.enable_boundscheck:
        for end in (index, builder.add(index, index.type(items - 1))):
            cgutils.do_boundscheck(context, builder, end, array.nitems)
    return builder.bitcast(builder.gep(array.data, [index]), value.as_pointer())


@_operation(lambda cells, index: types.uint32)
def pack_row(context: Any, builder: Any, kinds: Any, cells: Any, index: Any) -> Any:
    """A row of a tile, from the 32 zeros and ones that start at `index` of an array of bytes."""
    pointer = _address(
        context, builder, kinds[0], cells, index, TILE_COLUMNS, ir.VectorType(ir.IntType(8), TILE_COLUMNS)
    )
    bits = builder.trunc(builder.load(pointer, align=1), ir.VectorType(ir.IntType(1), TILE_COLUMNS))
    return builder.bitcast(bits, ir.IntType(TILE_COLUMNS))


@_operation(lambda array, index: _stored_in(array))
def load(context: Any, builder: Any, kinds: Any, array: Any, index: Any) -> Any:
    """The tile or line that starts at `index` of a flat array."""
    kind = _stored_in(kinds[0])
    return builder.load(_address(context, builder, kinds[0], array, index, kind.lanes, kind.llvm), align=1)


@_operation(lambda array, index, bits: types.none)
def store(context: Any, builder: Any, kinds: Any, array: Any, index: Any, bits: Any) -> Any:
    builder.store(
        bits, _address(context, builder, kinds[0], array, index, kinds[2].lanes, bits.type), align=1
    )
    return context.get_dummy_value()


@_operation(_stored_in)
def nothing(context: Any, builder: Any, kinds: Any, array: Any) -> Any:
    """No bits set, in the type that `array` holds."""
    return _stored_in(kinds[0]).llvm(None)

"""The operations of `bits.py`, compiled.

Each type is a plain LLVM value, so LLVM picks the instructions: a tile or a bundle is one register with
AVX-512, two with AVX2 and four with NEON.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from fairgen.jit import bits as plain

_BYTE, _WORD = ir.IntType(8), ir.IntType(64)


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
_TILE = _Bits(plain.TILE_ROWS, plain.TILE_COLUMNS)


def _operation(result: Callable[..., Any], *alike: Any) -> Callable[[Callable[..., Any]], None]:
    """Compile the function of the same name, and any `alike`, by one that emits LLVM. `result` types it."""

    def define(emit: Callable[..., Any]) -> None:
        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return emit(context, builder, signature.args, *values)

        for function in getattr(plain, emit.__name__), *alike:
            type_callable(function)(lambda _: result)
            lower_builtin(function, types.VarArg(types.Any))(lower)

    return define


def _resized(builder: Any, number: Any, to: ir.IntType, signed: bool = False) -> Any:
    if number.type.width > to.width:
        return builder.trunc(number, to)
    return builder.sext(number, to) if signed else builder.zext(number, to)


def _as_bits(builder: Any, bits: _Bits, other: Any, value: Any) -> Any:
    """`value`, whose type is `other`. An integer goes in every lane."""
    if other == bits:
        return value
    number = _resized(builder, value, ir.IntType(bits.width), other.signed)
    if bits.lanes == 1:
        return number
    first = builder.insert_element(bits.llvm(None), number, ir.IntType(32)(0))
    return _shuffle(builder, first, [0] * bits.lanes)


def _shuffle(builder: Any, tile: Any, rows: list[int]) -> Any:
    """The chosen rows of a tile, where row 16 is empty."""
    return builder.shuffle_vector(tile, tile.type(None), ir.VectorType(ir.IntType(32), len(rows))(rows))


def _define_operator(operators: tuple[Any, ...], emit: Callable[[Any, Any, Any], Any]) -> None:
    def typer(one: Any, other: Any) -> Any:
        fits = isinstance(one, _Bits) and (one == other or isinstance(other, types.Integer))
        return one if fits else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, values[0], _as_bits(builder, signature.args[0], signature.args[1], values[1]))

    for each in operators:
        type_callable(each)(lambda _: typer)
        lower_builtin(each, _Bits, _Bits)(lower)
        lower_builtin(each, _Bits, types.Integer)(lower)


_define_operator((operator.and_, operator.iand), ir.IRBuilder.and_)
_define_operator((operator.or_, operator.ior), ir.IRBuilder.or_)
_define_operator((operator.xor, operator.ixor), ir.IRBuilder.xor)
_define_operator((operator.add, operator.iadd), ir.IRBuilder.add)
_define_operator((operator.sub, operator.isub), ir.IRBuilder.sub)
_define_operator((operator.lshift,), ir.IRBuilder.shl)
_define_operator((operator.rshift,), ir.IRBuilder.lshr)
_define_operator((min,), lambda builder, a, b: builder.select(builder.icmp_unsigned("<", a, b), a, b))
type_callable(operator.invert)(lambda _: lambda bits: bits if isinstance(bits, _Bits) else None)
lower_builtin(operator.invert, _Bits)(lambda context, builder, signature, values: builder.not_(*values))


def _call(builder: Any, name: str, result: Any, value: Any) -> Any:
    """One of LLVM's own functions of a vector."""
    name = f"llvm.{name}.v{value.type.count}{value.type.element}"
    declared = cgutils.get_or_insert_function(builder.module, ir.FunctionType(result, [value.type]), name)
    return builder.call(declared, [value])


def _address(
    context: Any, builder: Any, array_type: Any, array: Any, index: Any, items: int, value: Any
) -> Any:
    """A pointer to a `value` that takes up `items` of an array from `index` on."""
    array = context.make_array(array_type)(context, builder, array)
    if context.enable_boundscheck:
        for end in (index, builder.add(index, index.type(items - 1))):
            cgutils.do_boundscheck(context, builder, end, array.nitems)
    return builder.bitcast(builder.gep(array.data, [index]), value.as_pointer())


def _load(context: Any, builder: Any, array_type: Any, array: Any, index: Any, bits: _Bits) -> Any:
    return builder.load(_address(context, builder, array_type, array, index, bits.lanes, bits.llvm), align=1)


def _store(context: Any, builder: Any, array_type: Any, array: Any, index: Any, value: Any) -> Any:
    items = getattr(value.type, "count", 1)
    builder.store(value, _address(context, builder, array_type, array, index, items, value.type), align=1)
    return context.get_dummy_value()


def _bundle_in(lines: Any) -> _Bits:
    width = _held_in(lines).width
    return _Bits(512 // width if width <= 64 else 1, width)


def _held_in(array: Any) -> _Bits:
    """A tile, or a line."""
    width = 8 * array.dtype.size if isinstance(array.dtype, types.Record) else array.dtype.bitwidth
    return _TILE if array.dtype == types.uint32 else _Bits(1, width)


def _numbers_for(bundle: _Bits) -> Any:
    return bundle if bundle.lanes > 1 else types.int64


@_operation(_held_in)
def nothing(context: Any, builder: Any, typed: Any, array: Any) -> Any:
    return _held_in(typed[0]).llvm(None)


@_operation(lambda bits: types.boolean)
def some(context: Any, builder: Any, typed: Any, bits: Any) -> Any:
    if isinstance(bits.type, ir.VectorType):
        bits = builder.bitcast(bits, ir.IntType(typed[0].lanes * typed[0].width))
    return builder.icmp_unsigned("!=", bits, bits.type(0))


@_operation(lambda bits: types.int64)
def count(context: Any, builder: Any, typed: Any, bits: Any) -> Any:
    if typed[0].lanes == 1:
        return _resized(builder, builder.ctpop(bits), _WORD)
    each = _call(builder, "ctpop", bits.type, bits)
    return _resized(builder, _call(builder, "vector.reduce.add", bits.type.element, each), _WORD)


@_operation(lambda cells, index: types.uint32)
def pack_row(context: Any, builder: Any, typed: Any, cells: Any, index: Any) -> Any:
    cells = _load(context, builder, typed[0], cells, index, _Bits(32, 8))
    return builder.bitcast(builder.trunc(cells, ir.VectorType(ir.IntType(1), 32)), ir.IntType(32))


@_operation(lambda tile: tile)
def up(context: Any, builder: Any, typed: Any, tile: Any) -> Any:
    return _shuffle(builder, tile, [*range(1, _TILE.lanes), _TILE.lanes])


@_operation(lambda tile: tile)
def down(context: Any, builder: Any, typed: Any, tile: Any) -> Any:
    return _shuffle(builder, tile, [_TILE.lanes, *range(_TILE.lanes - 1)])


@_operation(lambda tile, columns: tile)
def left(context: Any, builder: Any, typed: Any, tile: Any, columns: Any) -> Any:
    return builder.lshr(tile, _as_bits(builder, typed[0], typed[1], columns))


@_operation(lambda tile, columns: tile)
def right(context: Any, builder: Any, typed: Any, tile: Any, columns: Any) -> Any:
    return builder.shl(tile, _as_bits(builder, typed[0], typed[1], columns))


@_operation(lambda array, index: _held_in(array), plain.load_tile)
def load(context: Any, builder: Any, typed: Any, lines: Any, index: Any) -> Any:
    return _load(context, builder, typed[0], lines, index, _held_in(typed[0]))


@_operation(lambda array, index, bits: types.none, plain.store_tile)
def store(context: Any, builder: Any, typed: Any, array: Any, index: Any, bits: Any) -> Any:
    return _store(context, builder, typed[0], array, index, bits)


@_operation(lambda line: types.int64)
def lowest(context: Any, builder: Any, typed: Any, line: Any) -> Any:
    return _resized(builder, builder.cttz(line, cgutils.false_bit), _WORD)


@_operation(lambda bits: types.int64)
def capacity(context: Any, builder: Any, typed: Any, bits: Any) -> Any:
    return _WORD(typed[0].width)


@_operation(lambda lines: types.int64)
def lanes(context: Any, builder: Any, typed: Any, lines: Any) -> Any:
    return _WORD(_bundle_in(typed[0]).lanes)


@_operation(lambda lines, index: _bundle_in(lines))
def load_bundle(context: Any, builder: Any, typed: Any, lines: Any, index: Any) -> Any:
    return _load(context, builder, typed[0], lines, index, _bundle_in(typed[0]))


@_operation(lambda numbers, index, lines: _numbers_for(_bundle_in(lines)))
def load_bytes(context: Any, builder: Any, typed: Any, numbers: Any, index: Any, lines: Any) -> Any:
    bundle = _bundle_in(typed[2])
    each = _load(context, builder, typed[0], numbers, index, _Bits(bundle.lanes, 8))
    return builder.zext(each, bundle.llvm if bundle.lanes > 1 else _WORD)


@_operation(lambda numbers, index, each: types.none)
def store_bytes(context: Any, builder: Any, typed: Any, numbers: Any, index: Any, each: Any) -> Any:
    narrow = ir.VectorType(_BYTE, each.type.count) if isinstance(each.type, ir.VectorType) else _BYTE
    return _store(context, builder, typed[0], numbers, index, builder.trunc(each, narrow))


@_operation(_numbers_for)
def count_each(context: Any, builder: Any, typed: Any, bundle: Any) -> Any:
    if typed[0].lanes == 1:
        return _resized(builder, builder.ctpop(bundle), _WORD)
    return _call(builder, "ctpop", bundle.type, bundle)


@_operation(lambda bundle: types.int64)
def busy_lanes(context: Any, builder: Any, typed: Any, bundle: Any) -> Any:
    each = builder.icmp_unsigned("!=", bundle, bundle.type(None))
    return builder.zext(builder.bitcast(each, ir.IntType(typed[0].lanes)), _WORD)

"""Machine operations that numba lacks: vectors of floats, prefetching, atomic addition.

LLVM vectorises long loops by itself but not rows as short as a sentence. It lowers `Lanes` to whatever
registers the processor has, and the arithmetic stays exact IEEE in a fixed order.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, overload, register_model

intrinsic: Callable[[Any], Any] = extending.intrinsic  # callers leave out the first argument

LANES = 16
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_INT32 = ir.IntType(32)


class _LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


_lanes = _LanesType()


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Of `array[index]`, where those are the first two arguments and the array is flat."""
    array = context.make_array(signature.args[0])(context, builder, arguments[0])
    return builder.gep(array.data, [arguments[1]])


@intrinsic
def load(_: Any, array: Any, index: Any) -> Any:
    """`array[index:index + LANES]` of a float32 array."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = builder.bitcast(_address(context, builder, signature, arguments), _VECTOR.as_pointer())
        return builder.load(address, align=4)

    return _lanes(array, types.intp), generate


@intrinsic
def store(_: Any, array: Any, index: Any, values: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = builder.bitcast(_address(context, builder, signature, arguments), _VECTOR.as_pointer())
        builder.store(arguments[2], address, align=4)

    return types.void(array, types.intp, _lanes), generate


@intrinsic
def spread(_: Any, value: Any) -> Any:
    """One number in every lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = builder.insert_element(ir.Constant(_VECTOR, ir.Undefined), arguments[0], _INT32(0))
        return builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(_INT32, LANES), None))

    return _lanes(types.float32), generate


@intrinsic
def lane_sum(_: Any, values: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        total, width = arguments[0], LANES
        while width := width // 2:
            rotation = ir.Constant(ir.VectorType(_INT32, LANES), [(n + width) % LANES for n in range(LANES)])
            total = builder.fadd(total, builder.shuffle_vector(total, total, rotation))
        return builder.extract_element(total, _INT32(0))

    return types.float32(_lanes), generate


def _define_operator(symbol: Any, instruction: str) -> None:
    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        return _lanes(_lanes, _lanes), lambda _, builder, __, pair: getattr(builder, instruction)(*pair)

    @overload(symbol)
    def for_lanes(left, right):  # type: ignore[no-untyped-def]  # noqa: ANN001, ANN202  (must match the lambda)
        return (lambda left, right: apply(left, right)) if left == right == _lanes else None


_define_operator(operator.add, "fadd")
_define_operator(operator.mul, "fmul")


@intrinsic
def first_match(_: Any, array: Any, index: Any, value: Any) -> Any:
    """Which of the four int64 at `array[index:index + 8:2]` equals `value`, or 4. It never branches."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, picks = ir.VectorType(ir.IntType(64), 8), ir.VectorType(_INT32, 4)
        line = builder.load(
            builder.bitcast(_address(context, builder, signature, arguments), vector.as_pointer()), align=8
        )
        wanted = builder.insert_element(ir.Constant(vector, ir.Undefined), arguments[2], _INT32(0))
        equal = builder.icmp_signed(
            "==",
            builder.shuffle_vector(line, line, ir.Constant(picks, [0, 2, 4, 6])),
            builder.shuffle_vector(wanted, wanted, ir.Constant(picks, None)),
        )
        mask = builder.zext(builder.bitcast(equal, ir.IntType(4)), ir.IntType(64))
        return builder.cttz(builder.or_(mask, mask.type(16)), cgutils.true_bit)

    return types.int64(array, types.intp, types.int64), generate


@intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start fetching `array[index]` into the cache."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = builder.bitcast(_address(context, builder, signature, arguments), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INT32, _INT32, _INT32])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, _INT32(0), _INT32(3), _INT32(1)])

    return types.void(array, types.intp), generate


@intrinsic
def atomic_add(_: Any, array: Any, index: Any, amount: Any) -> Any:
    """`array[index] += amount` for int64, safe between threads. Integer sums do not depend on order."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.atomic_rmw("add", _address(context, builder, signature, arguments), arguments[2], "monotonic")

    return types.void(array, types.intp, types.int64), generate

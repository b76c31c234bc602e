"""A strip of ``WIDTH`` doubles, or twice as many floats, as one Numba value held in registers.

LLVM will not vectorise a search for a maximum or a call to ``exp``, and those are the two things
that an SVM solver spends its time on. So the compiled loops are written on strips: they take
``+ - * /``, mix with scalars, and are moved by `load` and `store`. The code emitted is portable
LLVM, which is split into whatever registers the processor has.
"""

import ctypes
import math
import operator
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core.registry import cpu_target
from numba.extending import lower_builtin, models, register_model, type_callable

from ..._utils.compiling import compiler

# Four strips of sums must stay in registers: 16 of AVX-512's 32, or 8 of AVX2's 16.
WIDTH = 32 if "+avx512f" in cpu_target.target_context.codegen().magic_tuple()[2] else 8

# The loops allocate nothing and are never called from C; saying so shortens compilation.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
_INLINED: dict[str, Any] = _OPTIONS | {"forceinline": True, "no_cpython_wrapper": True}

# An intrinsic is written with a first argument that its callers do not pass.
intrinsic: Callable[[Any], Any] = numba.extending.intrinsic

compiled = compiler(**_OPTIONS)


def inlined(function: Callable[..., Any]) -> Any:
    """Compile into each caller, so that strips pass between the two in registers."""
    return numba.njit(**_INLINED)(function)


def padded(n: int) -> int:
    """Round n up to a whole number of strips of doubles."""
    return -(-n // WIDTH) * WIDTH


def aligned(*shape: int, dtype: Any = np.float64) -> np.ndarray:
    """Allocate an array that starts on a cache line, so that no load straddles two."""
    size = math.prod(shape)
    buffer = np.empty(size + 16, dtype)
    start = -ctypes.addressof(ctypes.c_char.from_buffer(buffer.data)) % 64 // buffer.itemsize
    return buffer[start : start + size].reshape(shape)


class _Strip(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(name=f"Strip({dtype})")


@register_model(_Strip)
class _StripModel(models.PrimitiveModel):
    def __init__(self, manager: Any, strip: Any) -> None:
        element = manager.lookup(strip.dtype).get_value_type()
        super().__init__(manager, strip, ir.VectorType(element, WIDTH * 64 // strip.dtype.bitwidth))


def _strip_among(*kinds: Any) -> Any:
    return next((kind for kind in kinds if isinstance(kind, _Strip)), None)


def _constant(like: Any, value: float) -> Any:
    return ir.Constant(like, [value] * like.count)


def _generator(body: Callable[..., Any]) -> Callable[..., Any]:
    """Return a code generator that copies each scalar argument to every lane, then calls body."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        strip = _strip_among(signature.return_type, *signature.args)
        vector = context.get_value_type(strip)
        lane_zero = ir.Constant(ir.VectorType(ir.IntType(32), vector.count), None)
        strips = []
        for kind, value in zip(signature.args, values, strict=True):
            if kind != strip:
                scalar = context.cast(builder, value, kind, strip.dtype)
                first = builder.insert_element(vector(None), scalar, ir.IntType(32)(0))
                value = builder.shuffle_vector(first, first, lane_zero)
            strips.append(value)
        return body(builder, *strips)

    return generate


def _lanewise(body: Callable[..., Any], *arguments: Any) -> Any:
    return _strip_among(*arguments)(*arguments), _generator(body)


def _define_operator(symbol: Any, instruction: str) -> None:
    type_callable(symbol)(lambda _: lambda a, b: _strip_among(a, b))
    generate = _generator(lambda builder, a, b: getattr(builder, instruction)(a, b))
    for kinds in ((_Strip, _Strip), (_Strip, types.Number), (types.Number, _Strip)):
        lower_builtin(symbol, *kinds)(generate)


_define_operator(operator.add, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")
_define_operator(operator.truediv, "fdiv")


def _address(context: Any, builder: Any, kind: Any, array: Any, offset: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    vector = context.get_value_type(_Strip(kind.dtype))
    return builder.bitcast(builder.gep(data, [offset]), vector.as_pointer())


@intrinsic
def load(_: Any, array: Any, offset: Any) -> Any:
    """Read the strip that starts at ``array.flat[offset]``, unchecked."""
    strip = _Strip(array.dtype)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, array, *values), align=4)

    return (strip(array, types.intp), generate) if array.layout == "C" else None


@intrinsic
def store(_: Any, array: Any, offset: Any, strip: Any) -> Any:
    """Write a strip from ``array.flat[offset]`` on, unchecked."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, array, *values[:2]), align=4)

    signature = types.void(array, types.intp, _Strip(array.dtype))
    return (signature, generate) if array.layout == "C" else None


@intrinsic
def spread(_: Any, value: Any) -> Any:
    """Return a strip with the float ``value`` in every lane."""
    return _Strip(value)(value), _generator(lambda builder, strip: strip)


@intrinsic
def zeros(_: Any, array: Any) -> Any:
    """Return a strip of zeros of the same precision as ``array``."""
    strip = _Strip(array.dtype)
    return strip(array), lambda context, *_: context.get_value_type(strip)(None)


@intrinsic
def lanes(_: Any) -> Any:
    """Return the strip of doubles 0, 1, …, WIDTH − 1."""
    numbers = ir.Constant(ir.VectorType(ir.DoubleType(), WIDTH), list(map(float, range(WIDTH))))
    return _Strip(types.float64)(), _generator(lambda builder: numbers)


def _multiply_add(builder: Any, a: Any, b: Any, c: Any) -> Any:
    return builder.fadd(builder.fmul(a, b, flags=["contract"]), c, flags=["contract"])


@intrinsic
def multiply_add(_: Any, a: Any, b: Any, c: Any) -> Any:
    """Return a·b + c, in one instruction where the processor has one."""
    return _lanewise(_multiply_add, a, b, c)


def _select(builder: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", a, b), then, otherwise)


@intrinsic
def if_greater(_: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    """Return ``then`` in the lanes where a > b, and ``otherwise`` in the rest."""
    return _lanewise(_select, a, b, then, otherwise)


@intrinsic
def larger(_: Any, a: Any, b: Any) -> Any:
    """Return the larger of a and b in each lane; b where either is NaN."""
    return _lanewise(lambda builder, a, b: _select(builder, a, b, a, b), a, b)


@intrinsic
def largest(_: Any, strip: Any) -> Any:
    """Return the largest lane, by folding the strip in half until one is left."""

    def fold(builder: Any, strip: Any) -> Any:
        while half := strip.type.count // 2:
            kind = ir.VectorType(ir.IntType(32), half)
            a, b = (
                builder.shuffle_vector(strip, strip, ir.Constant(kind, list(range(k, k + half))))
                for k in (0, half)
            )
            strip = _select(builder, a, b, a, b)
        return builder.extract_element(strip, ir.IntType(32)(0))

    return strip.dtype(strip), _generator(fold)


def _power_series(degree: int) -> list[float]:
    """Return the coefficients of a polynomial close to 2ʳ on |r| ≤ ½, and exact at 0."""
    slope = np.polynomial.Chebyshev.interpolate(
        lambda r: np.expm1(r * math.log(2)) / r, degree - 1, domain=[-0.5, 0.5]
    )
    return [1.0, *map(float, slope.convert(kind=np.polynomial.Polynomial).coef)]


@intrinsic
def exp2(_: Any, exponent: Any) -> Any:
    """Return 2ᵗ for t ≤ 0 within a few roundings, as 2ⁿ·2ʳ with n the integer nearest t.

    The result is 0 from t = −900 down (−90 in float32), which keeps later products clear of
    subnormal numbers, on which some processors crawl.
    """
    bits = exponent.dtype.bitwidth
    mantissa, degree, cut = (52, 10, -900.0) if bits == 64 else (23, 6, -90.0)

    def power(builder: Any, t: Any) -> Any:
        floats, integers = t.type, ir.VectorType(ir.IntType(bits), t.type.count)
        # Adding this rounds t to an integer, and leaves that integer in the lowest bits.
        rounder = _constant(floats, 1.5 * 2**mantissa)
        shifted = builder.fadd(t, rounder)
        r = builder.fsub(t, builder.fsub(shifted, rounder))
        value, *rest = (_constant(floats, c) for c in reversed(_power_series(degree)))
        for coefficient in rest:
            value = _multiply_add(builder, value, r, coefficient)
        n = builder.shl(builder.bitcast(shifted, integers), _constant(integers, mantissa))
        value = builder.bitcast(builder.add(builder.bitcast(value, integers), n), floats)
        return _select(builder, t, _constant(floats, cut), value, _constant(floats, 0.0))

    return _lanewise(power, exponent)

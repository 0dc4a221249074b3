"""Teaches Numba the types behind `lanes`: an LLVM vector, and a pointer to such vectors.

LLVM lowers a vector of any width for any CPU. Nothing here knows about solvers.
"""

import itertools
import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.core.utils import OPERATORS_TO_BUILTINS
from numba.extending import NativeValue, intrinsic, lower_builtin, models, register_model, unbox

Emit = Callable[..., ir.Value]
INT32 = ir.IntType(32)


class Vector(types.Type):
    def __init__(self, dtype: types.Type, width: int) -> None:
        self.dtype, self.width = dtype, width
        super().__init__(f"Vector({dtype}, {width})")


class Pointer(types.Type):
    def __init__(self, vector: Vector) -> None:
        self.vector = vector
        super().__init__(f"{vector}*")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        element = manager.lookup(vector.dtype).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.width))


register_model(Pointer)(models.OpaqueModel)


@unbox(Pointer)
def _unbox(_: Pointer, lanes: ir.Value, boxing: Any) -> NativeValue:
    address = boxing.pyapi.object_getattr_string(lanes, "address")
    pointer = boxing.pyapi.long_as_voidptr(address)
    boxing.pyapi.decref(address)
    return NativeValue(pointer)


def _declare(function: Any, result: Callable[..., Any]) -> None:
    """Give `function` the type `result(*argument types)`, wherever that is not None."""

    @infer_global(function)
    class _(AbstractTemplate):
        def generic(self, kinds: tuple, _: dict) -> Any:
            returned = result(*kinds)
            return None if returned is None else returned(*kinds)


def _element(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> ir.Value:
    """The address of pointer[index]."""
    vector = context.get_value_type(signature.args[0].vector)
    index = context.cast(builder, arguments[1], signature.args[1], types.intp)
    return builder.gep(builder.bitcast(arguments[0], vector.as_pointer()), [index], inbounds=True)


def _broadcast(context: Any, builder: ir.IRBuilder, value: Any, kind: Any, to: Vector) -> ir.Value:
    if isinstance(kind, Vector):
        return value
    empty = context.get_value_type(to)(ir.Undefined)
    first = builder.insert_element(empty, context.cast(builder, value, kind, to.dtype), INT32(0))
    return builder.shuffle_vector(first, empty, ir.VectorType(INT32, to.width)(None))


_declare(operator.getitem, lambda array, *_: array.vector if isinstance(array, Pointer) else None)
_declare(operator.setitem, lambda array, *_: types.void if isinstance(array, Pointer) else None)


@lower_builtin(operator.getitem, Pointer, types.Integer)
def _load(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> ir.Value:
    return builder.load(_element(context, builder, signature, arguments), align=4)


@lower_builtin(operator.setitem, Pointer, types.Integer, types.Any)
def _store(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> None:
    vector = _broadcast(context, builder, arguments[2], signature.args[2], signature.args[0].vector)
    builder.store(vector, _element(context, builder, signature, arguments), align=4)


@intrinsic
def zero(_: Any, pointer: Any) -> Any:
    """A vector of zeros, as wide as those that `pointer` holds."""
    return pointer.vector(pointer), lambda context, *_: context.get_constant_null(pointer.vector)


@intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start fetching array[index] into the cache. An index out of range is harmless."""

    def emit(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> None:
        if isinstance(array, Pointer):
            first = _element(context, builder, signature, arguments)
            size = array.vector.width * array.vector.dtype.bitwidth // 8
        else:
            data = context.make_array(array)(context, builder, arguments[0]).data
            first = builder.gep(data, [context.cast(builder, arguments[1], index, types.intp)])
            size = 1
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, INT32, INT32, INT32])
        fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for offset in range(0, size, 64):
            line = builder.gep(builder.bitcast(first, cgutils.voidptr_t), [INT32(offset)])
            builder.call(fetch, [line, INT32(0), INT32(3), INT32(1)])

    return types.void(array, index), emit


def _common(kinds: tuple) -> Vector:
    """The vector that scalar operands are broadcast to."""
    vectors = [kind for kind in kinds if isinstance(kind, Vector)]
    numbers = [vector for vector in vectors if vector.dtype != types.boolean]
    return numbers[0] if numbers else Vector(types.float64, vectors[0].width)


def lanewise(emit: Emit, *functions: Any, returns: str = "numbers") -> None:
    """Define `functions` on vectors by the LLVM that `emit` writes. Scalars fill every lane."""

    def result(*kinds: Any) -> Any:
        if not any(isinstance(kind, Vector) for kind in kinds):
            return None
        numbers = _common(kinds)
        mask = Vector(types.boolean, numbers.width)
        return {"numbers": numbers, "mask": mask, "bool": types.boolean}[returns]

    def lower(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any) -> ir.Value:
        common, operands = _common(signature.args), zip(arguments, signature.args, strict=True)
        return emit(builder, *(_broadcast(context, builder, *pair, common) for pair in operands))

    for function in functions:
        _declare(function, result)
        for arity in (1, 2, 3):
            for kinds in itertools.product((Vector, types.Number), repeat=arity):
                if Vector in kinds:
                    lower_builtin(function, *kinds)(lower)


def calling(name: str) -> Emit:
    """Emit a call to one of LLVM's maths intrinsics."""

    def emit(builder: ir.IRBuilder, *values: ir.Value) -> ir.Value:
        vector = values[0].type
        kind = ir.FunctionType(vector, [vector] * len(values))
        symbol = f"llvm.{name}.v{vector.count}{vector.element.intrinsic_name}"
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, symbol), values)

    return emit


def comparing(symbol: str) -> Emit:
    compare = ir.IRBuilder.fcmp_unordered if symbol == "!=" else ir.IRBuilder.fcmp_ordered
    return lambda builder, a, b: compare(builder, symbol, a, b)


def any_set(builder: ir.IRBuilder, mask: ir.Value) -> ir.Value:
    bits = ir.IntType(mask.type.count)
    return builder.icmp_unsigned("!=", builder.bitcast(mask, bits), bits(0))


lanewise(ir.IRBuilder.fadd, operator.add, operator.iadd)
lanewise(ir.IRBuilder.fsub, operator.sub, operator.isub)
lanewise(ir.IRBuilder.fmul, operator.mul, operator.imul)
lanewise(ir.IRBuilder.fdiv, operator.truediv, operator.itruediv)
lanewise(ir.IRBuilder.fneg, operator.neg)
lanewise(calling("pow"), operator.pow, operator.ipow)
lanewise(calling("fabs"), abs, np.abs)
lanewise(calling("sqrt"), np.sqrt, math.sqrt)
lanewise(calling("exp"), np.exp, math.exp)
lanewise(calling("log"), np.log, math.log)
lanewise(calling("copysign"), np.copysign, math.copysign)
lanewise(calling("maximum"), np.maximum, max)
lanewise(calling("minimum"), np.minimum, min)
lanewise(ir.IRBuilder.select, np.where)
lanewise(any_set, np.any, returns="bool")
lanewise(ir.IRBuilder.or_, operator.or_, returns="mask")
lanewise(ir.IRBuilder.and_, operator.and_, returns="mask")
lanewise(ir.IRBuilder.not_, operator.invert, returns="mask")
for _compare in (operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne):
    lanewise(comparing(OPERATORS_TO_BUILTINS[_compare]), _compare, returns="mask")


def has_avx512() -> bool:
    """Whether kernels are compiled for 32 registers of 64 bytes."""
    return "+avx512f" in cpu_target.target_context.codegen().magic_tuple()[2]

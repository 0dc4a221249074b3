"""A grid of models as SIMD lanes.

The models of a grid see the same rows in the same order, so one instruction can step them all.
In a kernel, `w[j]` is weight j of every model, and arithmetic on it reads as it would for one.
Each lane gets the bits that it would get alone. Outside a kernel, the functions here are NumPy's.
"""

import ctypes
import functools
from collections.abc import Callable
from typing import Any, ClassVar, TypeAlias

import numba
import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from repass.solvers import simd
from repass.solvers.compiling import inlined

Vector: TypeAlias = Any  # one number per lane
CACHE_LINE = 64


class Lanes:
    """A (length × width) array, aligned to a cache line. Kernels index it by row."""

    width: ClassVar[int]
    dtype: ClassVar[np.dtype]

    def __init__(self, length: int, allocate: Callable = np.zeros) -> None:
        memory = allocate(length * self.width * self.dtype.itemsize + CACHE_LINE, np.uint8)
        base = ctypes.addressof(ctypes.c_char.from_buffer(memory))
        start = -base % CACHE_LINE
        self.array = np.ndarray((length, self.width), self.dtype, memory, start)
        self.address = base + start

    def __getitem__(self, index: Any) -> Vector:
        return self.array[index]

    def __setitem__(self, index: Any, value: Vector) -> None:
        self.array[index] = value

    def copy(self) -> "Lanes":
        twin = type(self)(len(self.array), np.empty)
        twin[:] = self.array
        return twin


@functools.cache
def _lanes_class(width: int, dtype: np.dtype) -> type[Lanes]:
    pointer = simd.Pointer(simd.Vector(numba.from_dtype(dtype), width))
    members = {"width": width, "dtype": dtype, "_numba_type_": pointer}
    return type(f"Lanes{width}", (Lanes,), members)


def zeros(length: int, models: int, dtype: DTypeLike = np.float64) -> Lanes:
    """Room for `models` lanes, rounded up to a power of two."""
    return _lanes_class(1 << (models - 1).bit_length(), np.dtype(dtype))(length)


def from_array(values: ArrayLike) -> Lanes:
    """Lanes from a (length × models) array, or from one row. Spare lanes repeat the last model."""
    table = np.array(values, copy=None, ndmin=2)
    length, models = table.shape
    lanes = zeros(length, models)
    lanes[:, :models] = table
    if models < lanes.width:
        lanes[:, models:] = table[:, -1:]
    return lanes


where, exp, log, any_lane = np.where, np.exp, np.log, np.any


@inlined
def maximum(a: Vector, b: Vector) -> Vector:
    """A NaN in `a` is kept, here and in `minimum` and `clip`, so that divergence shows."""
    return where(a < b, b, a)


@inlined
def minimum(a: Vector, b: Vector) -> Vector:
    return where(a > b, b, a)


@inlined
def clip(a: Vector, low: Vector, high: Vector) -> Vector:
    return minimum(maximum(a, low), high)


def fma(a: Vector, b: Vector, c: Vector) -> Vector:
    """a·b + c. In a kernel it is rounded once, on every CPU."""
    return a * b + c


simd.lanewise(simd.calling("fma"), fma)

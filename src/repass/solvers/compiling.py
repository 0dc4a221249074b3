"""Compiling with Numba, and caching the result without ever loading a stale kernel."""

import functools
import hashlib
import inspect
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
from numba.core.registry import cpu_target
from numba.extending import register_jitable

from repass.sources import source_digest

# No fast-math, so that no sum is reordered. No reference counts, so kernels cannot allocate.
OPTIONS = {"error_model": "numpy", "_nrt": False}
INLINE = {**OPTIONS, "forceinline": True}


def inlined(function: Callable[..., Any]) -> Callable[..., Any]:
    """Let kernels call this function, at no cost. It still works as plain Python."""
    return register_jitable(**INLINE)(function)


def kernel(function: Any) -> Callable[..., Any]:
    """Compile on first use, once for each lane width and loss, and keep the result on disk.

    Numba's cache watches only the function's own file, and two processes that add different
    signatures to one cache entry can swap them. So every signature gets an entry of its own,
    named after the CPU and all the source that goes into it.
    """
    sources = source_digest(Path(inspect.getfile(function)))
    compiled: dict[tuple, Any] = {}

    def specialise(arguments: tuple) -> Any:
        cpu = cpu_target.target_context.codegen().magic_tuple()
        signature = [str(numba.typeof(argument)) for argument in arguments]
        name = hashlib.sha256(repr((sources, cpu, signature)).encode()).hexdigest()[:16]
        copy = FunctionType(function.__code__, function.__globals__)
        copy.__qualname__ = f"{function.__name__}_{name}"
        return numba.njit(cache=True, **OPTIONS)(copy)

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        kinds = tuple(map(type, arguments))
        if kinds not in compiled:
            compiled[kinds] = specialise(arguments)
        return compiled[kinds](*arguments)

    return call

"""Compiling with Numba, and caching the result without ever loading a stale kernel."""

import contextlib
import functools
import hashlib
import inspect
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
from numba.core.caching import FunctionCache
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from numba.extending import overload, register_jitable

from repass import _IMPORTED_AT
from repass.sources import PACKAGE, dates_as_read, digest, with_imports

# No fast-math, so that no sum is reordered. No reference counts, so kernels cannot allocate.
OPTIONS = {"error_model": "numpy", "_nrt": False}
INLINE: dict[str, Any] = {**OPTIONS, "forceinline": True}


class _Cache(FunctionCache):
    """Numba's, without the half second in which it imports all that only a compiler needs."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)
        with self._guard_against_spurious_io_errors():
            self.flush()  # a damaged index would also stop the new kernel from being saved

    def _guard_against_spurious_io_errors(self) -> Any:
        """A full disk, or a locked or damaged file, costs a compilation but never the fit."""
        return contextlib.suppress(Exception)


def inlined(function: Callable[..., Any]) -> Callable[..., Any]:
    """Let kernels call this function, at no cost. It still works as plain Python."""
    return register_jitable(**INLINE)(function)


def by_class(function: Callable[..., Any]) -> Any:
    """`inlined`, with other versions for named tuples, as in `functools.singledispatch`."""
    versions = functools.singledispatch(function)

    @overload(versions, jit_options=INLINE, strict=False)
    def choose(*kinds: Any) -> Any:
        return versions.dispatch(getattr(kinds[0], "instance_class", object))

    return versions


def kernel(function: Any) -> Callable[..., Any]:
    """Compile on first use, once for each lane width and loss.

    Numba's cache watches only the function's own file, and two processes that add different
    signatures to one cache entry can swap them. So every signature gets an entry of its own,
    named after the CPU and all the source that goes into it. Code from outside the package may
    change in ways that no file shows, so a kernel with any is never kept on disk.
    """
    _sources([function])  # read now, as they were imported
    compiled: dict[tuple, Any] = {}

    def specialise(arguments: tuple) -> Any:
        if not (sources := _sources([function, *_methods(arguments)])):
            return numba.njit(nogil=True, **OPTIONS)(function)
        cpu = cpu_target.target_context.codegen().magic_tuple()
        signature = [str(numba.typeof(argument)) for argument in arguments]
        name = hashlib.sha256(repr((sources, cpu, signature)).encode()).hexdigest()[:16]
        copy = FunctionType(function.__code__, function.__globals__)
        copy.__qualname__ = f"{function.__name__}_{name}"
        dispatcher = numba.njit(nogil=True, **OPTIONS)(copy)
        with contextlib.suppress(RuntimeError):  # Numba found no folder that it can write to
            dispatcher._cache = _Cache(copy)
        return dispatcher

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        # An argument whose class does not settle its compiled type gives a `_kind` that does.
        kinds = tuple([getattr(argument, "_kind", type(argument)) for argument in arguments])
        if kinds not in compiled:
            compiled[kinds] = specialise(arguments)
        return compiled[kinds](*arguments)

    return call


def _methods(arguments: tuple) -> Iterator[Any]:
    """Those that a kernel may call on its arguments, such as a loss's."""
    for argument in arguments:
        if isinstance(argument, tuple):
            methods = inspect.getmembers(type(argument), inspect.isfunction)
            yield from (method for name, method in methods if not name.startswith("_"))
            yield from _methods(argument)


def _sources(functions: list[Any]) -> str | None:
    """A hash of all their source, or None if that may not be the source that Python loaded."""
    files = {Path(inspect.getfile(function)) for function in functions}
    if all(file.is_relative_to(PACKAGE) for file in files):
        files = with_imports(*files)
    ours = all(file.is_relative_to(PACKAGE) for file in files)
    return digest(files) if ours and max(dates_as_read(files).values()) < _IMPORTED_AT else None

"""Compilation with numba."""

from collections.abc import Callable
from typing import Any

from numba import njit

Function = Callable[..., Any]


def cached_jit(**options: Any) -> Callable[[Function], Function]:
    """`njit` with its cache on disk, or without where no folder can be written, as in a read-only container."""

    def compile_(function: Function) -> Function:
        try:
            return njit(cache=True, nogil=True, **options)(function)
        except RuntimeError:
            return njit(nogil=True, **options)(function)

    return compile_

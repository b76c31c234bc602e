"""Compile a loop with Numba."""

from collections.abc import Callable
from typing import Any

from numba import njit


def compiler(**options: Any) -> Callable[[Callable[..., Any]], Any]:
    """Compile on first call, without the interpreter lock, and keep the result on disk."""

    def decorate(function: Callable[..., Any]) -> Any:
        try:
            return njit(cache=True, nogil=True, **options)(function)
        except RuntimeError:  # Numba found no folder that it may write to
            return njit(nogil=True, **options)(function)

    return decorate

"""Check single parameters, with errors that name them."""

import math
from numbers import Integral, Real
from typing import Any

import numpy as np


def check_number(
    name: str, value: Any, low: float = -np.inf, *, strict: bool = False, integer: bool = False
) -> None:
    """Raise ValueError unless ``value`` is a finite number ≥ ``low`` (> ``low`` if strict)."""
    if (
        isinstance(value, (int, Integral) if integer else (int, float, Real))  # ABCs are slow
        and math.isfinite(float(value))
        and (float(value) > low if strict else float(value) >= low)
    ):
        return
    kind = "an integer" if integer else "a finite number"
    bound = f" {'>' if strict else '>='} {low:g}" if np.isfinite(low) else ""
    raise ValueError(f"{name} must be {kind}{bound}, got {value!r}.")


def check_fraction(name: str, value: Any) -> None:
    """Raise ValueError unless 0 < value ≤ 1."""
    check_number(name, value, 0, strict=True)
    if value > 1:
        raise ValueError(f"{name} must be at most 1, got {value!r}.")


def check_choice(name: str, value: Any, choices: tuple[Any, ...]) -> None:
    """Raise ValueError unless ``value`` is one of ``choices``."""
    if not (value is None or isinstance(value, str) or np.ndim(value) == 0) or value not in choices:
        raise ValueError(f"{name} must be one of {choices}, got {value!r}.")

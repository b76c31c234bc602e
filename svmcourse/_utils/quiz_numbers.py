"""Which numbers count as an answer to a numeric question, and how that is said."""

import math
import re
from collections.abc import Mapping
from typing import Any

from .words import tr

_ROUNDING = 1e-12


def value_of(text: str) -> float:
    """The number that an author wrote, as a decimal or a fraction."""
    if re.search(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)", text):
        one, other = text.replace(",", "."), text.replace(",", "")
        raise ValueError(f"{text} could be {one} or {other}. Write the one that you mean.")
    top, slash, bottom = text.replace("−", "-").replace(",", ".").partition("/")
    try:
        if math.isfinite(value := float(top) / float(bottom if slash else 1)):
            return value
    except (ValueError, ZeroDivisionError):
        pass
    raise ValueError(f'"{text}" is not a number. Write one such as -1, 0.25, 1e-3 or "2/3".')


def _default_tolerance(text: str) -> str:
    return "0" if re.fullmatch(r"\s*[-−+]?\d+\s*", text) else "1%"


def _tolerance(question: Mapping[str, Any]) -> str:
    right = next(option for option in question["options"] if option["correct"])
    return str(question.get("tolerance", _default_tolerance(right["text"]))).strip()


def _distance(tolerance: str, value: float) -> float:
    try:
        amount = value_of(tolerance.removesuffix("%"))
    except ValueError:
        amount = -1
    if amount < 0:
        raise ValueError(
            f'the tolerance is {tolerance}. Write a distance such as 0.05, or a share such as "2%".'
        )
    return amount / 100 * abs(value) if tolerance.endswith("%") else amount


def ranges(question: Mapping[str, Any]) -> list[tuple[float, float]]:
    """For each option, the least and the greatest number that is taken for it."""
    found, tolerance = [], _tolerance(question)
    for option in question["options"]:
        value = value_of(option["text"])
        distance = _distance(tolerance, value)
        if not option["correct"]:  # A rounded mistake still gets its reason.
            distance = max(distance, _distance(_default_tolerance(option["text"]), value))
        distance += _ROUNDING * abs(value)
        found.append((value - distance, value + distance))
    return found


def precision(question: Mapping[str, Any]) -> str:
    """The sentence that tells a student how close to come."""
    if _distance(tolerance := _tolerance(question), 1) == 0:
        return tr("Give the exact number.")
    return tr("Give a number, to within {tolerance}.", tolerance=tolerance)

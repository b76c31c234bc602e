"""Compare an answer with the expected value, and guess at the slip when they differ."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._utils.samples import Array

_DUST = 1e-6  # what rounding or a solver may leave on a zero or a whole number
_NOT_RIGHT = "is not right"


def _if(applies: Any, value: Array) -> Array:
    """Return the value, or NaN, which no answer matches."""
    return value if np.all(applies) else value * np.nan


# What a common slip does to the right value. Checkers name their own, more exact, mistakes first.
_Slips = dict[str, Callable[[Array], Array]]
_SIGN: _Slips = {"has the right size but the wrong sign": np.negative}
_SLIPS: _Slips = _SIGN | {
    "is twice what it should be: look for a lost ½ or an extra factor 2": lambda v: 2 * v,
    "is half what it should be: look for a lost factor 2 or an extra ½": lambda v: v / 2,
    "is the square of what it should be: is a square root missing?": lambda v: _if(v >= 0, v**2),
    "is the square root of what it should be: is a square missing?": np.sqrt,
    "has lost its signs": lambda v: _if(np.any(v >= 0), np.abs(v)),
    "is the transpose of what it should be": np.transpose,
}
_SLIPS_OF_COUNTS: _Slips = _SLIPS | {
    "is off by one: check the rounding, and where counting starts": lambda v: v + 1,
    "is off by one: check the rounding, and whether every case is counted": lambda v: v - 1,
}
_SLIPS_OF_REALS: _Slips = _SLIPS | {
    "is the reciprocal of what it should be: is a fraction upside down?": np.reciprocal,
    "is 100 times what it should be: if it is a percentage, give a fraction of 1": (
        lambda v: _if((v >= 0) & (v <= 1), 100 * v)
    ),
    "is 1 minus what it should be: if it is a probability, it is that of the opposite event": (
        lambda v: _if((v >= 0) & (v <= 1), 1 - v)
    ),
}


def _holds(answer: Any, mark: object) -> bool:
    """Tell whether the answer, or a part of it, is the object `mark`."""
    if isinstance(answer, Mapping):
        return any(_holds(part, mark) for part in answer.values())
    if isinstance(answer, np.ndarray):
        return answer.dtype == object and any(_holds(part, mark) for part in answer.flat)
    if isinstance(answer, list | tuple | Set):
        return any(_holds(part, mark) for part in answer)
    return answer is mark


def is_unfinished(answer: Any) -> bool:
    """Tell whether an answer, or a part of it, is still ``...``.

    The judge of a `JudgedExercise` asks this of what a student's function returns, and raises
    ``NotImplementedError`` if so, which gives the verdict "unanswered".

    Examples
    --------
    >>> is_unfinished({"w": [1, ...], "b": 0})
    True
    """
    return _holds(answer, Ellipsis)


def is_blank(answer: Any) -> bool:
    """Tell whether the answer, or a part of it, is still the placeholder."""
    return is_unfinished(answer) or _holds(answer, None)


def show(value: Any) -> str:
    """Write a value briefly."""
    if isinstance(value, float | np.floating):
        return f"{value:.6g}"
    if isinstance(value, tuple):
        return f"({', '.join(map(show, value))})"
    if isinstance(value, np.ndarray):
        if value.size > 16:
            return f"<array of shape {value.shape}>"
        return " ".join(np.array2string(value, precision=4, separator=", ").split())
    if isinstance(value, np.generic):
        return repr(value.item())
    text = getattr(value, "__name__", None) or repr(value)
    return text if len(text) <= 120 else text[:117] + "…"


def _numbers(value: Any) -> Array | None:
    if isinstance(value, str | Mapping | Set) or _holds(value, None):
        return None
    try:
        raw = np.real_if_close(value)
        return None if raw.dtype.kind in "USc" else raw.astype(float)
    except (TypeError, ValueError, OverflowError):
        return None


def _is_whole(want: Any) -> bool:
    return isinstance(want, int) or np.asarray(want).dtype.kind in "biu"


def _is_compound(want: Any) -> bool:
    return isinstance(want, tuple) or (isinstance(want, list) and _numbers(want) is None)


def _parts(got: Any, want: Any, name: str) -> Iterator[tuple[str, Any, Any]]:
    """Yield the name and both values of each part, as deep as the two are built alike."""
    is_sequence = isinstance(got, list | tuple) or getattr(got, "ndim", 0) > 0
    if isinstance(want, Mapping) and isinstance(got, Mapping) and set(got) == set(want):
        for key in want:
            yield from _parts(got[key], want[key], f"The entry {key!r}")
    elif _is_compound(want) and is_sequence and len(mine := list(got)) == len(want):
        for i, pair in enumerate(zip(mine, want, strict=True), 1):
            yield from _parts(*pair, f"Part {i} of {len(want)}")
    else:
        yield name, got, want


def _members(got: Any, want: Set[Any]) -> set[Any] | None:
    """Read a collection as a set. Letters may be written "a, c and e", "(a) (c) (e)" or "ace"."""
    if isinstance(got, Mapping):
        return None  # its keys alone would say the same for True and for False
    try:
        items = {got} if isinstance(got, str) else set(got)
    except TypeError:
        return None
    if not all(isinstance(item, str) for item in [*items, *want]):
        return items
    if all(len(item) == 1 and item.isalpha() for item in want):
        return set(re.sub(r"\band\b|\W", "", " ".join(items), flags=re.IGNORECASE))
    return set(got.split(",")) if isinstance(got, str) and got not in want else items


@dataclass(frozen=True)
class Comparer:
    """Equality within a tolerance, through dicts, tuples, sets, strings and arrays."""

    rtol: float
    atol: float

    def same(self, got: Any, want: Any) -> bool:
        """Tell whether `got` is `want`, within the tolerance."""
        return not any(self._fault(mine, right) for _, mine, right in _parts(got, want, ""))

    def differences(
        self, got: Any, want: Any, name: str, others: Sequence[tuple[Any, Any]] = ()
    ) -> Iterator[tuple[str, bool]]:
        """Yield a sentence for each part that differs, and whether it names a cause.

        A slip is named only if it also accounts for the `others`, which are more (got, want) pairs.
        """
        evidence = [part for pair in [(got, want), *others] for part in _parts(*pair, name)]
        for part, mine, right in _parts(got, want, name):
            if fault := self._fault(mine, right):
                text = self._slip([(a, b) for label, a, b in evidence if label == part]) or fault
                is_cause = text != _NOT_RIGHT and not text.endswith("item(s)")
                yield f"{part} {text}{'' if text.endswith('?') else '.'}", is_cause

    def _fault(self, got: Any, want: Any) -> str | None:
        """Say how one part differs, without guessing why."""
        if isinstance(want, Mapping):
            return f"should be a dict with the keys {show(list(want))}"
        if _is_compound(want):
            return f"should have {len(want)} parts, in order"
        if isinstance(want, Set):
            return self._fault_of_set(_members(got, want), want)
        if isinstance(want, str):
            if not isinstance(got, str):
                return "should be a string"
            return None if got.strip().casefold() == want.casefold() else _NOT_RIGHT
        if isinstance(got, int) and isinstance(want, int) and abs(want) > 2**53:
            return None if got == want else _NOT_RIGHT  # floats cannot tell such neighbours apart
        mine, whole, want = _numbers(got), _is_whole(want), np.asarray(want)
        if mine is None:
            kind = "an array of numbers" if want.ndim else "a number"
            return f"should be {'True or False' if want.dtype == bool else kind}"
        if self._close(mine, want, whole):
            return None
        if mine.shape != want.shape and (want.ndim or mine.size != 1):
            wanted = f"have shape {want.shape}" if want.ndim else "be a single number"
            return f"has shape {mine.shape}, but should {wanted}"
        if np.isnan(mine).any():
            return "holds NaN: look for 0/0, or a root or logarithm of a negative"
        return _NOT_RIGHT

    def _fault_of_set(self, got: set[Any] | None, want: Set[Any]) -> str | None:
        if got is None:
            words = all(isinstance(item, str) for item in want)
            return "should be a set, such as " + ('{"x", "y"}' if words else "{1, 2}")
        extra, lacking = list(got - want), 0
        for right in want - got:
            if twins := [item for item in extra if self.same(item, right)]:
                extra.remove(twins[0])
            else:
                lacking += 1
        counts = {"holds {} wrong item(s)": len(extra), "lacks {} item(s)": lacking}
        return " and ".join(text.format(n) for text, n in counts.items() if n) or None

    def _close(self, got: Any, want: Any, whole: bool) -> bool:
        want = np.asarray(want, dtype=float)
        if got.shape != want.shape and (want.ndim or got.size != 1):
            return False
        # A relative tolerance would accept 1001 for a count of 1000, and nothing at all for 0.
        dust = np.where(whole | (np.abs(want) < 1e-15), min(self.rtol, _DUST), 0)
        with np.errstate(invalid="ignore"):
            allowed = np.maximum(dust, self.atol + (0 if whole else self.rtol * np.abs(want)))
            return bool(np.all((got == want) | (np.isfinite(want) & (abs(got - want) <= allowed))))

    def _slip(self, pairs: list[tuple[Any, Any]]) -> str | None:
        """Name the slip that turns every right value into the one given, if exactly one does."""
        numbers = [(_numbers(got), _numbers(want)) for got, want in pairs]
        arrays = [(a, b) for a, b in numbers if a is not None and b is not None]
        want = pairs[0][1]
        if len(arrays) < len(pairs) or _is_compound(want) or np.asarray(want).dtype == bool:
            return None
        whole = all(_is_whole(right) for _, right in pairs)
        slips = _SLIPS_OF_COUNTS if whole else _SLIPS_OF_REALS
        # Most wrong guesses at 0 or at a small count look like some slip, by coincidence.
        sizes = np.abs(np.concatenate([b.ravel() for _, b in arrays]))
        if sizes.size == 1 and (sizes[0] == 0 or (whole and sizes[0] < 10)):
            slips = _SIGN
        with np.errstate(all="ignore"):
            fitting = [
                text
                for text, slip in slips.items()
                if all(self._close(a, slip(b), whole) for a, b in arrays)
            ]
        if fitting:
            return fitting[0] if len(fitting) == 1 else None
        if not all(Comparer(0.03, self.atol)._close(a, b, whole=False) for a, b in arrays):
            return None
        if whole:
            return (
                "is within 3%, but must be exact: round only at the end, and look for a lost term"
            )
        return "is within 3%: keep more digits, or look for a small lost term"

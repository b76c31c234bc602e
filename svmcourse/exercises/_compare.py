"""Compare an answer with the expected value, and guess at the slip when they differ."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._utils.samples import Array
from .._utils.words import any_spelling, tr

_DUST = 1e-6  # what rounding or a solver may leave on a zero or a whole number
NEAR = 0.03
#: What is wrong with a part of an answer, and whether that sentence names a cause.
Finding = tuple[str, bool]
_Slips = dict[str, Callable[[Array], Array]]


def _if(applies: Any, value: Array) -> Array:
    """Return the value, or NaN, which no answer matches."""
    return value if np.all(applies) else value * np.nan


def slips(part: str, right: Array, *, whole: bool) -> _Slips:
    """What each common slip does to the right value. Checkers name their own mistakes first."""
    # Most wrong guesses at 0 or at a small count look like some slip, by coincidence.
    only_sign = right.size == 1 and (right.item() == 0 or (whole and abs(right.item()) < 10))
    sign: _Slips = {tr("{part} has the right size but the wrong sign.", part=part): np.negative}
    general: _Slips = {
        tr(
            "{part} is twice what it should be: look for a lost ½ or an extra factor 2.", part=part
        ): lambda v: 2 * v,
        tr(
            "{part} is half what it should be: look for a lost factor 2 or an extra ½.", part=part
        ): lambda v: v / 2,
        tr(
            "{part} is the square of what it should be: is a square root missing?", part=part
        ): lambda v: _if(v >= 0, v**2),
        tr(
            "{part} is the square root of what it should be: is a square missing?", part=part
        ): np.sqrt,
        tr("{part} has lost its signs.", part=part): lambda v: _if(np.any(v >= 0), np.abs(v)),
        tr("{part} is the transpose of what it should be.", part=part): np.transpose,
    }
    of_counts: _Slips = {
        tr(
            "{part} is off by one: check the rounding, and where counting starts.", part=part
        ): lambda v: v + 1,
        tr(
            "{part} is off by one: check the rounding, and whether every case is counted.",
            part=part,
        ): lambda v: v - 1,
    }
    of_reals: _Slips = {
        tr(
            "{part} is the reciprocal of what it should be: is a fraction upside down?", part=part
        ): np.reciprocal,
        tr(
            "{part} is 100 times what it should be: if it is a percentage, give a fraction of 1.",
            part=part,
        ): lambda v: _if((v >= 0) & (v <= 1), 100 * v),
        tr(
            "{part} is 1 minus what it should be: if it is a probability, it is that of the "
            "opposite event.",
            part=part,
        ): lambda v: _if((v >= 0) & (v <= 1), 1 - v),
    }
    return sign if only_sign else sign | general | (of_counts if whole else of_reals)


def nearly(part: str, *, whole: bool) -> str:
    """What is said of an answer within `NEAR` of the right one, if no slip fits."""
    if whole:
        return tr(
            "{part} is within 3%, but must be exact: round only at the end, and look for a "
            "lost term.",
            part=part,
        )
    return tr("{part} is within 3%: keep more digits, or look for a small lost term.", part=part)


def not_right(part: str) -> str:
    """What is said where no cause can be named."""
    return tr("{part} is not right.", part=part)


def miscounted(part: str, extra: object, lacking: object) -> str:
    """What is said of a set that has some wrong items, or lacks some, or both."""
    counts = {"part": part, "extra": extra, "lacking": lacking}
    if extra and lacking:
        return tr("{part} holds {extra} wrong item(s) and lacks {lacking} item(s).", **counts)
    if extra:
        return tr("{part} holds {extra} wrong item(s).", **counts)
    return tr("{part} lacks {lacking} item(s).", **counts)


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
            return tr("<array of shape {shape}>", shape=value.shape)
        return " ".join(np.array2string(value, precision=4, separator=", ").split())
    if isinstance(value, np.generic):
        return repr(value.item())
    text = getattr(value, "__name__", None) or repr(value)
    return text if len(text) <= 120 else text[:117] + "…"


def as_numbers(value: Any) -> Array | None:
    """Return a number or an array as floats, and None for anything else."""
    if isinstance(value, str | Mapping | Set) or _holds(value, None):
        return None
    try:
        raw = np.real_if_close(value)
        return None if raw.dtype.kind in "USc" else raw.astype(float)
    except (TypeError, ValueError, OverflowError):
        return None


def is_whole(want: Any) -> bool:
    """Tell whether a value is written in integers, and so must be matched exactly."""
    return isinstance(want, int) or np.asarray(want).dtype.kind in "biu"


def is_compound(want: Any) -> bool:
    """Tell whether a sequence is compared part by part, and not as one array."""
    return isinstance(want, tuple) or (isinstance(want, list) and as_numbers(want) is None)


def count_parts(want: Any) -> int:
    """How many parts an answer has: the keys of a dict, the entries of a tuple, or else one."""
    return len(want) if isinstance(want, Mapping) or is_compound(want) else 1


def _parts(got: Any, want: Any, *names: str) -> Iterator[tuple[tuple[str, ...], Any, Any]]:
    """Yield the names down to each part and its two values, as deep as they are built alike."""
    is_sequence = isinstance(got, list | tuple) or getattr(got, "ndim", 0) > 0
    if isinstance(want, Mapping) and isinstance(got, Mapping) and set(got) == set(want):
        for key in want:
            yield from _parts(got[key], want[key], *names, tr("The entry {key}", key=repr(key)))
    elif is_compound(want) and is_sequence and len(mine := list(got)) == len(want):
        for i, pair in enumerate(zip(mine, want, strict=True), 1):
            name = tr("Part {number} of {count}", number=i, count=len(want))
            yield from _parts(*pair, *names, name)
    else:
        yield names, got, want


def are_letters(items: Set[Any]) -> bool:
    """Tell whether a set holds only letters, such as those of some options."""
    return all(isinstance(item, str) and len(item) == 1 and item.isalpha() for item in items)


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
    if are_letters(want):
        between = rf"(?<=\W){any_spelling('and')}(?=\W)|\W"
        return set(re.sub(between, "", " ".join(items), flags=re.IGNORECASE))
    return set(got.split(",")) if isinstance(got, str) and got not in want else items


def _fault_of_form(part: str, got: Array | None, want: Array) -> str | None:
    """Say why an answer cannot be the numbers that are wanted, whatever their values."""
    if got is None and want.dtype == bool:
        return tr("{part} should be True or False.", part=part)
    if got is None and want.ndim:
        return tr("{part} should be an array of numbers.", part=part)
    if got is None:
        return tr("{part} should be a number.", part=part)
    shapes = {"part": part, "shape": got.shape, "wanted": want.shape}
    if want.ndim and got.shape != want.shape:
        return tr("{part} has shape {shape}, but should have shape {wanted}.", **shapes)
    if not want.ndim and got.size != 1:
        return tr("{part} has shape {shape}, but should be a single number.", **shapes)
    if np.isnan(got).any():
        return tr(
            "{part} holds NaN: look for 0/0, or a root or logarithm of a negative.", part=part
        )
    return None


@dataclass(frozen=True)
class Comparer:
    """Equality within a tolerance, through dicts, tuples, sets, strings and arrays."""

    rtol: float
    atol: float

    def same(self, got: Any, want: Any) -> bool:
        """Tell whether `got` is `want`, within the tolerance."""
        return not any(self._fault("", mine, right) for _, mine, right in _parts(got, want))

    def differences(
        self, got: Any, want: Any, name: str, others: Sequence[tuple[Any, Any]] = ()
    ) -> Iterator[Finding]:
        """Yield a sentence for each part that differs, and whether it names a cause.

        A slip is named only if it also accounts for the `others`, which are more (got, want) pairs.
        """
        evidence = [part for pair in [(got, want), *others] for part in _parts(*pair, name)]
        for names, mine, right in _parts(got, want, name):
            if fault := self._fault(names[-1], mine, right):
                slip = self._slip(names[-1], [(a, b) for path, a, b in evidence if path == names])
                yield (slip, True) if slip else fault

    def _fault(self, part: str, got: Any, want: Any) -> Finding | None:
        """Say how one part differs, without guessing why."""
        if isinstance(want, Mapping):
            keys = show(list(want))
            return tr("{part} should be a dict with the keys {keys}.", part=part, keys=keys), True
        if is_compound(want):
            return tr("{part} should have {n} parts, in order.", part=part, n=len(want)), True
        if isinstance(want, Set):
            return self._fault_of_set(part, _members(got, want), want)
        wrong = not_right(part), False
        if isinstance(want, str):
            if not isinstance(got, str):
                return tr("{part} should be a string.", part=part), True
            return None if got.strip().casefold() == want.casefold() else wrong
        if isinstance(got, int) and isinstance(want, int) and abs(want) > 2**53:
            return None if got == want else wrong  # floats cannot tell such neighbours apart
        mine, whole, want = as_numbers(got), is_whole(want), np.asarray(want)
        if mine is not None and self._close(mine, want, whole):
            return None
        form = _fault_of_form(part, mine, want)
        return (form, True) if form else wrong

    def _fault_of_set(self, part: str, got: set[Any] | None, want: Set[Any]) -> Finding | None:
        if got is None:
            one = '{"x", "y"}' if all(isinstance(item, str) for item in want) else "{1, 2}"
            return tr("{part} should be a set, such as {example}.", part=part, example=one), True
        extra, lacking = list(got - want), 0
        for right in want - got:
            if twins := [item for item in extra if self.same(item, right)]:
                extra.remove(twins[0])
            else:
                lacking += 1
        return (miscounted(part, len(extra), lacking), False) if extra or lacking else None

    def allowed(self, want: Array, whole: bool) -> Array:
        """How far each number may be from the one that is wanted."""
        # A relative tolerance would accept 1001 for a count of 1000, and nothing at all for 0.
        dust = np.where(whole | (np.abs(want) < 1e-15), min(self.rtol, _DUST), 0)
        with np.errstate(invalid="ignore"):
            allowed = np.maximum(dust, self.atol + (0 if whole else self.rtol * np.abs(want)))
        return np.where(np.isfinite(want), allowed, 0.0)

    def _close(self, got: Any, want: Any, whole: bool) -> bool:
        want = np.asarray(want, dtype=float)
        if got.shape != want.shape and (want.ndim or got.size != 1):
            return False
        with np.errstate(invalid="ignore"):
            return bool(np.all((got == want) | (abs(got - want) <= self.allowed(want, whole))))

    def _slip(self, part: str, pairs: list[tuple[Any, Any]]) -> str | None:
        """Name the slip that turns every right value into the one given, if exactly one does."""
        numbers = [(as_numbers(got), as_numbers(want)) for got, want in pairs]
        arrays = [(a, b) for a, b in numbers if a is not None and b is not None]
        want = pairs[0][1]
        if len(arrays) < len(pairs) or is_compound(want) or np.asarray(want).dtype == bool:
            return None
        whole = all(is_whole(right) for _, right in pairs)
        rights = np.concatenate([b.ravel() for _, b in arrays])
        with np.errstate(all="ignore"):
            fitting = [
                text
                for text, slip in slips(part, rights, whole=whole).items()
                if all(self._close(a, slip(b), whole) for a, b in arrays)
            ]
        if fitting:
            return fitting[0] if len(fitting) == 1 else None
        is_near = all(Comparer(NEAR, self.atol)._close(a, b, whole=False) for a, b in arrays)
        return nearly(part, whole=whole) if is_near else None

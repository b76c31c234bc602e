"""A value exercise as plain data, for a page or a learning platform that runs no Python.

An `Answer` has parts, which get a sentence of feedback each, and a `Part` has entries, which get a
field each. Every message is plain text, in the language that is being written.

To give the feedback of `ValueExercise.check`, take the first of these that applies:

1. Every entry is right: say the `remark`.
2. The listed `Answer.mistakes` that fit all the entries have one message between them: say it.
3. Say a sentence for each wrong part: that of its one slip that fits; or that of `Part.near`, if it
   fits and no slip does; or else `Part.wrong`, which calls for the `advice` at the end.

What marks each field by itself reads `Entry.mistakes` instead.
"""

import math
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, Literal

import numpy as np

from .._utils.samples import Array
from .._utils.words import tr
from . import _compare
from ._compare import Comparer, as_numbers, is_compound, is_whole, show
from ._kinds import Exercise, ValueExercise

MOST_ENTRIES = 40
#: A "set" holds words or whole numbers.
Kind = Literal["number", "whole", "boolean", "word", "letters", "set"]
#: A set is a sorted tuple. A number may be infinite.
Value = bool | int | float | str | tuple[str, ...] | tuple[int, ...]


class NoFormError(ValueError):
    """No form can hold the exercise. The message is the reason, and can follow a colon."""


@dataclass(frozen=True)
class Target:
    """A value to compare with. A number fits within `tolerance` of it, and words in any case."""

    value: Value
    tolerance: float = 0.0

    def overlaps(self, other: "Target") -> bool:
        """Tell whether some answer would fit both."""
        mine, theirs = self.value, other.value
        if isinstance(mine, str | tuple) or isinstance(theirs, str | tuple):
            return str(mine).casefold() == str(theirs).casefold()
        return mine == theirs or abs(mine - theirs) <= self.tolerance + other.tolerance


@dataclass(frozen=True)
class Mistake:
    """A wrong answer, with a target for each entry of the answer, part or entry that lists it."""

    targets: tuple[Target, ...]
    message: str


@dataclass(frozen=True)
class Entry:
    """One field.

    Attributes
    ----------
    label : str
        The part's label, with the place in it if there are several, as in "w, entry 2".
    right : Target
        The right answer, and its absolute tolerance.
    mistakes : tuple of Mistake
        What a wrong value in this field means by itself. Try them in order, after `right`: the
        listed ones, the general slips, and last the near miss, which surrounds `right`. A value
        with two equally likely causes is left out.
    """

    label: str
    right: Target
    mistakes: tuple[Mistake, ...] = ()


@dataclass(frozen=True)
class Part:
    """A number, vector, matrix, word or set.

    Attributes
    ----------
    label : str
        From the exercise's `labels`, or else a dict's key, "Part 1" or "Your answer".
    subject : str
        What the messages call it.
    kind : Kind
        What each entry is.
    shape : tuple of int
        Empty for a lone value. The entries of a matrix come row by row.
    entries : tuple of Entry
        Its fields.
    wrong : str
        Said where no cause can be named. That of a set has three forms: see `miscounts`.
    slips : tuple of Mistake
        What each general slip, such as a lost sign, makes of all its entries.
    near : Mistake or None
        The answers that are close, but not close enough.
    """

    label: str
    subject: str
    kind: Kind
    shape: tuple[int, ...]
    entries: tuple[Entry, ...]
    wrong: str
    slips: tuple[Mistake, ...] = ()
    near: Mistake | None = None


@dataclass(frozen=True)
class Answer:
    """What a value exercise asks for, and all that it says in reply.

    Attributes
    ----------
    parts : tuple of Part
        In order. Those of a nested tuple or dict are listed flat.
    mistakes : tuple of Mistake
        The listed ones, less any of another shape, which nobody could type into the fields.
    remark, advice : str
        Said after a right answer, and after one whose cause cannot be named. Either may be empty.
    """

    parts: tuple[Part, ...]
    mistakes: tuple[Mistake, ...]
    remark: str
    advice: str

    @property
    def entries(self) -> tuple[Entry, ...]:
        """The entries of all the parts, in order."""
        return tuple(entry for part in self.parts for entry in part.entries)


def answer_of(exercise: Exercise) -> Answer:
    """Return a value exercise as data, or raise `NoFormError`.

    Examples
    --------
    >>> halved = ({"w": [1.0, 2.0], "b": -1.0}, "That is half of w.")
    >>> answer = answer_of(ValueExercise({"w": [2.0, 4.0], "b": -1.0}, mistakes=[halved]))
    >>> [entry.label for entry in answer.entries]
    ['w, entry 1', 'w, entry 2', 'b']
    >>> answer.entries[0].right
    Target(value=2.0, tolerance=0.01)
    >>> answer.entries[0].mistakes[0]
    Mistake(targets=(Target(value=1.0, tolerance=0.005),), message='That is half of w.')
    """
    own = type(exercise)
    if not isinstance(exercise, ValueExercise) or (
        (own.check, own._fault) != (ValueExercise.check, ValueExercise._fault)
    ):
        raise NoFormError("it takes Python to check its answer")
    comparer, solution = Comparer(exercise.rtol, exercise.atol), exercise.solution
    leaves = list(_leaves(solution, exercise.labels))
    parts = [_part(label, value, comparer, is_alone=not leaves[1:]) for label, value in leaves]
    rights = [entry.right for part in parts for entry in part.entries]
    if not 0 < len(rights) <= MOST_ENTRIES:
        raise NoFormError(f"it needs {len(rights)} fields, and a form has 1 to {MOST_ENTRIES}")
    listed = tuple(
        Mistake(targets, message)
        for wrong, message in exercise.mistakes
        if (targets := _aligned(wrong, solution, comparer))
    )
    places = iter(range(len(rights)))
    parts = [
        replace(p, entries=tuple(_explained(e, next(places), rights, listed) for e in p.entries))
        for p in parts
    ]
    return Answer(tuple(parts), listed, exercise.remark, exercise.hint and exercise._advice)


def miscounts(part: Part) -> dict[str, str]:
    """Return what is said of a wrong set, with the fields {extra} and {lacking} left to fill."""
    forms = {"extra": ("{extra}", 0), "lacking": (0, "{lacking}"), "both": ("{extra}", "{lacking}")}
    return {name: _compare.miscounted(part.subject, *counts) for name, counts in forms.items()}


def _leaves(value: Any, labels: Sequence[str], within: str = "") -> Iterator[tuple[str, Any]]:
    """Yield the label and value of each part."""
    if isinstance(value, Mapping):
        inner, names = list(value.values()), [str(key) for key in value]
    elif is_compound(value):
        inner = list(value)
        names = [tr("Part {number}", number=number) for number in range(1, len(inner) + 1)]
    else:
        yield within or (labels[0] if labels else tr("Your answer")), value
        return
    for name, one in zip(labels or names, inner, strict=True):
        yield from _leaves(one, (), f"{within}, {name}" if within else name)


def _kind(value: Any) -> Kind:
    if isinstance(value, str):
        return "word"
    if isinstance(value, Set):
        if _compare.are_letters(value):
            return "letters"
        are_words = all(isinstance(item, str) and "," not in item for item in value)
        if are_words or all(isinstance(item, Integral) for item in value):
            return "set"
        raise NoFormError(f"the set {show(value)} is not all letters, words or whole numbers")
    numbers = as_numbers(value)
    if numbers is None or np.isnan(numbers).any():
        raise NoFormError(f"{show(value)} is no real number, array, word or set")
    if numbers.ndim > 2 or not numbers.size:
        raise NoFormError(f"an array of shape {numbers.shape} is no vector or matrix")
    if is_whole(value) and np.abs(numbers).max() >= 2**53:
        raise NoFormError(f"{show(value)} has too many digits to be compared exactly")
    if np.asarray(value).dtype == bool:
        return "boolean"
    return "whole" if is_whole(value) else "number"


def _targets(numbers: Array, whole: bool, comparer: Comparer) -> tuple[Target, ...]:
    pairs = zip(numbers.ravel().tolist(), comparer.allowed(numbers, whole).flat, strict=True)
    return tuple(Target(int(v) if whole and v.is_integer() else v, float(t)) for v, t in pairs)


def _aligned(want: Any, form: Any, comparer: Comparer) -> tuple[Target, ...]:
    """A target for each field of a form that is built for `form`, or none if it cannot be typed."""
    if isinstance(want, Mapping):
        if not isinstance(form, Mapping) or set(want) != set(form):
            return ()
        pairs = [(want[key], form[key]) for key in form]
    elif is_compound(want):
        is_sequence = isinstance(form, list | tuple) or np.ndim(form) > 0
        if not is_sequence or len(want) != len(form):
            return ()
        pairs = list(zip(want, form, strict=True))
    elif isinstance(want, Set):
        items = sorted(
            (x if isinstance(x, str) else np.asarray(x).item() for x in want), key=_order
        )
        return (Target(tuple(items)),) if isinstance(form, Set) else ()
    elif isinstance(want, str):
        return (Target(want),) if isinstance(form, str) else ()
    else:
        numbers, fields = as_numbers(want), as_numbers(form)
        if numbers is None or fields is None or np.isnan(numbers).any():
            return ()
        if numbers.shape != fields.shape and (numbers.ndim or fields.size != 1):
            return ()
        if np.asarray(form).dtype == bool:
            are_truths = np.isin(numbers, (0, 1)).all()
            return tuple(Target(bool(number)) for number in numbers.flat) if are_truths else ()
        return _targets(numbers, is_whole(want), comparer)
    inner = [_aligned(*pair, comparer) for pair in pairs]
    return sum(inner, ()) if all(inner) else ()


def _order(item: Any) -> tuple[float, str]:
    return (item, "") if isinstance(item, int) else (math.inf, str(item).casefold())


def _slips(subject: str, right: Array, whole: bool, comparer: Comparer) -> Iterator[Mistake]:
    """Yield what each general slip gives, and last the near miss."""
    for message, slip in _compare.slips(subject, right, whole=whole).items():
        with np.errstate(all="ignore"):
            wrong = np.asarray(slip(right))
        is_possible = wrong.shape == right.shape and not np.isnan(wrong).any()
        if is_possible and not np.array_equal(wrong, right):
            yield Mistake(_targets(wrong, whole, comparer), message)
    near = _targets(right, False, Comparer(_compare.NEAR, comparer.atol))
    yield Mistake(near, _compare.nearly(subject, whole=whole))


def _part(label: str, value: Any, comparer: Comparer, *, is_alone: bool) -> Part:
    subject = tr("Your answer") if is_alone else tr("Your answer for “{label}”", label=label)
    kind, shape = _kind(value), np.shape(value)
    places = [
        tr("{label}, row {row}, column {column}", label=label, row=at[0] + 1, column=at[1] + 1)
        if at[1:]
        else tr("{label}, entry {number}", label=label, number=at[0] + 1)
        for at in np.ndindex(shape)
        if at
    ]
    entries = tuple(map(Entry, places or [label], _aligned(value, value, comparer)))
    part = Part(label, subject, kind, shape, entries, _compare.not_right(subject))
    if kind not in ("number", "whole"):
        return part
    *slips, near = _slips(subject, np.asarray(value, dtype=float), kind == "whole", comparer)
    entries = tuple(_alone(entry, kind == "whole", comparer) for entry in entries)
    return replace(part, entries=entries, slips=tuple(slips), near=near)


def _alone(entry: Entry, whole: bool, comparer: Comparer) -> Entry:
    """Give an entry the slips that it would have as an answer by itself."""
    right = np.asarray(entry.right.value, dtype=float)
    *slips, near = _slips(tr("Your answer"), right, whole, comparer)
    clear = [
        slip
        for slip in slips
        if math.isfinite(value := float(slip.targets[0].value))  # type: ignore[arg-type]
        and (not whole or value.is_integer())
        and not any(_share_a_value(slip, other) for other in slips)
    ]
    is_wider = near.targets[0].tolerance > entry.right.tolerance and right != 0
    return replace(entry, mistakes=(*clear, *[near] * bool(is_wider)))


def _share_a_value(one: Mistake, other: Mistake) -> bool:
    return one.message != other.message and one.targets[0].overlaps(other.targets[0])


def _explained(entry: Entry, at: int, rights: list[Target], listed: Sequence[Mistake]) -> Entry:
    """Put the listed mistakes before an entry's slips.

    Of two with the same value here, the one that gets fewer other entries wrong is the likelier.
    """

    def is_wrong(target: Target, right: Target) -> bool:
        return not Target(target.value).overlaps(right)

    own = [
        (sum(map(is_wrong, one.targets, rights)), Mistake((one.targets[at],), one.message))
        for one in listed
        if is_wrong(one.targets[at], entry.right)
    ]
    kept: list[Mistake] = []
    for wrongs, mistake in own:
        has_rival = any(n <= wrongs and _share_a_value(mistake, other) for n, other in own)
        kept += [mistake] * (not has_rival and mistake not in kept)
    general = [
        slip
        for slip in entry.mistakes
        if slip.targets[0].value == entry.right.value
        or not any(slip.targets[0].overlaps(mistake.targets[0]) for _, mistake in own)
    ]
    return replace(entry, mistakes=(*kept, *general))
